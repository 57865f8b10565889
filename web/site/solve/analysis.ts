// The puzzle on the Solve page, and what the engine has found out about it so far.

import { batch, signal } from "@preact/signals";

import type { Engine } from "../engine/client.ts";
import type * as T from "../engine/types.ts";
import { address, amend } from "../router.ts";
import { Job } from "../ui/job.ts";

/** Typing that goes on within this time is not interrupted by a search. */
const TYPING_MS = 200;

const FINDING_STEP = "Finding the step";

export class Analysis {
  readonly job = new Job();
  readonly sheet = signal<T.Sheet | null>(null);
  readonly picture = signal<T.Picture | null>(null);
  /** The clashes, or else how many solutions there are. */
  readonly findings = signal<T.Message[]>([]);
  readonly solution = signal<T.BoardView | null>(null);
  readonly grade = signal<T.Grade | null>(null);
  /** What is on the board in place of the givens. */
  readonly showing = signal<"solution" | (T.StepView & { index: number }) | null>(null);
  /** The step that was last asked for, which may not have come yet. */
  #step = -1;

  /** Takes up the puzzle that `get` gives. If that fails, the one before stays. */
  load(get: (engine: Engine) => Promise<T.Sheet>) {
    void this.job.run("Working on the puzzle", async (engine) => {
      await this.#analyse(engine, await get(engine));
    });
  }

  /** Puts a number in a cell, or erases it for 0. */
  write(at: number, number: number) {
    const sheet = this.sheet.value;
    if (!sheet) return;
    const changed = (this.sheet.value = { ...sheet, digits: sheet.digits.with(at, number) });
    void this.job.run("Working on the puzzle", (engine) => this.#analyse(engine, changed));
  }

  /** Shows a step, counted from 0. Before the first come the givens, after the last the solution. */
  showStep(index: number) {
    const [sheet, grade] = [this.sheet.value, this.grade.value];
    if (!sheet || !grade) return;
    this.#step = Math.max(-1, Math.min(index, grade.steps));
    if (index < 0 || index >= grade.steps) {
      this.showing.value = index < 0 ? null : "solution";
      return;
    }
    // A new request would end the worker, and with it the steps that it has found.
    if (this.job.task.value !== FINDING_STEP) {
      void this.job.run(FINDING_STEP, (engine) => this.#fetchStep(engine, sheet, grade.steps));
    }
  }

  stepBy(change: number) {
    this.showStep(this.#step + change);
  }

  showSolution(isShown: boolean) {
    this.#step = isShown ? (this.grade.value?.steps ?? -1) : -1;
    this.showing.value = isShown ? "solution" : null;
  }

  /** Fetches steps until one arrives that is still the one asked for. */
  async #fetchStep(engine: Engine, sheet: T.Sheet, steps: number) {
    while (this.#step >= 0 && this.#step < steps) {
      const index = this.#step;
      const step = await engine.step(sheet, index);
      if (this.#step !== index) continue;
      this.showing.value = { ...step, index };
      return;
    }
  }

  async #analyse(engine: Engine, sheet: T.Sheet) {
    const { clashes, is_blank, ...picture } = await engine.check(sheet);
    batch(() => {
      this.sheet.value = sheet;
      this.picture.value = picture;
      this.findings.value = clashes;
      this.solution.value = this.grade.value = null;
      this.showSolution(false);
    });
    amend(address("solve", picture.setting.text));
    if (is_blank || clashes.length > 0) return;

    await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
    const { status, solution } = await engine.solve(sheet);
    this.findings.value = [VERDICTS[status]];
    this.solution.value = solution;
    this.grade.value = await engine.grade(sheet);
  }
}

const VERDICTS: Record<T.Outcome["status"], T.Message> = {
  unique: { tone: "good", text: "Exactly one solution." },
  several: { tone: "neutral", text: "Several solutions: the puzzle needs more givens." },
  "no solution": {
    tone: "bad",
    text: "No solution: nothing clashes yet, but the grid cannot be finished.",
  },
};
