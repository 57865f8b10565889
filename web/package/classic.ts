// `sudoku-dlx/classic`: the same answers for the plain 9x9 alone, from a far smaller module.

import * as wasm from "../generated/package_classic.js";
import packed from "../generated/package_classic_bg.wasm?packed";
import * as take from "./arguments.js";
import { decompress } from "./lzma.js";
import { starter } from "./start.js";
import type * as T from "./types.js";

export type * from "./types.js";

const SIZE = 9;
const CELLS = SIZE * SIZE;

const engine = starter(wasm, packed, decompress);

/** Makes puzzles, each with exactly one solution. */
export function create(options?: T.ClassicCreateOptions): T.Created[] {
  return JSON.parse(engine().create(take.named(take.seeded(options)))) as T.Created[];
}

/** Finds a solution, and whether it is the only one. */
export const solve = question<Pick<T.SolveOptions, "first">, T.Solved>("solve");

/** Says how hard a puzzle is for a person. */
export const rate = question<never, T.Rated>("rate");

/** Gives the game's next hint: the player's mistakes, or else the steps up to the next digit. */
export function hint(puzzle: T.Puzzle, options?: T.Progress): T.Hint {
  const { entries, notes, ...rest } = take.given(options);
  const board = Uint8Array.from(cells(puzzle));
  const json = engine().hint(board, take.entries(entries), take.notes(notes), take.named(rest));
  return JSON.parse(json) as T.Hint;
}

function question<Given, Answer>(name: "solve" | "rate") {
  return ((input: unknown, options?: unknown) => {
    const isBatch = take.isBatch(input, undefined);
    const boards = isBatch ? take.each(input, cells) : [cells(input)];
    const all = new Uint8Array(boards.length * CELLS);
    boards.forEach((board, index) => all.set(board, index * CELLS));
    const answers = JSON.parse(engine()[name](all, take.named(take.given(options)))) as Answer[];
    return isBatch ? answers : answers[0];
  }) as T.Question<Given, Answer>;
}

function cells(puzzle: unknown): number[] {
  const advice = 'for other puzzles and formats, import "sudoku-dlx"';
  try {
    const all = take.cells(puzzle, SIZE);
    if (all.length !== CELLS) throw new RangeError(`${all.length} cells, but a 9x9 has ${CELLS}`);
    if (take.isList(puzzle) && puzzle.length !== CELLS && puzzle.length !== SIZE) {
      throw new RangeError(`${puzzle.length} rows, but a 9x9 has ${SIZE}`);
    }
    return all;
  } catch (error) {
    if (error instanceof RangeError) error.message += `; ${advice}`;
    throw error;
  }
}
