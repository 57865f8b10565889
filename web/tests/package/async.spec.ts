// `sudoku-dlx/async` under Node. `install.spec.ts` runs it in a page.

import { setTimeout } from "node:timers/promises";

import { expect, test } from "@playwright/test";
import * as whole from "sudoku-dlx";
import * as later from "sudoku-dlx/async";

import { EASY, SOLVED } from "../support.ts";
import { digits } from "./support.ts";

const endless = (signal: AbortSignal) => later.count(".".repeat(256), { limit: 0, signal });

test("every function has the same answers and errors", async () => {
  const { create, ...questions } = whole;
  expect(Object.keys(later)).toEqual(Object.keys(whole));
  expect(await later.create({ seed: 2n ** 63n })).toEqual(create({ seed: 2n ** 63n }));
  for (const name of Object.keys(questions) as (keyof typeof questions)[]) {
    const [there, here]: ((puzzle: string) => unknown)[] = [later[name], questions[name]];
    expect(await there?.(EASY)).toEqual(here?.(EASY));
  }
  await expect(later.solve([EASY, "12345"])).rejects.toThrow(/at index 1/);
  await expect(later.solve(EASY, { signal: 1 as never })).rejects.toThrow(/AbortSignal/);
});

test("a call keeps the board that it was given, however long it waits", async () => {
  const board = digits(EASY);
  const calls = Array.from({ length: 6 }, () => later.solve(board));
  board.fill(0);
  for (const call of calls) expect(await call).toMatchObject({ solution: SOLVED, clues: 30 });
});

test("an abort ends the work, and leaves other calls alone", async () => {
  const controller = new AbortController();
  const reason = new Error("enough");
  const first = endless(controller.signal);
  expect((await later.solve(EASY)).solution).toBe(SOLVED);
  // These take every worker, so the last call waits for the abort.
  const calls = Promise.allSettled([first, ...[1, 2, 3, 4].map(() => endless(controller.signal))]);
  const waiting = later.solve(EASY);
  controller.abort(reason);
  expect(await calls).toEqual(Array(5).fill({ status: "rejected", reason }));
  expect((await waiting).solution).toBe(SOLVED);
  await expect(endless(controller.signal)).rejects.toBe(reason);

  const busyMicroseconds = async () => {
    const before = process.cpuUsage();
    await setTimeout(500);
    return process.cpuUsage(before).user;
  };
  await expect.poll(busyMicroseconds).toBeLessThan(10_000);
});
