// What the player's keys and taps do: the selection, the pad's mode, and commands for the session.

import { signal } from "@preact/signals";

import { COLOURS } from "../board/pencil.tsx";
import type { BoardView, GameView } from "../engine/types.ts";
import { go } from "../router.ts";
import { switchTheme } from "../theme.ts";
import { commandOf } from "./keys.ts";
import { MODES, MODE_ORDER, type Mode, editOf } from "./keypad.tsx";
import { Selection } from "./selection.ts";
import type { Session } from "./session.ts";

export class Controls {
  readonly mode = signal<Mode>("digit");
  readonly selection: Selection;
  readonly #session: Session;
  readonly #board: BoardView;

  constructor(session: Session, board: BoardView) {
    this.#session = session;
    this.#board = board;
    this.selection = new Selection(board);
  }

  /** Enters a key of the pad in the selected cells, or with 0 erases. */
  enter(key: number, mode = this.mode.value) {
    const cells = this.selection.cells.flatMap((at) => this.#board.cells[at] ?? []);
    if (cells.length === 0) this.#say("Choose a cell first.");
    else this.#session.obey(editOf(mode, key, cells));
  }

  setMode(mode: Mode) {
    this.mode.value = mode;
    this.#say(MODES[mode][1]);
  }

  /** Turns a mode on, or goes back from it to numbers. */
  toggleMode(mode: Mode) {
    this.setMode(mode === this.mode.value ? "digit" : mode);
  }

  toggleAdding() {
    const { isAdding } = this.selection;
    isAdding.value = !isAdding.value;
    this.#say(
      isAdding.value
        ? "Each cell that you tap, or press Enter on, joins or leaves the selection."
        : "The next cell that you choose starts a new selection.",
    );
  }

  /** Acts on a key, and returns whether it is one of the game's. */
  press(event: KeyboardEvent, view: GameView): boolean {
    const hasCtrl = event.ctrlKey || event.metaKey;
    if (!view.paused && (!hasCtrl || (/^\d$/.test(event.key) && event.key !== "0"))) {
      const mode = hasCtrl ? "note" : this.mode.value;
      const board = mode === "colour" ? { ...view.board, size: COLOURS.length } : view.board;
      const enter = (_: number, key: number, shift: boolean) => {
        this.enter(key, shift ? "corner" : mode);
      };
      if (this.selection.press(event, board, enter)) return true;
    }
    const command = commandOf(event, view);
    if (command !== null) this.#carryOut(command);
    return command !== null;
  }

  #carryOut(command: string) {
    const next = MODE_ORDER[MODE_ORDER.indexOf(this.mode.value) + 1] ?? "digit";
    const mode = MODE_ORDER.find((mode) => mode === command);
    if (mode) this.toggleMode(mode);
    else if (command === "next-mode") this.setMode(next);
    else if (command === "select") this.toggleAdding();
    else if (command === "select-all") this.selection.selectAll();
    else if (command === "theme") switchTheme();
    else if (command === "help") go("#/help");
    else if (command !== "cancel") this.#session.obey(command);
    else if (this.#session.search.task.value === null) this.selection.collapse();
    else this.#session.search.cancel();
  }

  #say(text: string) {
    // A question would lose the words that it is about.
    if (!this.#session.shown.value?.view.question) this.#session.say({ tone: "neutral", text });
  }
}
