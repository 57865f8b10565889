// `sudoku-dlx/classic`, held to the whole package.

import { expect, test } from "@playwright/test";
import * as whole from "sudoku-dlx";
import * as classic from "sudoku-dlx/classic";

import { EASY, HARD, SAMURAI, SOLVED } from "../support.ts";
import { digits, rows } from "./support.ts";

const CLASH = EASY.replace("53.", "535");
const DEAD_END = EASY.replace("53.", "531");
const LOOSE = EASY.replace("53..7....6..195", ".".repeat(15));

test("it creates the same puzzles", () => {
  const levels = ["easy", "medium", "hard", "expert", "extreme"] as const;
  const runs = levels.map((difficulty) => ({ difficulty, count: 2 }));
  for (const run of [{}, { count: 300, start: 5 }, ...runs]) {
    expect(classic.create({ seed: 7, ...run })).toEqual(whole.create({ seed: 7, ...run }));
  }
  expect(classic.create()).not.toEqual(classic.create());
});

test("it solves, rates and hints alike", () => {
  const made = whole.create({ seed: 1, count: 40 }).map(({ puzzle }) => puzzle);
  const puzzles = [...made, EASY, HARD, SOLVED, CLASH, DEAD_END, LOOSE, ".".repeat(81)];
  expect(classic.solve(puzzles)).toEqual(whole.solve(puzzles));
  expect(classic.solve(EASY, { first: true })).toEqual(whole.solve(EASY, { first: true }));
  expect(classic.rate(puzzles)).toEqual(whole.rate(puzzles));
  for (const puzzle of puzzles) expect(classic.hint(puzzle)).toEqual(whole.hint(puzzle));
  const entries = digits(EASY).with(2, 1);
  expect(classic.hint(rows(digits(EASY)), { entries })).toEqual(whole.hint(EASY, { entries }));
});

test("it refuses what only the whole package takes", () => {
  const calls: [() => unknown, RegExp][] = [
    [() => classic.solve(".".repeat(16)), /16 cells, but a 9x9 has 81; .*import "sudoku-dlx"/],
    [() => classic.rate([EASY, SAMURAI]), /at index 1: 441 cells/],
    [() => classic.hint(".Cage~3~R1C1~R1C2"), /at index 1: expected a digit or a dot, not C/],
    [() => classic.solve(digits(EASY).with(7, 10)), /at index 7: .* not 10/],
    [() => classic.create({ variant: "killer" } as never), /variant: /],
    [() => classic.create({ size: 16 } as never), /size: expected 9/],
  ];
  for (const [call, cause] of calls) expect(call).toThrow(cause);
});
