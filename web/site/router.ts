// Addresses. They live in the fragment, so any static host serves them, from any folder.
//
// An address can be sent to anyone. Which game or draft it showed in this tab is in the history entry.

import { signal } from "@preact/signals";

import type { PuzzleText, Sheet } from "./engine/types.ts";

export interface Route {
  page: string;
  text: PuzzleText | null;
  parameters: URLSearchParams;
  /** The id of a saved game. */
  game: string | null;
  /** The puzzle as the Solve page last had it here. */
  sheet: Sheet | null;
  /** Differs for every visit, even to the same address. */
  visit: number;
}

let visits = 0;

export const route = signal(currentRoute());

addEventListener("popstate", () => {
  route.value = currentRoute();
});

/**
 * The address of `page` with a puzzle on it, and any `extra` parameters.
 *
 * Chat programs cut punctuation off the end of a link, and take `~`, `_`, `...` and `--` within it for
 * markup. So the puzzle is spelt in letters, digits and escapes alone.
 */
export function address(
  page: "play" | "solve",
  { puzzle, box }: PuzzleText,
  extra: Record<string, string | null | undefined> = {},
): string {
  const isLine = /^[1-9.]+$/.test(puzzle);
  // The start of a list of rules is itself a puzzle, so only its length shows that it was cut.
  const length = isLine ? null : String(puzzle.length);
  const spelt = isLine ? puzzle.replaceAll(".", "0") : puzzle;
  const parameters = Object.entries({ ...extra, box, length, puzzle: spelt });
  const pairs = parameters.flatMap(([name, value]) => (value ? `${name}=${escaped(value)}` : []));
  return `#/${page}?${pairs.join("&")}`;
}

function escaped(text: string): string {
  const escape = (mark: string) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text).replace(/[^a-z\d%]/gi, escape);
}

/** The puzzle in one of this site's addresses. It throws if the address has been cut short. */
export function puzzleIn(link: string): PuzzleText | null {
  const parameters = parametersOf(link);
  if (isCut(parameters)) throw new Error("this link has been cut short; ask for it again");
  const puzzle = parameters.get("puzzle");
  if (puzzle === null) return null;
  const isLine = /^\d+$/.test(puzzle) && !parameters.has("length");
  return { puzzle: isLine ? puzzle.replaceAll("0", ".") : puzzle, box: parameters.get("box") };
}

function parametersOf(link: string) {
  return new URLSearchParams(/#[^?]*\?(.*)/s.exec(link)?.[1]);
}

function isCut(parameters: URLSearchParams): boolean {
  const puzzle = parameters.get("puzzle")?.replace(/%.?$/, "") ?? "";
  return puzzle.length < Number(parameters.get("length"));
}

export function go(to: string, game: string | null = null) {
  history.pushState(game, "", to);
  route.value = currentRoute();
  scrollTo(0, 0);
}

/** Changes what a reload, or a return to this page, will show. */
export function amend(to: string, shown: string | Sheet | null = null) {
  history.replaceState(shown, "", to);
}

function currentRoute(): Route {
  const page = location.hash.replace(/^#\/?|\?.*/gs, "");
  const parameters = parametersOf(location.hash);
  return {
    page: isCut(parameters) ? "cut" : page || "play",
    text: isCut(parameters) ? null : puzzleIn(location.hash),
    parameters,
    game: typeof history.state === "string" ? history.state : null,
    sheet: typeof history.state === "object" ? (history.state as Sheet | null) : null,
    visit: visits++,
  };
}
