// Hints, followed to the end as an app would follow them.

import { expect, test } from "@playwright/test";
import { type CreateOptions, check, create, describe, explain, hint } from "sudoku-dlx";

import { EASY, HARD, IN_WORDS, SOLVED } from "../support.ts";
import { digits, only, rows } from "./support.ts";

/** Follows hints from `entries` on, and gives the board that they end in, and every step. */
function follow(puzzle: string, entries: number[], notes?: Set<number>[]) {
  const taken = [];
  for (let round = 0; round <= entries.length + 1; round++) {
    const { status, mistakes, steps, place } = hint(puzzle, { entries, notes });
    if (status === "already solved") return { board: entries, steps: taken };
    for (const index of mistakes) entries[index] = 0;
    for (const { index, digit } of steps.flatMap((it) => it.remove)) notes?.[index]?.delete(digit);
    if (place) entries[place.index] = place.digit;
    taken.push(...steps);
  }
  throw new Error("the hints do not end");
}

const KINDS: CreateOptions[] = [
  { difficulty: "hard" },
  { difficulty: "expert" },
  { size: 16, difficulty: "easy" },
  { size: 6, variant: "killer,diagonal" },
  { size: 6, variant: "jigsaw,arrow,thermo" },
  { size: 5, variant: "calcudoku" },
  { size: 5, variant: "futoshiki" },
  { variant: "samurai", difficulty: "easy" },
];

for (const kind of KINDS) {
  test(`hints finish ${JSON.stringify(kind)} from any position`, () => {
    const { puzzle, solution } = only(create({ seed: 7, ...kind }));
    const { givens, gaps, digits: all } = describe(puzzle);
    const solved = digits(solution);
    const guess = (given: number, index: number) =>
      given || gaps.includes(index) ? given : (index % all.length) + 1;
    // With no notes; with every note; and with wrong digits and wrong notes.
    const starts: [number[], Set<number>[]?][] = [
      [givens.map(() => 0)],
      [[...givens], givens.map(() => new Set(all))],
      [givens.map(guess), givens.map(() => new Set([1]))],
    ];
    for (const [entries, notes] of starts) {
      const { board, steps } = follow(puzzle, entries, notes);
      expect(board.map((digit, index) => digit || givens[index])).toEqual(solved);
      const removed = steps.flatMap((step) => step.remove);
      expect(removed.filter(({ index, digit }) => solved[index] === digit)).toEqual([]);
    }
  });
}

test("hints finish a puzzle that has several solutions, whichever the player began", () => {
  for (const first of [1, 2, 3, 4]) {
    const { board } = follow(".".repeat(16), Array<number>(16).fill(0).with(0, first));
    expect([board[0], check(board).detail]).toEqual([first, "complete"]);
  }
});

test("a hint names the mistakes, or says why there is none", () => {
  const entries = digits(EASY).with(2, 1).with(3, 6).with(78, 7);
  expect(hint(EASY, { entries })).toMatchObject({ status: "mistakes", mistakes: [2, 78] });
  expect(hint(rows(digits(EASY)), { entries: rows(entries) }).mistakes).toEqual([2, 78]);
  expect(hint(EASY, { entries: SOLVED }).status).toBe("already solved");
  expect(hint(EASY.replace("53.", "535")).status).toBe("no solution");
  expect(hint(IN_WORDS).status).toBe("unsupported");
  expect(hint(HARD, { timeout: 1e-6 }).status).toBe("timeout");
});

test("a step that the notes show is not given again", () => {
  const { puzzle } = only(create({ seed: 7, difficulty: "hard" }));
  const entries = digits(puzzle);
  let next = hint(puzzle);
  for (; next.place && next.steps.length === 1; next = hint(puzzle, { entries })) {
    entries[next.place.index] = next.place.digit;
  }
  const notes = entries.map(() => new Set([1, 2, 3, 4, 5, 6, 7, 8, 9]));
  for (const { index, digit } of next.steps.flatMap((it) => it.remove)) notes[index]?.delete(digit);
  expect(next.steps.length).toBeGreaterThan(1);
  expect(hint(puzzle, { entries, notes }).steps).toEqual(next.steps.slice(-1));
});

test("the sums of a step hold in the solution, and its rules are those of the description", () => {
  const { puzzle, solution } = only(create({ seed: 7, size: 6, variant: "killer,arrow" }));
  const { rules, givens } = describe(puzzle);
  const { steps } = follow(puzzle, givens);
  const sums = steps.flatMap((step) => step.sums);
  expect(sums.length).toBeGreaterThan(0);
  for (const { cells, weights, total } of sums) {
    const terms = cells.map((cell, at) => Number(solution[cell]) * Number(weights[at]));
    expect(terms.reduce((sum, term) => sum + term)).toBe(total);
  }
  const step = steps.find(({ technique }) => technique === "cage-combination");
  expect(step?.rules.map((index) => rules[index])).toMatchObject([
    { name: "cage", cells: step?.sums[0]?.cells },
  ]);
});

test("bad entries and notes throw with their index", () => {
  const [entries, notes] = [digits(EASY), Array<number[]>(81).fill([])];
  const calls: [object, RegExp][] = [
    [{ entries: entries.slice(1) }, /entries: 80 cells, but the puzzle has 81/],
    [{ entries: entries.with(2, 10) }, /entries: at index 2: 10 is no digit/],
    [{ entries: entries.with(2, NaN) }, /entries: at index 2: .* not NaN/],
    [{ entries: entries.with(1, 4) }, /entries: at index 1: 4 differs from the given/],
    [{ notes: notes.slice(1) }, /notes: 80 cells/],
    [{ notes: notes.with(5, [0]) }, /notes: at index 5: 0 is no digit/],
    [{ notes: entries }, /notes: at index 0: expected a list/],
    [{ entires: entries }, /entires: there is no such option/],
  ];
  for (const [options, cause] of calls) expect(() => hint(EASY, options)).toThrow(cause);
});

test("the next steps of explain end in a digit, with or without pencil marks", () => {
  const { puzzle, solution } = only(create({ seed: 7, difficulty: "hard" }));
  const index = (cell: string) => (Number(cell[1]) - 1) * 9 + cell.charCodeAt(0) - 65;
  const bare = digits(puzzle);
  const marked = bare.map((digit) => digit || [1, 2, 3, 4, 5, 6, 7, 8, 9]);
  // Lone marks are holes too.
  const lone = bare.map((digit, at) => digit || [Number(solution[at])]);
  for (const board of [[...bare], marked, lone]) {
    for (let holes = bare.filter((digit) => digit === 0).length; holes > 0; holes--) {
      const step = explain(JSON.stringify(rows(board)), { next: true }).at(-1);
      if (!step || step.status || !step.place) throw new Error(`no digit, with ${holes} holes`);
      board[index(step.place.cell)] = step.place.digit;
    }
    expect(board).toEqual(digits(solution));
  }
});
