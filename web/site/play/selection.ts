// A cursor that selects several cells: by dragging, with Shift or Ctrl, or one by one.

import { signal } from "@preact/signals";

import { Cursor, type Entry } from "../board/cursor.ts";
import type { BoardView } from "../engine/types.ts";

/** A drag takes a cell only this near its middle, in cells, so that it can run along a diagonal. */
const REACH = 0.45;

interface Drag {
  /** Where the pointer last was, in cells from the grid's corner. */
  x: number;
  y: number;
  /** Whether it adds cells, or takes them out. */
  adds: boolean;
  /** The selection before it, for when the browser takes it for a scroll. */
  before: number[];
}

export class Selection extends Cursor {
  /** Whether each cell that is chosen joins or leaves the selection, as it would with Shift held. */
  readonly isAdding = signal(false);
  #board: BoardView;
  #drag: Drag | undefined;
  #isExtending = false;

  override readonly gridProps = {
    "aria-multiselectable": true,
    onPointerDown: this.#startDrag.bind(this),
    onPointerMove: this.#drawOut.bind(this),
    onPointerUp: () => (this.#drag = undefined),
    onPointerCancel: () => {
      if (this.#drag) this.#select(this.#drag.before);
      this.#drag = undefined;
    },
    onTouchMove: (event: TouchEvent) => {
      if (event.cancelable && !this.#pans(event)) event.preventDefault();
    },
  };

  /** Only the layout of `board` matters. */
  constructor(board: BoardView) {
    super();
    this.#board = board;
  }

  /** The indices of the selected cells. */
  get cells(): number[] {
    const at = this.at.value;
    return [...(this.selected.value ?? (at === null ? [] : [at]))];
  }

  override choose(at: number) {
    const [from, cells] = [this.at.value, this.cells];
    if (at === from) return;
    super.choose(at);
    if (this.#isExtending) this.#select([...cells, at]);
    else this.#select(this.isAdding.value ? cells : [at]);
  }

  /** Goes back to the one cell under the cursor. */
  collapse() {
    this.isAdding.value = false;
    this.selected.value = null;
  }

  selectAll() {
    if (this.at.value === null) this.moveTo(0);
    this.#select([...this.#board.cells.keys()]);
  }

  override press(event: KeyboardEvent, board: BoardView, enter: Entry): boolean {
    const { key, shiftKey, target } = event;
    const from = this.at.value;
    this.#isExtending = shiftKey && /^(Arrow|Home|End)/.test(key);
    const isTaken = super.press(event, board, enter);
    this.#isExtending = false;
    const at = this.at.value;
    if (at === null || from === null) return isTaken;
    if (shiftKey && (key === "Home" || key === "End")) {
      const run = [...board.cells.keys()].slice(Math.min(from, at), Math.max(from, at));
      this.#select([...this.cells, ...run]);
    }
    if (isTaken || key !== "Enter" || !this.isAdding.value || !isCell(target)) return isTaken;
    this.#set(at, !this.cells.includes(at));
    return true;
  }

  #select(cells: number[]) {
    const live = new Set(cells.filter((at) => !this.#board.cells[at]?.gap));
    this.selected.value = live.size === 1 && live.has(this.at.value ?? -1) ? null : live;
  }

  /** Puts the cursor on a cell, and adds that to the selection or takes it out. */
  #set(at: number, adds: boolean) {
    const others = this.cells.filter((other) => other !== at);
    super.choose(at);
    this.#select(adds ? [...others, at] : others);
  }

  #startDrag(event: PointerEvent) {
    const { x, y } = this.#placeOf(event);
    const at = this.#cellAt(x, y);
    if (!event.isPrimary || event.button !== 0 || at === null) return;
    const keeps = this.isAdding.value || event.shiftKey || event.ctrlKey || event.metaKey;
    const before = this.cells;
    this.#drag = { x, y, adds: !keeps || !before.includes(at), before };
    this.#set(at, this.#drag.adds);
    if (!keeps) this.#select([at]);
  }

  #drawOut(event: PointerEvent) {
    // A button may have been let go outside the grid.
    if (event.buttons === 0) this.#drag = undefined;
    const drag = this.#drag;
    if (!drag || !event.isPrimary) return;
    const to = this.#placeOf(event);
    // A quick stroke crosses cells between two events.
    const steps = Math.ceil(Math.hypot(to.x - drag.x, to.y - drag.y) * 4);
    for (let step = 1; step <= steps; step++) {
      const x = drag.x + ((to.x - drag.x) * step) / steps;
      const y = drag.y + ((to.y - drag.y) * step) / steps;
      const at = Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) < REACH ? this.#cellAt(x, y) : null;
      if (at === null || at === this.at.value) continue;
      this.#set(at, drag.adds);
      this.moves.value++;
    }
    Object.assign(drag, to);
  }

  /** Whether a finger must move the view instead: the board scrolls, or the page is zoomed. */
  #pans({ touches, currentTarget }: TouchEvent): boolean {
    if (touches.length > 1) return true;
    const frame = (currentTarget as Element).closest(".board-window");
    const hidden = frame
      ? Math.max(frame.scrollWidth - frame.clientWidth, frame.scrollHeight - frame.clientHeight)
      : 0;
    return !this.isAdding.value && (hidden > 2 || (visualViewport?.scale ?? 1) > 1.01);
  }

  #placeOf({ clientX, clientY, currentTarget }: PointerEvent) {
    const { left, top, width } = (currentTarget as Element).getBoundingClientRect();
    const cell = width / this.#board.side;
    return { x: (clientX - left) / cell, y: (clientY - top) / cell };
  }

  #cellAt(x: number, y: number): number | null {
    const { side, cells } = this.#board;
    const at = Math.floor(y) * side + Math.floor(x);
    return x >= 0 && x < side && cells[at] && !cells[at].gap ? at : null;
  }
}

export function isCell(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("[role=gridcell]");
}
