// The chosen cell, and the keys that move it and type numbers into it.

import { signal } from "@preact/signals";
import type { HTMLAttributes } from "preact";

import type { BoardView } from "../engine/types.ts";

/** How long the first figure of a number waits for a second, on boards that have two. */
const SECOND_FIGURE_MS = 800;

const STEPS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  h: [-1, 0],
  l: [1, 0],
  k: [0, -1],
  j: [0, 1],
};

const ERASERS = ["0", ".", "x", "Backspace", "Delete"];

/** Takes a number for a cell, or 0 to erase it. Shift asks for a note. */
export type Entry = (at: number, number: number, shift: boolean) => void;

export class Cursor {
  readonly at = signal<number | null>(null);
  /** The first figure of a number that may get a second. */
  readonly typed = signal<number | null>(null);
  /** Counts the moves by key, after each of which the focus must follow. */
  readonly moves = signal(0);
  /** Enters the number in `typed`, if any. On the Solve page, that moves the cursor on. */
  #finishTyping: (() => void) | undefined;

  /** What the grid needs for a cursor that selects more than one cell. */
  readonly gridProps: Pick<HTMLAttributes<HTMLDivElement>, "onPointerDown"> = {};

  /** The selected cells, unless that is just the one under the cursor. */
  readonly selected = signal<ReadonlySet<number> | null>(null);

  /** The widths of the frame round several selected cells, on the four sides of one of them. */
  frame(at: number, side: number): string | undefined {
    const cells = this.selected.value;
    if (!cells?.has(at)) return undefined;
    const beside = [at - side, (at + 1) % side ? at + 1 : -1, at + side, at % side ? at - 1 : -1];
    return beside.map((other) => (cells.has(other) ? "0" : "3px")).join(" ");
  }

  choose(at: number) {
    if (at !== this.at.value) this.#finishTyping?.();
    this.at.value = at;
  }

  moveTo(at: number) {
    this.choose(at);
    this.moves.value++;
  }

  /** Acts on a key, and returns whether it was one of the cursor's. */
  press(event: KeyboardEvent, board: BoardView, enter: Entry): boolean {
    const figure = figureOf(event);
    if (figure !== null && this.#type(figure, board.size, enter)) return true;
    const wasTyping = this.typed.value !== null;
    if (wasTyping && (event.key === "Backspace" || event.key === "Delete")) {
      this.typed.value = null;
      this.#finishTyping?.();
      return true;
    }
    const to = destination(event, this.at.value, board);
    if (event.key !== "Shift") this.#finishTyping?.();
    const at = this.at.value;
    if (to !== null) this.moveTo(to);
    else if (at !== null && ERASERS.includes(event.key)) enter(at, 0, false);
    else return wasTyping && event.key === "Enter";
    return true;
  }

  #type({ value, shift }: Figure, size: number, enter: Entry): boolean {
    const joined = (this.typed.value ?? Infinity) * 10 + value;
    if (joined <= size) {
      this.typed.value = joined;
      this.#finishTyping?.();
      return true;
    }
    this.#finishTyping?.();
    const at = this.at.value;
    if (at === null || value === 0) return false;
    if (value * 10 > size) {
      enter(at, value, shift);
      return true;
    }
    const finish = () => {
      const number = this.typed.value;
      clearTimeout(timer);
      this.typed.value = null;
      this.#finishTyping = undefined;
      if (number !== null) enter(at, number, shift);
    };
    const timer = setTimeout(finish, SECOND_FIGURE_MS);
    this.typed.value = value;
    this.#finishTyping = finish;
    return true;
  }
}

interface Figure {
  value: number;
  shift: boolean;
}

/** A key that types a figure is that figure, even on a keyboard that needs Shift for it. */
function figureOf({ key, code, shiftKey }: KeyboardEvent): Figure | null {
  if (/^\d$/.test(key)) return { value: Number(key), shift: shiftKey && !code.startsWith("Digit") };
  const shifted = shiftKey && key !== "?" ? /^Digit(\d)$/.exec(code) : null;
  return shifted && { value: Number(shifted[1]), shift: true };
}

function destination({ key }: KeyboardEvent, at: number | null, board: BoardView): number | null {
  const { side, cells } = board;
  const [x, y] = [(at ?? 0) % side, Math.floor((at ?? 0) / side)];
  /** The next cell that way, round the board and over any gaps. */
  const next = (x: number, y: number, [right, down]: [number, number]): number => {
    const [column, row] = [(x + right + side) % side, (y + down + side) % side];
    return cells[row * side + column]?.gap ? next(column, row, [right, down]) : row * side + column;
  };
  const step = STEPS[key];
  if (step) return at === null ? 0 : next(x, y, step);
  if (key === "Home") return next(-1, y, [1, 0]);
  if (key === "End") return next(side, y, [-1, 0]);
  const holes = [...cells.keys()].filter((at) => cells[at]?.digit === null && !cells[at].gap);
  if (key === "e") return holes.find((hole) => hole > (at ?? -1)) ?? holes[0] ?? null;
  if (key === "E") return holes.findLast((hole) => hole < (at ?? 0)) ?? holes.at(-1) ?? null;
  return null;
}
