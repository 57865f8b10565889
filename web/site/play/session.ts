// One game on screen: sends its commands to the engine in order, and saves what comes back.
//
// The stored save is the truth. Each command starts from it, so a move made in another tab is
// built on and never overwritten.

import { signal } from "@preact/signals";

import { engine } from "../engine/client.ts";
import type { GameView, Message, Setting, Turn } from "../engine/types.ts";
import { askToKeep } from "../store/lasting.ts";
import * as saves from "../store/saves.ts";
import * as settings from "../store/settings.ts";
import { Job } from "../ui/job.ts";
import { complaint } from "../ui/words.ts";
import type { Found } from "./find-game.ts";

/** How long a command waits behind a search, which is then cancelled. */
const LONGEST_WAIT_MS = 1000;

export interface Shown {
  view: GameView;
  /** When the view was taken, by `performance.now()`. */
  at: number;
}

export class Session {
  readonly shown = signal<Shown | null>(null);
  readonly setting = signal<Setting | undefined>(undefined);
  readonly messages = signal<Message[]>([]);
  /** The search for a hint, or for whether a digit is right. */
  readonly search = new Job();
  readonly id: string;
  readonly date: string | null;
  #queue = Promise.resolve();
  #open = new AbortController();

  /** Opens a saved game, and says its first messages. */
  constructor({ id, date, messages }: Found) {
    this.id = id;
    this.date = date;
    this.#enqueue(async () => {
      const { setting, welcome } = await engine.recall(saves.open(id));
      this.setting.value = setting;
      await this.#look(messages, welcome);
    });

    const options = { signal: this.#open.signal };
    document.addEventListener("visibilitychange", this.#followVisibility.bind(this), options);
    addEventListener(
      "beforeunload",
      () => {
        this.#saveClock(true);
      },
      options,
    );
    saves.watch(id, this.#open.signal, () => {
      if (!document.hidden) this.#enqueue(() => this.#look([]));
    });
  }

  /** Carries out a command of the library's, such as `note C5 7`. */
  obey(command: string) {
    const overdue = setTimeout(this.search.cancel.bind(this.search), LONGEST_WAIT_MS);
    this.#enqueue(async () => {
      clearTimeout(overdue);
      // The player cannot see the board, so this was meant for no cell of it.
      if (this.shown.value?.view.paused && command !== "resume") return;
      const turn = await saves.change(this.id, (save) => engine.obey(save, warns(), command));
      settings.set("warn", turn.view.warns ? "on" : "off");
      await this.#show(turn, [], true);
      if (turn.view.can_undo) void askToKeep().then(this.#add.bind(this));
    });
  }

  say(message: Message) {
    this.messages.value = [message];
  }

  /** Saves the clock, and stops it. */
  close() {
    this.#open.abort();
    this.search.cancel();
    this.#saveClock(false);
    this.#enqueue(engine.leave);
  }

  #add(message: Message | null) {
    if (message) this.messages.value = [...this.messages.value, message];
  }

  #saveClock(runsOn: boolean) {
    const view = this.shown.value?.view;
    if (view?.status !== "playing" || view.paused) return;
    this.#enqueue(() => saves.change(this.id, (save) => engine.saveClock(save, warns(), runsOn)));
  }

  /** The clock runs only while the game can be seen. */
  #followVisibility() {
    if (document.hidden) {
      this.search.cancel();
      this.#saveClock(false);
    } else {
      this.#enqueue(() => this.#look([]));
    }
  }

  /** Shows the game as it is stored. It stores nothing, or two tabs would wake each other for ever. */
  async #look(first: Message[], welcome: Message | null = null) {
    const save = saves.open(this.id);
    const turn = await engine.look(save, warns(), !document.hidden);
    // A pause or a hint needs the room.
    const greets = welcome && turn.pending === null && turn.view.messages.length === 0;
    await this.#show(turn, greets ? [...first, welcome] : first, false);
  }

  /** Shows a turn, and then the result of its search, which it `stores` or not. */
  async #show({ view, save, pending }: Turn, first: Message[], stores: boolean) {
    const isSolved = view.status === "solved";
    settings.set("current", isSolved ? "" : this.id);
    this.shown.value = { view, at: performance.now() };
    this.search.failure.value = null;
    this.messages.value = [...first, ...view.messages];
    if (isSolved) {
      const all = saves.all().map((game) => game.save);
      this.say(await engine.result(save, all));
    } else if (pending !== null && !this.#open.signal.aborted) {
      await this.search.run(pending, async (engine) => {
        const search = (save: string) => engine.search(save, warns(), stores);
        const turn = await (stores ? saves.change(this.id, search) : search(save));
        await this.#show({ ...turn, pending: null }, first, stores);
      });
    }
  }

  #enqueue(work: () => Promise<unknown>) {
    this.#queue = this.#queue.then(work).then(
      () => undefined,
      (error: unknown) => {
        this.say(complaint(error));
      },
    );
  }
}

function warns() {
  return settings.get("warn") === "on";
}
