// What the engine has found out so far about one version of the puzzle, and which part is on show.

import { type Signal, batch, signal } from "@preact/signals";

import { type Engine, Runner, engine } from "../engine/client.ts";
import type * as T from "../engine/types.ts";
import { Job } from "../ui/job.ts";
import { randomSeed } from "../ui/menus.tsx";

/** Typing that goes on within this time is not interrupted by a search. */
const TYPING_MS = 200;

const FINDING_STEP = "Finding the step";

/** Searches have a worker of their own, so that no edit waits for one. */
const searches = new Runner();

export type View = "edit" | "steps" | "solution" | "finish";

export class Analysis {
  readonly job = new Job(searches);
  readonly view = signal<View>("edit");
  /** That of the version before stands in until this one's has come. */
  readonly checked = signal<T.Checked | null>(null);
  readonly outcome = signal<T.Outcome | null>(null);
  readonly tally = signal<T.Tally | null>(null);
  readonly candidates = signal<T.Candidates | null>(null);
  readonly cause = signal<T.Cause | null>(null);
  readonly grade = signal<T.Grade | null>(null);
  readonly step = signal<(T.StepView & { index: number }) | null>(null);
  readonly offer = signal<(T.Offer & { number: number }) | null>(null);
  /** Whether all is found that is looked for unasked. */
  readonly isComplete = signal(false);

  readonly #seed = randomSeed();
  readonly #onChecked: (sheet: T.Sheet, checked: T.Checked) => void;
  #sheet: T.Sheet | undefined;
  #checkedSheet: T.Sheet | undefined;
  /** The step that was last asked for, which may not have come yet. */
  #wanted = 0;

  constructor(onChecked: (sheet: T.Sheet, checked: T.Checked) => void) {
    this.#onChecked = onChecked;
  }

  /** Forgets all about the version before, and starts on this one. */
  open(sheet: T.Sheet) {
    const { outcome, tally, candidates, cause, grade, step, offer } = this;
    this.#sheet = sheet;
    batch(() => {
      for (const found of [outcome, tally, candidates, cause, grade, step, offer]) {
        found.value = null;
      }
      this.view.value = "edit";
      this.isComplete.value = false;
    });
    this.resume();
  }

  close() {
    this.#sheet = undefined;
    this.job.cancel();
  }

  /** Looks for whatever is not yet found. */
  resume() {
    this.#run("Working on the puzzle", (searcher, sheet) => this.#search(searcher, sheet));
  }

  show(view: View) {
    if (view === this.view.value) return;
    const wasFinishing = this.view.value === "finish";
    if (view === "steps") this.showStep(this.step.value?.index ?? 0);
    else this.view.value = view;
    if (view === "finish" && !this.offer.value) this.findOffer();
    else if (wasFinishing && view !== "steps") this.resume();
  }

  /** Shows a step, counted from 0. After the last comes the solution. */
  showStep(index: number) {
    const steps = this.grade.value?.steps ?? 0;
    // The search for them may be running still.
    if (steps === 0) return;
    this.#wanted = Math.max(0, Math.min(index, steps));
    this.view.value = this.#wanted < steps ? "steps" : "solution";
    // A new request would end the worker, and with it the steps that it has found.
    if (this.job.task.value === FINDING_STEP) return;
    this.#run(FINDING_STEP, async (searcher, sheet) => {
      while (this.#wanted < steps && this.#wanted !== this.step.value?.index) {
        const index = this.#wanted;
        this.step.value = { ...(await searcher.step(sheet, index)), index };
      }
    });
  }

  stepBy(change: number) {
    const steps = this.grade.value?.steps ?? 0;
    this.showStep((this.view.value === "solution" ? steps : this.#wanted) + change);
  }

  /** Finds givens that finish the draft, other than those offered so far. */
  findOffer() {
    const number = (this.offer.value?.number ?? -1) + 1;
    this.#run("Finding givens", async (searcher, sheet) => {
      this.offer.value = { ...(await searcher.offer(sheet, this.#seed, number)), number };
    });
  }

  #run(task: string, work: (searcher: Engine, sheet: T.Sheet) => Promise<void>) {
    const sheet = this.#sheet;
    if (sheet) void this.job.run(task, (searcher) => work(searcher, sheet));
  }

  async #search(searcher: Engine, sheet: T.Sheet) {
    const find = async <Found>(task: string, found: Signal<Found | null>, ask: Ask<Found>) => {
      if (found.value) return found.value;
      this.job.task.value = task;
      return (found.value = await ask());
    };

    if (this.#checkedSheet !== sheet) {
      const checked = await engine.check(sheet);
      if (this.#sheet !== sheet) return;
      [this.#checkedSheet, this.checked.value] = [sheet, checked];
      this.#onChecked(sheet, checked);
    }
    if (this.checked.value?.is_blank === false && this.checked.value.clashes.length === 0) {
      const { status } = await find("Solving", this.outcome, async () => {
        await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
        return searcher.solve(sheet);
      });
      if (status === "several") {
        const { is_exact } = await find("Counting", this.tally, () => searcher.count(sheet));
        await find("Finding candidates", this.candidates, () =>
          searcher.candidates(sheet, is_exact),
        );
      }
      if (status === "no solution") {
        await find("Finding the cause", this.cause, () => searcher.cause(sheet));
      } else await find("Finding the steps", this.grade, () => searcher.grade(sheet));
    }
    this.isComplete.value = true;
  }
}

type Ask<Found> = () => Promise<Found>;
