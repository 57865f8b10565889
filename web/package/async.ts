// `sudoku-dlx/async`: each function of the package, run in a worker. Its options also take a `signal`.

import { given } from "./arguments.js";
import { run } from "./pool.js";
import type * as T from "./types.js";
import type { Call } from "./worker.js";

export type * from "./types.js";

export interface Abortable {
  /** Ends the work, and rejects the promise with its reason. */
  signal?: AbortSignal;
}

/** A question about one puzzle, or about each of a list. */
export interface AsyncQuestion<Options, Answer> {
  (puzzle: T.Puzzle, options?: Options & Abortable): Promise<Answer>;
  (puzzles: readonly T.Puzzle[], options?: Options & Abortable): Promise<Answer[]>;
}

/** Makes puzzles, each with exactly one solution. */
export function create(options?: T.CreateOptions & Abortable): Promise<T.Created[]> {
  return call("create", [], options);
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
export const explain = question<T.ExplainOptions, (T.Step | T.NoStep)[]>("explain");

/** Draws a puzzle with its cages, lines and dots, as the text of an SVG file that needs no font. */
export const svg = question<T.SvgOptions, string>("svg");

/** Gives the game's next hint: the player's mistakes, or else the steps up to the next digit. */
export function hint(puzzle: T.Puzzle, options?: T.HintOptions & Abortable): Promise<T.Hint> {
  return call("hint", [puzzle], options);
}

/** Gives every puzzle of a text or a file. A record that is not a puzzle is refused. */
export function read(
  input: T.Puzzle | Uint8Array,
  options?: T.FileOptions & Abortable,
): Promise<T.PuzzleRecord[]> {
  return call("read", [input], options);
}

function question<Options, Answer>(name: Call["name"]) {
  const ask = (input: unknown, options?: unknown) => call(name, [input], options);
  return ask as AsyncQuestion<Options, Answer>;
}

async function call<Answer>(name: Call["name"], inputs: unknown[], options: unknown) {
  const { signal, ...rest } = options instanceof AbortSignal ? { signal: options } : given(options);
  if (signal != null && !(signal instanceof AbortSignal)) {
    throw new TypeError("signal: expected an AbortSignal");
  }
  return (await run({ name, args: [...inputs, rest].map(copy) }, signal ?? undefined)) as Answer;
}

/** A call may wait while its caller changes the board. `structuredClone` refuses a framework's proxies. */
function copy(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (ArrayBuffer.isView(value)) return structuredClone(value);
  if (Array.isArray(value) || value instanceof Set) return Array.from(value, copy);
  return Object.fromEntries(Object.entries(value).map(([name, it]) => [name, copy(it)]));
}
