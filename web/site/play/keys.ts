// The keys of a game, which are the terminal game's and some more.

import type { GameView } from "../engine/types.ts";
import { isCell } from "./selection.ts";

/** For the Help page. */
export const KEYS = [
  ["Move", "Arrows, or h j k l. Home and End go along the row"],
  ["Go to the next empty cell, or the one before", "e, E"],
  ["Write a number", "1 to 9. For 12, type 1 then 2"],
  ["Erase", "Backspace, Delete, 0 or x"],
  ["Select several cells", "Drag, or hold Shift with a click or the arrows. Ctrl-A takes all"],
  ["Select cells one by one", "m, then the arrows and Enter. Esc goes back to one cell"],
  ["Write centre notes", "n turns them on and off. Or hold Ctrl with a number"],
  ["Write corner notes", "N turns them on and off. Or hold Shift with a number"],
  ["Colour cells", "C turns colours on and off. Then 1 to 9"],
  ["Go through numbers, notes and colours", "Space"],
  ["Fill in or clear all notes", "f, F"],
  ["Undo, redo", "u, r. Or Ctrl-Z, Ctrl-Y"],
  ["Restart the puzzle", "R"],
  ["Get a hint", "?"],
  ["Check your numbers", "c"],
  ["Be warned of a wrong number", "w"],
  ["See the solution", "s"],
  ["Pause", "p"],
  ["Answer a question", "y, n"],
  ["Stop a long search", "Esc"],
  ["Switch light and dark", "t"],
  ["Read this page", "i"],
] as const;

/** The library's command for a key, or one of those that `Controls` keeps for the page. */
export function commandOf(event: KeyboardEvent, view: GameView): string | null {
  const { key, ctrlKey, metaKey, shiftKey, target } = event;
  if (ctrlKey || metaKey) {
    return { z: shiftKey ? "redo" : "undo", y: "redo", a: "select-all" }[key.toLowerCase()] ?? null;
  }
  // Escape closes an open menu first.
  if (key === "Escape") return document.querySelector(":popover-open") ? null : "cancel";
  const always = { p: view.paused ? "resume" : "pause", t: "theme", i: "help" }[key];
  if (always !== undefined || view.paused) return always ?? null;
  const commands: Partial<Record<string, string>> = {
    n: "note",
    N: "corner",
    C: "colour",
    m: "select",
    f: "fill-notes",
    F: clearingNotes(view),
    u: "undo",
    r: "redo",
    R: "restart",
    "?": "hint",
    c: "check",
    w: view.warns ? "warn off" : "warn on",
    s: "offer-reveal",
    // On a button, Space presses it.
    ...(isCell(target) && { " ": "next-mode" }),
    ...(view.question !== null && { y: "yes", n: "no" }),
  };
  return commands[key] ?? null;
}

/** The command for notes of both kinds. A game without corner notes stays one that any version opens. */
export function clearingNotes({ board }: GameView): string {
  return board.cells.some(({ corners }) => corners?.length)
    ? "clear-corners + clear-notes"
    : "clear-notes";
}
