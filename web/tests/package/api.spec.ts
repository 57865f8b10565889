// The package's answers, held to the command's.

import { gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";
import {
  type CreateOptions,
  type Question,
  check,
  count,
  create,
  explain,
  rate,
  read,
  solve,
} from "sudoku-dlx";

import { EASY, HARD, IN_WORDS, ISS_FILE, SAMURAI, SOLVED, sudoku } from "../support.ts";

const QUESTIONS: Record<string, Question<never, unknown>> = { solve, count, check, rate, explain };
const CLASH = EASY.replace("53.", "535");
const LOOSE = EASY.replace("53..7....6..195", ".".repeat(15));

function command(args: string[], input = ""): unknown[] {
  let output: string;
  try {
    output = sudoku([...args, "--format=jsonl"], input);
  } catch (error) {
    // A negative answer has an exit code of its own.
    output = (error as { stdout: string }).stdout;
  }
  return output
    .trim()
    .split("\n")
    .map((line): unknown => JSON.parse(line));
}

const RUNS: CreateOptions[] = [
  { count: 300 },
  { count: 2, size: 3, variant: "calcudoku" },
  { count: 2, size: 5, variant: "futoshiki", difficulty: "medium" },
  { count: 3, start: 1000, seed: 2n ** 64n - 1n },
  { count: 3, difficulty: "hard" },
  { count: 2, difficulty: "expert", symmetry: "rotate180" },
  { count: 3, box: "3x2", clues: "12-14" },
  { size: 16 },
  { size: 25 },
  { count: 2, variant: "killer" },
  { count: 2, variant: "samurai", difficulty: "hard" },
  { count: 2, variant: ["jigsaw", "diagonal"] },
  { count: 2, size: 6, variant: "thermo,arrow,kropki" },
  { count: 2, from: ".Shape~4x4.Cage~3~R1C1~R1C2", add: "thermo,xv" },
];

for (const run of RUNS) {
  const options = { seed: 7, ...run };
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${String(value)}`);
  test(`create gives the puzzles of ${flags.join(" ")}`, () => {
    expect(create(options)).toEqual(command(["create", ...flags]));
  });
}

test("without a seed, each call gives other puzzles", () => {
  expect(create()).not.toEqual(create());
});

for (const [name, ask] of Object.entries(QUESTIONS)) {
  test(`${name} answers as the command does`, () => {
    const killer = create({ seed: 1, size: 6, variant: "killer" }).map(({ puzzle }) => puzzle);
    const puzzles = [EASY, SOLVED, CLASH, LOOSE, SAMURAI, ...killer];
    expect(ask(puzzles).flat()).toEqual(command([name], puzzles.join("\n")));
    expect(ask(EASY)).toEqual(ask([EASY])[0]);
  });
}

test("options reach the answers", () => {
  const empty = ".".repeat(16);
  expect(solve(EASY, { first: true })).toMatchObject({ solution: SOLVED, status: "solved" });
  expect(count(empty, { limit: 0 })).toMatchObject({ solutions: 288, status: "exact" });
  expect(count(empty, { limit: 5 })).toMatchObject({ solutions: 5, status: "limit" });
  expect(count(empty, { variant: "diagonal" }).solutions).toBe(48);
  expect(count(".".repeat(256), { limit: 0, timeout: 0.01 }).status).toBe("timeout");
  expect(check(LOOSE, { unique: true }).valid).toBe(false);
  expect(explain(HARD, { next: true })).toHaveLength(1);
  expect(solve(".".repeat(36), { box: "3x2" }).box).toBe("3x2");
});

test("a draft gets its key steps and the candidates left, or what clashes", () => {
  const draft = ".Shape~4x4.Cage~3~R1C1~R1C2";
  expect(explain(draft)[0]).toMatchObject({ technique: "cage-combination" });
  expect(explain(draft, { key: true })).toMatchObject([{ status: "several solutions" }]);
  expect(explain(draft).at(-1)).toHaveProperty("candidates.2", [3, 4]);
  expect(explain(".Cage~3~R1C1~R1C2.~R1C9_2~R9C9_7")).toMatchObject([
    { status: "no solution", conflict: ".Cage~3~R1C1~R1C2.~R1C9_2" },
  ]);
});

test("any format is read", () => {
  const rows = Array.from(EASY.matchAll(/.{9}/g), ([row]) =>
    Array.from(row, (it) => Number(it) || 0),
  );
  expect(solve(JSON.stringify(rows)).solution).toBe(SOLVED);
  expect(read(gzipSync(`id,puzzle\n1,${EASY}\n2,${HARD}\n`))).toEqual([
    { puzzle: EASY },
    { puzzle: HARD },
  ]);
});

test("bad input throws its cause, however often, and the module stays usable", () => {
  const calls: [() => unknown, RegExp][] = [
    [() => solve(EASY.slice(1)), /80/],
    [() => solve(""), /no puzzle/],
    [() => solve([EASY, "12345"]), /at index 1/],
    [() => solve(`${EASY}\n${HARD}`), /second puzzle|one puzzle/],
    [() => solve(".Unheard~R1C1"), /Unheard/],
    [() => solve(null as never), /expected a puzzle as a string/],
    [() => solve(EASY, { timeout: -1 }), /timeout/],
    [() => count(EASY, { limt: 2 } as never), /limt: there is no such option/],
    [() => create({ size: 7 }), /7/],
    [() => create({ count: -1 }), /count/],
    [() => create({ count: 1e12 }), /count: one call makes at most/],
    [() => create({ seed: 2 ** 60 }), /bigint/],
    [() => create({ difficulty: "fiendish" as never }), /difficulty/],
    [() => create({ clues: 16 }), /17/],
    [() => read(42 as never), /string or a Uint8Array/],
  ];
  for (const [call, cause] of calls) expect(call).toThrow(cause);
  let thrown = 0;
  for (let round = 0; round < 10_000; round++) {
    try {
      solve("12345");
    } catch (error) {
      if (error instanceof Error) thrown++;
    }
  }
  expect(thrown).toBe(10_000);
  expect(solve(EASY)).toMatchObject({ solution: SOLVED, status: "unique" });
});

test("a rule in words keeps its place, unless only typed rules are asked for", () => {
  const puzzles = [EASY, IN_WORDS, HARD];
  for (const [name, question] of Object.entries(QUESTIONS)) {
    expect(question(puzzles).flat()).toEqual(command([name], puzzles.join("\n")));
  }
  expect(solve(IN_WORDS).status).toBe("unsupported");
  expect(() => read(IN_WORDS)).toThrow(/ruleset.*typedRulesOnly/);
  expect([count(IN_WORDS, { typedRulesOnly: true })]).toEqual(
    command(["count", "--typed-rules-only"], IN_WORDS),
  );
});

test("a file's name, a size with no boxes and unusual boxes reach the reader", () => {
  expect(read(ISS_FILE, { name: "killer.iss" })).toEqual(read(ISS_FILE.replaceAll("\n", "")));
  const made = create({ size: 5, variant: "diagonal", seed: 1 }).map(({ puzzle }) => puzzle);
  expect(solve(made, { size: 5 })).toEqual(command(["solve", "--size=5"], made.join("\n")));
  const variant = ".Shape~6x6.Diagonal~1.~R1C1_1~R2C3_1";
  expect(count(variant, { limit: 5 }).solutions).toBe(0);
  expect(count(variant, { limit: 5, box: "3x2" }).solutions).toBe(5);
});
