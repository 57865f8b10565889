// Work for the engine that a person waits for, and can walk away from.

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";

import { type Engine, type Runner, shared } from "../engine/client.ts";
import type { Message } from "../engine/types.ts";
import type { Progress } from "../engine/worker.ts";
import { complaint } from "./words.ts";

/** Runs one piece of work at a time: starting another cancels the one before. */
export class Job {
  /** What is being done, in words. */
  readonly task = signal<string | null>(null);
  /** Why the last piece of work has no result. */
  readonly failure = signal<Message | null>(null);
  readonly progress = signal<Progress | null>(null);
  readonly #runner: Runner;
  #running: AbortController | undefined;

  /** With a runner of its own, a job holds up no other. */
  constructor(runner = shared) {
    this.#runner = runner;
  }

  /** Resolves when `work` has finished, failed or been cancelled. */
  async run(task: string, work: (engine: Engine) => Promise<void>) {
    this.#running?.abort();
    const running = (this.#running = new AbortController());
    this.task.value = task;
    this.failure.value = null;
    try {
      await work(this.#runner.until(running.signal, (it) => (this.progress.value = it)));
    } catch (error) {
      if (!running.signal.aborted) this.failure.value = complaint(error);
    } finally {
      if (this.#running === running) this.task.value = null;
    }
  }

  cancel() {
    if (this.task.value !== null) this.failure.value = { tone: "neutral", text: "Cancelled." };
    this.#running?.abort();
  }
}

/** A job that is cancelled when its component goes. */
export function useJob(): Job {
  const [job] = useState(() => new Job());
  useEffect(
    () => () => {
      job.cancel();
    },
    [job],
  );
  return job;
}
