// The package's answers, held to the command's.

import { gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";
import {
  type CreateOptions,
  type Question,
  canon,
  check,
  count,
  create,
  explain,
  inspect,
  rate,
  read,
  solve,
} from "sudoku-dlx";

import { EASY, HARD, IN_WORDS, ISS_FILE, SAMURAI, SOLVED, sudoku } from "../support.ts";
import { command, digits, only, rows } from "./support.ts";

const QUESTIONS: Record<string, Question<never, unknown>> = {
  solve,
  count,
  check,
  rate,
  explain,
  inspect,
};
const CLASH = EASY.replace("53.", "535");
const LOOSE = EASY.replace("53..7....6..195", ".".repeat(15));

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
    const variants = (["killer", "calcudoku", "futoshiki"] as const).map(
      (variant) => only(create({ seed: 1, size: 6, variant })).puzzle,
    );
    const puzzles = [EASY, SOLVED, CLASH, LOOSE, SAMURAI, ...variants];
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
  expect(explain(EASY, { next: true })).toHaveLength(1);
  expect(inspect(empty, { counts: true }).candidate_counts?.[0]).toEqual([72, 72, 72, 72]);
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
  expect(solve(JSON.stringify(rows(digits(EASY)))).solution).toBe(SOLVED);
  expect(read(gzipSync(`id,puzzle\n1,${EASY}\n2,${HARD}\n`))).toEqual([
    { puzzle: EASY },
    { puzzle: HARD },
  ]);
});

test("a board may be a flat or a nested array, alone or in a list", () => {
  const sizes = [4, 6, 16].map(
    (size) => only(create({ size, seed: 1, difficulty: "easy" })).puzzle,
  );
  for (const line of [EASY, SAMURAI, ...sizes]) {
    const flat = digits(line);
    const forms = [flat, rows(flat), Uint8Array.from(flat), flat.map((it) => it || null)];
    const solved = solve(line);
    expect(forms.map((form) => solve(form))).toEqual(forms.map(() => solved));
    for (const form of forms) expect(solve([form, form] as never)).toEqual([solved, solved]);
  }
  for (const ask of Object.values(QUESTIONS)) expect(ask(rows(digits(EASY)))).toEqual(ask(EASY));
  expect(solve(Array<number[]>(81).fill(digits(EASY)))).toHaveLength(81);
});

test("sixteen flat 4x4 boards are not taken for a 16x16", () => {
  const boards = create({ size: 4, count: 16, seed: 1 }).map(({ puzzle }) => digits(puzzle));
  expect(solve(boards)).toHaveLength(16);
  const sparse = [...boards.slice(1), Array<number>(16).fill(0)];
  expect(() => solve(sparse)).toThrow(/one 16x16, or a list of 4x4s\? Give size/);
  expect(solve(sparse, { size: 4 })).toHaveLength(16);
  expect(check(boards, { size: 16 }).puzzle).toHaveLength(256);
});

test("canon gives the form of the command, whatever the disguise", () => {
  for (const size of [4, 6, 9]) {
    const { puzzle, solution } = only(create({ size, seed: 3 }));
    const disguise = sudoku(["shuffle", "--seed=1"], puzzle).trim();
    const form = sudoku(["canon"], puzzle).trim();
    expect(disguise).not.toBe(puzzle);
    expect(canon([puzzle, digits(disguise)])).toEqual([form, form]);
    expect(canon(disguise, { by: "solution" })).toBe(canon(solution));
  }
});

test("bad input throws its cause, however often, and the module stays usable", () => {
  const calls: [() => unknown, RegExp][] = [
    [() => solve(EASY.slice(1)), /80/],
    [() => solve(""), /no puzzle/],
    [() => solve([EASY, "12345"]), /at index 1/],
    [() => solve(`${EASY}\n${HARD}`), /second puzzle|one puzzle/],
    [() => solve(".Unheard~R1C1"), /Unheard/],
    [() => solve(null as never), /expected a puzzle as a string/],
    [() => solve(digits(EASY).slice(1)), /80/],
    [() => solve(digits(EASY).with(40, 1.5)), /at index 40: .* not 1.5/],
    [() => solve([EASY, digits(EASY).with(3, -1)]), /at index 1: at index 3: .* not -1/],
    [() => solve(rows(digits(EASY)).with(2, [1, 2])), /row 2 has 2 cells, but row 0 has 9/],
    [() => canon([EASY, SAMURAI]), /at index 1: .*no canonical form/],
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
