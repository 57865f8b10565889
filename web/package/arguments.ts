// Checks what a caller passes, and puts it in the form that the modules take.

type List = readonly unknown[];

/** The most digits that any board has. */
const MOST_DIGITS = 49;

/** The cells of the smallest board that has boxes. A shorter list of numbers can only be a row. */
const FEWEST_CELLS = 16;

/** The sizes with boxes whose flat boards are as long as a row of a larger board. */
const SMALL_SIZES = [4, 6];

export function isList(value: unknown): value is List {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Whether `input` is a list of puzzles, and not the cells or the rows of one. */
export function isBatch(input: unknown, size: unknown): input is List {
  if (!Array.isArray(input)) return false;
  const items: List = input;
  const [first] = items;
  if (items.length === 0 || typeof first === "string") return true;
  if (!isList(first) || items.some((item) => typeof item === "number")) return false;
  const side = items.length;
  const isSide = (list: unknown): list is List => isList(list) && list.length === side;
  if (first.length > 0 && first.every(isList)) {
    // Pencil marks are as deep as a list of boards, but are not all as long as a row.
    return !items.every(isSide) || items.every((row) => row.every(isSide));
  }
  if (first.length !== side || side > MOST_DIGITS) return first.length >= FEWEST_CELLS;
  if (size != null) return side >= FEWEST_CELLS && Number(size) ** 2 === side;
  const small = Math.sqrt(side);
  if (side < FEWEST_CELLS || !Number.isInteger(small)) return false;
  const rows = items.map((row) => (isList(row) ? Array.from(row, Number) : []));
  const all = rows.flat();
  if (all.some(Boolean) && all.every((cell) => cell <= small)) {
    if (SMALL_SIZES.includes(small) && rows.every((row) => row.some(Boolean))) return true;
    throw new RangeError(`one ${side}x${side}, or a list of ${small}x${small}s? Give size to say`);
  }
  return false;
}

/** Runs `work`, and puts `place` before the cause of any error. */
export function at<Value>(place: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error) error.message = `${place}: ${error.message}`;
    throw error;
  }
}

/** Does `work` on each of `items`. An error names the index. */
export function each<Value>(items: List, work: (item: unknown) => Value): Value[] {
  return Array.from(items, (item, index) => at(`at index ${index}`, () => work(item)));
}

function digit(value: unknown, index: number, most = MOST_DIGITS): number {
  if (value === null) return 0;
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most) {
    return value;
  }
  const found = typeof value === "number" ? value : typeof value;
  throw new RangeError(`at index ${index}: expected a number from 0 to ${most}, not ${found}`);
}

/** The cells of a flat or a nested board, in reading order. */
function flat(items: List, isRow: (item: unknown) => boolean): unknown[] {
  const board = Array.from(items);
  if (!board.every(isList) || !board.some(isRow)) return board;
  const width = board[0]?.length;
  const cells: unknown[] = [];
  board.forEach((row, index) => {
    if (row.length !== width) {
      throw new RangeError(`row ${index} has ${row.length} cells, but row 0 has ${width ?? 0}`);
    }
    cells.push(...row);
  });
  return cells;
}

/** The same where a cell may be a list of pencil marks. */
function markedCells(board: List): unknown[] {
  return flat(board, () => board.length <= MOST_DIGITS);
}

/** The digits of a board that is an array, or a line with a symbol for each cell. */
export function cells(board: unknown, most?: number): number[] {
  if (isList(board)) return flat(board, isList).map((cell, index) => digit(cell, index, most));
  if (typeof board !== "string") {
    throw new TypeError("expected a board as a string, or as an array of numbers");
  }
  return Array.from(board.replace(/\s/g, ""), (symbol, index) => {
    const value = symbol === "." || symbol === "-" ? 0 : parseInt(symbol, 36);
    if (value <= (most ?? value)) return value;
    throw new RangeError(`at index ${index}: expected a digit or a dot, not ${symbol}`);
  });
}

/** A puzzle as the reader takes it. A cell of an array may be a list of pencil marks. */
export function text(puzzle: unknown): string {
  if (typeof puzzle === "string") return puzzle;
  if (!isList(puzzle)) {
    throw new TypeError("expected a puzzle as a string, or as an array of numbers");
  }
  const all = markedCells(puzzle).map((cell, index) =>
    isList(cell) ? Array.from(cell, (mark) => digit(mark, index)) : digit(cell, index),
  );
  const width = puzzle.length < all.length ? all.length / puzzle.length : Math.sqrt(all.length);
  // A line is read several times as fast.
  if (width === 9 && all.length === 81 && all.every((it) => typeof it === "number" && it <= 9)) {
    return all.join("");
  }
  if (!Number.isInteger(width)) return JSON.stringify(all);
  const row = (_: unknown, index: number) => all.slice(index * width, (index + 1) * width);
  return JSON.stringify(Array.from({ length: all.length / width }, row));
}

/**
 * The givens and the notes of a board whose cells are both numbers and lists. The reader would take a
 * lone pencil mark for a given, and so have no step to show for it.
 */
export function givensAndNotes(puzzle: unknown): [unknown, unknown] {
  let board = puzzle;
  try {
    if (typeof puzzle === "string" && /^\s*\[/.test(puzzle)) board = JSON.parse(puzzle);
    const all = isList(board) ? markedCells(board) : [];
    if (all.some(isList) && all.some((cell) => typeof cell === "number" && cell > 0)) {
      return [all.map((it) => (isList(it) ? 0 : it)), all.map((it) => (isList(it) ? it : null))];
    }
  } catch {
    // The reader takes more than JSON does, and says what is wrong with the rest.
  }
  return [puzzle, undefined];
}

/** A player's digits, if any are given. */
export function entries(board: unknown): Uint8Array | undefined {
  return board == null ? undefined : Uint8Array.from(at("entries", () => cells(board)));
}

/** A player's notes, if any are given: for each cell a number that has the bit of each digit set. */
export function notes(lists: unknown): Float64Array | undefined {
  const isSet = (value: unknown): value is Iterable<unknown> =>
    isList(value) || value instanceof Set;
  const mask = (list: unknown, index: number) => {
    if (list == null) return 0;
    if (!isSet(list)) throw new TypeError(`at index ${index}: expected a list of digits`);
    return Array.from(new Set(list)).reduce<number>((sum, it) => sum + 2 ** digit(it, index), 0);
  };
  if (lists == null || (isList(lists) && lists.length === 0)) return undefined;
  return at("notes", () => {
    if (!isList(lists)) throw new TypeError("expected a list of digits for each cell");
    const isRow = (item: unknown) => isList(item) && item.some((it) => it === null || isSet(it));
    return Float64Array.from(flat(lists, isRow), mask);
  });
}

/** The options of a call. `puzzles.map(solve)` passes an index in their place. */
export function given(options: unknown): Record<string, unknown> {
  if (options === undefined || typeof options === "number") return {};
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError("expected an object of options");
  }
  return { ...options };
}

/** Options as names and values in turn, with each value as the command line would give it. */
export function named(options: Record<string, unknown>): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    if (Number.isInteger(value) && !Number.isSafeInteger(value)) {
      throw new RangeError(`${name}: a number this large is inexact; give a bigint`);
    }
    const text = ((value ?? "") as string | number | bigint | boolean | string[]).toString();
    return text === "" ? [] : [name, text];
  });
}

/** The options of `create`. WebAssembly has no source for a random seed. */
export function seeded(options: unknown = {}): Record<string, unknown> {
  if (typeof options === "number") throw new TypeError("expected an object of options");
  const all = given(options);
  return { ...all, seed: all.seed ?? crypto.getRandomValues(new BigUint64Array(1))[0] };
}
