// Typing a puzzle straight through, by the keys or the pad.

import { Cursor } from "../board/cursor.ts";
import type { BoardView } from "../engine/types.ts";
import { draft } from "./draft.ts";

export class Typist {
  readonly cursor = new Cursor();
  /** The cell that was just typed, until the cursor is moved by hand. Erase takes that one back. */
  #typed: number | null = null;

  /** The cursor has been put on a cell, by other means than typing. */
  settle() {
    this.#typed = null;
  }

  /** Starts on another puzzle: in its first cell if it is empty, and otherwise in none. */
  restart(isEmpty: boolean) {
    this.settle();
    if (isEmpty) this.cursor.moveTo(0);
    else this.cursor.at.value = null;
  }

  /** Takes a number from the pad, or 0 to erase. */
  pressPad(number: number, board: BoardView) {
    if (number === 0) this.#erase(this.#typed ?? this.cursor.at.value);
    else this.#enter(this.#start(board), number, board);
  }

  /** Acts on a key, and returns whether it was one for the grid. */
  press(event: KeyboardEvent, board: BoardView): boolean {
    const { cursor } = this;
    const { key } = event;
    const at = cursor.at.value;
    const isTyping = cursor.typed.value !== null;
    if (!isTyping && at !== null && (key === "Backspace" || key === "Delete")) {
      const goesBack = key === "Backspace" && !draft.current.value?.sheet.digits[at];
      const before = board.cells.findLastIndex(({ gap }, index) => index < at && !gap);
      this.#erase(this.#typed ?? (goesBack && before >= 0 ? before : at));
      return true;
    }
    if (!isTyping && key === " " && !(event.target as Element).closest("button, summary, input")) {
      this.#moveOn(this.#start(board), board);
      this.settle();
      return true;
    }
    const isEntry = /^[\d.x]$/.test(key);
    const start = this.#start(board);
    if (isEntry && at === null && start !== null) cursor.moveTo(start);
    const isTaken = cursor.press(event, board, (at, number) => {
      this.#enter(at, number, board);
    });
    if (key === "Tab" || (isTaken && !isEntry && key !== "Enter")) this.settle();
    return isTaken || (isTyping && key === " ");
  }

  /** The chosen cell, or else the first hole: a given is only written over by choice. */
  #start(board: BoardView): number | null {
    const hole = board.cells.findIndex(({ digit, gap }) => !digit && !gap);
    return this.cursor.at.value ?? (hole < 0 ? null : hole);
  }

  #enter(at: number | null, number: number, board: BoardView) {
    if (at === null || number > board.size) return;
    draft.write(at, number);
    this.#moveOn(at, board);
    this.#typed = at;
  }

  #moveOn(at: number | null, { cells }: BoardView) {
    if (at === null) return;
    const next = cells.findIndex(({ gap }, index) => index > at && !gap);
    this.cursor.moveTo(Math.max(next, at));
  }

  #erase(at: number | null) {
    if (at === null) return;
    draft.write(at, 0);
    this.cursor.moveTo(at);
    this.settle();
  }
}
