// What the tests of the package share.

import { sudoku } from "../support.ts";

/** The records that the command writes as `jsonl`. */
export function command(args: string[], input = ""): unknown[] {
  let output: string;
  try {
    output = sudoku([...args, "--format=jsonl"], input);
  } catch (error) {
    // A negative answer has an exit code of its own.
    output = (error as { stdout: string }).stdout;
  }
  return output
    .trim()
    .split("\n")
    .map((line): unknown => JSON.parse(line));
}

/** The digits of a line, with 0 for a hole. */
export function digits(line: string): number[] {
  return Array.from(line, (symbol) => parseInt(symbol, 36) || 0);
}

/** The rows of a square board. */
export function rows<Cell>(cells: Cell[]): Cell[][] {
  const side = Math.sqrt(cells.length);
  return Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side));
}

export function only<Item>(items: Item[]): Item {
  const [item] = items;
  if (item === undefined || items.length > 1) throw new Error(`${items.length} items`);
  return item;
}
