// The package as someone with an empty project gets it, from the tarball or from git.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";
import * as whole from "sudoku-dlx";
import { build, createServer } from "vite";

import { EASY, HARD, SOLVED, WEB, serve, sudoku } from "../support.ts";
import { only } from "./support.ts";

const PROGRAM = `import { create, solve } from "sudoku-dlx";
import { rate } from "sudoku-dlx/classic";
import { count, hint } from "sudoku-dlx/async";
const [{ puzzle }] = create({ count: 1, size: 9, seed: 7, difficulty: "hard" });
const ended = await count(".".repeat(256), { limit: 0, signal: AbortSignal.timeout(500) }).catch(
  (error) => error.name,
);
const { status } = await hint(puzzle);
const answer = [solve(puzzle).status, rate(puzzle).level, ended, status, puzzle].join(" ");
`;

const { version } = JSON.parse(fs.readFileSync(join(WEB, "package.json"), "utf8")) as {
  version: string;
};

let project: string;
let expected: string;

const run = (command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd: project, encoding: "utf8" }).trim();

function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(join(project, name), text);
}

function installTarball() {
  run("npm", "install", "--offline", join(WEB, `dist/sudoku-dlx-${version}.tgz`));
}

/** What `tsc` has against a file, with no types of the DOM but those of Node. */
function typeErrors(file: string): string {
  const types = [
    "--lib",
    "es2022",
    "--types",
    "node",
    "--typeRoots",
    join(WEB, "node_modules/@types"),
  ];
  const tsc = [join(WEB, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit", ...types];
  try {
    return run("node", ...tsc, "--module", "nodenext", file);
  } catch (error) {
    return (error as { stdout: string }).stdout;
  }
}

function expectItToRun(folder: string) {
  write({
    "node.js": `${PROGRAM}console.log(answer);`,
    "typed.ts": `${PROGRAM}// @ts-expect-error: no such level\ncreate({ difficulty: answer });
// @ts-expect-error: no such technique\n(await hint(puzzle)).steps[0].technique === "guess";`,
  });
  expect(run("node", "node.js")).toBe(expected);
  expect(typeErrors("typed.ts")).toBe("");
  expect(fs.readdirSync(join(project, "node_modules/sudoku-dlx", folder))).toEqual(
    expect.arrayContaining(["LICENSE-APACHE", "LICENSE-FONT", "LICENSE-MIT"]),
  );
}

const vite = () => ({ root: project, base: "./", configFile: false, logLevel: "error" }) as const;

test.beforeEach(() => {
  expect(sudoku(["--version"])).toBe(`sudoku ${version}\n`);
  const puzzle = sudoku(["create", "--count=1", "--seed=7", "--difficulty=hard"]).trim();
  expected = `unique hard TimeoutError steps ${puzzle}`;
  project = fs.mkdtempSync(join(tmpdir(), "sudoku-dlx-"));
  write({ "package.json": '{ "type": "module" }' });
});

test.afterEach(() => {
  fs.rmSync(project, { recursive: true });
});

test("from the tarball, it runs under Node, and has types and licences", () => {
  installTarball();
  expectItToRun(".");
});

test("from a git URL, it does the same", () => {
  test.setTimeout(300_000);
  const root = join(WEB, "..");
  const tree = ["--git-dir=source.git", `--work-tree=${root}`];
  run("git", "init", "--quiet", "--bare", "source.git");
  run(
    "git",
    ...tree,
    "add",
    join(root, "package.json"),
    join(root, "LICENSE-*"),
    WEB,
    join(root, "src"),
  );
  run("git", ...tree, "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm", "A");
  // The clone's Rust would take minutes to compile, and this checkout has compiled the same.
  write({
    cargo: `#!/bin/sh\nverb=$1; shift\nexec cargo $verb --manifest-path '${WEB}/Cargo.toml' "$@"`,
  });
  fs.chmodSync(join(project, "cargo"), 0o755);
  const install = ["npm", "install", "--prefer-offline", `git+file://${project}/source.git`];
  run("env", `CARGO=${project}/cargo`, ...install);
  expectItToRun("web");
});

test("the types of the records fit real answers, field for field", () => {
  installTarball();
  const killer = only(whole.create({ seed: 1, size: 6, variant: "killer,arrow" })).puzzle;
  const extras = ".Shape~4x4.Var~A~a~1.~VA_2";
  const drafts = [
    SOLVED,
    EASY.replace("53.", "535"),
    "2x3:" + ".".repeat(36),
    "3x2:" + ".".repeat(36),
  ];
  const puzzles = [EASY, killer, extras, ...drafts];
  const answers = {
    Created: [
      ...whole.create(),
      ...whole.create({ box: "3x2" }),
      ...whole.create({ difficulty: "extreme" }),
    ],
    Solved: whole.solve(puzzles),
    Counted: whole.count(puzzles),
    Checked: whole.check(puzzles),
    Rated: whole.rate(puzzles),
    Inspected: whole.inspect(puzzles, { counts: true, limit: 2 }),
    "Step | T.NoStep": [...whole.explain(puzzles).flat(), ...whole.explain(HARD, { next: true })],
    Described: whole.describe(puzzles),
    Hint: [HARD, ...puzzles].map((puzzle) => whole.hint(puzzle)),
  };
  const lines = Object.entries(answers).flatMap(([type, all]) =>
    all.map((answer) => `(${JSON.stringify(answer)}) satisfies T.${type};`),
  );
  write({ "answers.ts": ['import type * as T from "sudoku-dlx";', ...lines].join("\n") });
  expect(typeErrors("answers.ts")).toBe("");
});

test("it runs in a browser, from Vite's server and from its build", async ({ page }) => {
  installTarball();
  write({
    "main.js": `${PROGRAM}document.body.textContent = answer;`,
    "index.html": '<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
  });
  const expectAnswer = async (address: string) => {
    await page.goto(address);
    await expect(page.locator("body")).toHaveText(expected);
    // The worker that was counting has ended, and the one that gave the hint is idle.
    await expect.poll(() => page.workers().length).toBe(1);
  };
  const server = await (await createServer({ ...vite(), server: { port: 0 } })).listen();
  await expectAnswer(server.resolvedUrls?.local[0] ?? "");
  await server.close();

  await build(vite());
  const host = await serve(join(project, "dist"));
  await expectAnswer(host.url);
  host.close();
});

test("the manual's app can be played to the end, and is at most 250 KB gzipped", async ({
  page,
}) => {
  installTarball();
  const manual = fs.readFileSync(join(WEB, "../docs/javascript.md"), "utf8");
  for (const [, name = "", text = ""] of manual.matchAll(/^`(.+)`:\n\n```\w+\n([^]*?)^```/gm)) {
    write({ [name]: text });
  }
  await build(vite());
  const host = await serve(join(project, "dist"));
  await page.goto(`${host.url}?seed=7`);

  const { puzzle, solution } = only(whole.create({ seed: 7, difficulty: "hard" }));
  const [cells, button] = [page.getByRole("textbox"), page.getByRole("button", { name: "Hint" })];
  const hole = puzzle.indexOf(".");
  await cells.nth(hole).fill(solution[hole] === "1" ? "2" : "1");
  await button.click();
  await expect(page.getByRole("status")).toHaveText("Clear the marked cells.");
  await expect(cells.nth(hole)).toHaveClass("marked");
  await cells.nth(hole).clear();
  await button.focus();
  for (let holes = puzzle.split(".").length - 1; holes >= 0; holes--) {
    await page.keyboard.press("Enter");
  }
  await expect(page.getByRole("status")).toHaveText("Solved!");
  const board = await cells.evaluateAll((all: HTMLInputElement[]) => all.map((it) => it.value));
  expect(board.join("")).toBe(solution);
  host.close();

  const size = fs
    .readdirSync(join(project, "dist"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.includes("."))
    .map((file) => gzipSync(fs.readFileSync(join(project, "dist", file))).length)
    .reduce((sum, length) => sum + length);
  console.log(`gzipped bytes: ${size} for the app on sudoku-dlx/classic`);
  expect(size).toBeLessThanOrEqual(250_000);
});
