// Create, solve, rate, hint and draw Sudoku and its variants.
//
// A puzzle is an array of numbers, or a string in any format that `sudoku` reads. Bad input throws an
// `Error` with the cause.

import * as take from "./arguments.js";
import { engine } from "./engine.js";
import type * as T from "./types.js";

export type * from "./types.js";

type Options = Record<string, unknown>;

/** Makes puzzles, each with exactly one solution. */
export function create(options?: T.CreateOptions): T.Created[] {
  const all = take.seeded(options);
  for (const name of ["from", "pattern"]) {
    if (take.isList(all[name])) all[name] = take.at(name, () => take.text(all[name]));
  }
  return parseLines(engine().create(take.named(all)));
}

/** Finds a solution, and whether it is the only one. */
export const solve = question<T.SolveOptions, T.Solved>("solve");

/** Counts solutions. */
export const count = question<T.CountOptions, T.Counted>("count");

/** Lists the rules that a full or partial board breaks. */
export const check = question<T.CheckOptions, T.Checked>("check");

/** Says how hard a puzzle is for a person. */
export const rate = question<T.RateOptions, T.Rated>("rate");

/** Finds a puzzle's true candidates, spare clues, symmetry and techniques, or what clashes in it. */
export const inspect = question<T.InspectOptions, T.Inspected>("inspect");

/** Gives the form that a classic puzzle shares with all its disguises. */
export const canon = question<T.CanonOptions, string>("canon");

/** Gives all that it takes to draw a puzzle, with cells as indices. */
export const describe = question<T.ReadOptions, T.Described>("describe");

/** Gives the steps by which a person solves a puzzle, the easiest on offer each time. */
export const explain = oneByOne<T.ExplainOptions, (T.Step | T.NoStep)[]>(
  (puzzle, { notes, ...options }) => {
    const [givens, marks] = notes == null ? take.givensAndNotes(puzzle) : [puzzle, notes];
    return ask("explain", [take.text(givens)], options, take.notes(marks))[0];
  },
);

/** Draws a puzzle with its cages, lines and dots, as the text of an SVG file that needs no font. */
export const svg = oneByOne<T.SvgOptions, string>((puzzle, { solution, ...options }) => {
  const filled = solution == null ? undefined : take.at("solution", () => take.text(solution));
  return engine().svg(take.text(puzzle), filled, take.named(options));
});

/** Gives the game's next hint: the player's mistakes, or else the steps up to the next digit. */
export function hint(puzzle: T.Puzzle, options?: T.HintOptions): T.Hint {
  const { entries, notes, ...rest } = take.given(options);
  const progress = [take.entries(entries), take.notes(notes)] as const;
  return JSON.parse(engine().hint(take.text(puzzle), ...progress, take.named(rest))) as T.Hint;
}

/** Gives every puzzle of a text or a file. A record that is not a puzzle throws. */
export function read(input: T.Puzzle | Uint8Array, options?: T.FileOptions): T.PuzzleRecord[] {
  const source = Array.isArray(input) ? JSON.stringify(input) : input;
  const bytes = typeof source === "string" ? new TextEncoder().encode(source) : source;
  if (!ArrayBuffer.isView(bytes)) throw new TypeError("expected a string or a Uint8Array");
  const lines = engine().read(bytes as Uint8Array, take.named(take.given(options)));
  return parseLines<T.PuzzleRecord>(lines).map(({ puzzle, box }) =>
    box ? { puzzle, box } : { puzzle },
  );
}

/** A question that the module answers for a whole list at once. */
function question<Given, Answer>(name: string) {
  return ((input: unknown, given?: unknown) => {
    const options = take.given(given);
    if (take.isBatch(input, options.size)) return ask(name, take.each(input, take.text), options);
    return ask(name, [take.text(input)], options)[0];
  }) as T.Question<Given, Answer>;
}

/** A question that gains nothing from a list. */
function oneByOne<Given, Answer>(answer: (puzzle: unknown, options: Options) => unknown) {
  return ((input: unknown, given?: unknown) => {
    const options = take.given(given);
    if (take.isBatch(input, options.size)) return take.each(input, (it) => answer(it, options));
    return answer(input, options);
  }) as T.Question<Given, Answer>;
}

function ask(name: string, texts: string[], options: Options, notes?: Float64Array): unknown[] {
  const json = engine().ask(name, texts, notes, take.named(options));
  // `JSON.parse` alone would round a large count.
  const marked = json.replace(/(?<="solutions":)\d{16,}/g, '"$&"');
  const exact = (key: string, value: unknown) => {
    if (key !== "solutions" || typeof value !== "string") return value;
    return Number.isSafeInteger(Number(value)) ? Number(value) : BigInt(value);
  };
  return JSON.parse(marked, marked.length > json.length ? exact : undefined) as unknown[];
}

function parseLines<Record>(lines: string): Record[] {
  return JSON.parse(`[${lines.trimEnd().replaceAll("\n", ",")}]`) as Record[];
}
