// What an app needs to draw a puzzle.

import { readFileSync } from "node:fs";

import { expect, test } from "@playwright/test";
import { create, describe, svg } from "sudoku-dlx";

import { EASY, IN_WORDS, SAMURAI, SOLVED, sudoku } from "../support.ts";
import { digits, only } from "./support.ts";

test("describe gives each mark its cells as indices", () => {
  const puzzle = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R4C4~R3C4.BlackDot~R2C1~R2C2.~R1C4_4";
  const { marks, rules, regions, ...grid } = describe(puzzle);
  expect(grid).toMatchObject({ rows: 4, columns: 4, givens: digits("...4............") });
  expect(regions[1]).toEqual([2, 3, 6, 7]);
  expect(marks.toSorted((a, b) => a.kind.localeCompare(b.kind))).toMatchObject([
    { kind: "black-dot", cells: [4, 5] },
    { kind: "cage", cells: [0, 1], total: 3 },
    { kind: "thermo", cells: [15, 11] },
  ]);
  expect(marks.map(({ rule }) => rules[rule]?.cells)).toEqual(marks.map(({ cells }) => cells));
  expect(() => describe([EASY, IN_WORDS])).toThrow(/at index 1: .*ruleset/);
});

test("describe covers a samurai, a calcudoku and a futoshiki", () => {
  const samurai = describe(SAMURAI);
  expect(samurai).toMatchObject({ rows: 21, columns: 21, givens: digits(SAMURAI) });
  expect([samurai.gaps.length, samurai.regions.length]).toEqual([72, 41]);

  const calcudoku = describe(only(create({ seed: 1, size: 5, variant: "calcudoku" })).puzzle);
  expect(new Set(calcudoku.regions.flat()).size).toBe(25);
  expect(calcudoku.marks).toHaveLength(calcudoku.regions.length);
  for (const { label } of calcudoku.marks) expect(label).toMatch(/^\d+\D?$/);

  const { puzzle, solution } = only(create({ seed: 1, size: 5, variant: "futoshiki" }));
  const signs = describe(puzzle).marks.map(({ kind, cells }) => {
    const [larger = 0, smaller = 0] = cells.map((cell) => Number(solution[cell]));
    return `${kind} ${String(larger > smaller)}`;
  });
  expect(new Set(signs)).toEqual(new Set(["greater true"]));
});

test("svg is the picture of the command", () => {
  const file = test.info().outputPath("picture.svg");
  const variants = (["killer", "calcudoku", "futoshiki"] as const).map(
    (variant) => only(create({ seed: 1, size: 6, variant })).puzzle,
  );
  for (const puzzle of [EASY, SAMURAI, ...variants]) {
    sudoku(["print", "--bare", "--output", file], puzzle);
    expect(svg(puzzle)).toBe(readFileSync(file, "utf8"));
  }
});

test("svg takes a solution, a width, and a caption that stays text", () => {
  const glyphs = (picture: string) => picture.split("<use ").length - 1;
  expect([svg(EASY), svg(EASY, { solution: digits(SOLVED) })].map(glyphs)).toEqual([30, 81]);
  expect(svg(EASY, { width: "1in" })).toMatch(/<svg [^>]*width="72pt"/);
  expect(svg(EASY, { caption: "<script>" })).not.toContain("<script>");
  expect(() => svg(EASY, { solution: "1234" })).toThrow(/solution: /);
  expect(() => svg(EASY, { width: "wide" })).toThrow(/width: expected/);
});
