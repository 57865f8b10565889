import { gzipSync } from "node:zlib";

import { EASY, HARD, IN_WORDS, ISS_FILE, SOLVED, sudoku } from "../support.ts";
import { expect, test } from "./fixtures.ts";
import { paste } from "./solving.ts";

interface Candidate {
  cell: string;
  digit: number;
}

test("typing shows clashes, and how many solutions there are", async ({ visitor, page }) => {
  await visitor.open("#/solve");
  await visitor.write("A1", 5);
  await expect(visitor.status).toContainText("Several solutions");
  await visitor.write("E1", 5);
  await expect(visitor.status).toContainText(/clash.*row 1/);
  await visitor.expectCell("A1", "5, wrong");
  await visitor.expectAccessible();
  await page.reload();
  await visitor.expectCell("E1", "5, wrong");
  await paste(visitor, EASY.replace("53.", "531"));
  await expect(visitor.status).toContainText(/No solution.*The cause: these clash/s);
});

test("a draft has steps as far as logic goes", async ({ visitor, page }) => {
  await visitor.open("#/solve");
  await paste(visitor, "123.............");
  await expect(visitor.status).toContainText("logic stops after 1 step");
  await visitor.press("Step by step");
  await expect(page.locator(".steps p")).toHaveText(/D1 is the last empty cell in .*, so it is 4/);
  await visitor.press("Step forward");
  await expect(page.locator(".steps h2")).toContainText("The candidates left");
});

test("a puzzle can be typed straight through @desktop", async ({ visitor, page }) => {
  await visitor.open("#/solve");
  await visitor.expectCell("A1", "empty");
  await page.keyboard.type(EASY);
  await expect(visitor.status).toContainText("Exactly one solution");
  await visitor.press("Solution");
  await expect(page.getByRole("grid")).toHaveText(SOLVED);
});

test("a 1 that could begin a 12 keeps its own cell @desktop", async ({ visitor, page }) => {
  await page.clock.install();
  await visitor.open(`#/solve?puzzle=${".".repeat(143)}9`);
  await visitor.expectCell("L12", "9, given");
  await visitor.inNoTime(async () => {
    await page.keyboard.type("151");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("12");
    await visitor.write("D5", "1.7");
  });
  const typed = { A1: 1, B1: 5, C1: 12, D5: 1, F5: 7 };
  for (const [name, number] of Object.entries(typed)) {
    await visitor.expectCell(name, `${number}, given`);
  }
});

test("the rating and the steps are the command's, forwards and back", async ({ visitor, page }) => {
  const puzzle = sudoku(["create", "--seed=1", "--technique=x-wing", "--format=line"]).trim();
  const lines = sudoku(["explain", "--format=jsonl"], puzzle).trim().split("\n");
  const steps = lines.map((line) => JSON.parse(line) as { technique: string; text: string });
  const wing = steps.findIndex(({ technique }) => technique === "x-wing");

  await visitor.open("#/solve");
  await paste(visitor, sudoku(["convert", "--format=pretty"], puzzle));
  await expect(visitor.status).toContainText(`${steps.length} steps. Rating 3.2, hard`);
  await visitor.press("Step by step");
  await expect(page.locator(".steps p")).toHaveText(steps[0]?.text ?? "");
  await page.getByRole("slider").fill(String(wing));
  await visitor.press("Step forward");
  await expect(page.locator(".steps p")).toHaveText(steps[wing]?.text ?? "");
  await expect(page.getByRole("gridcell", { name: /cannot be/ }).first()).toBeVisible();
  await visitor.expectAccessible();
  await visitor.press("Step back");
  await expect(page.locator(".steps p")).toHaveText(steps[wing - 1]?.text ?? "");
});

test("a chain is drawn as arrows, on just its own candidates @desktop", async ({
  visitor,
  page,
}) => {
  const puzzle =
    "4...3.......6..8..........1....5..9..8....6...7.2........1.27..5.3....4.9........";
  const chain = 29;
  const line = sudoku(["explain", "--format=jsonl"], puzzle).split("\n")[chain] ?? "";
  const { chains, remove } = JSON.parse(line) as { chains: Candidate[][]; remove: Candidate[] };
  const named = (all: Candidate[]) => new Set(all.map(({ cell, digit }) => `${cell} ${digit}`));
  await visitor.open(`#/solve?puzzle=${puzzle}`);
  await visitor.press("Step by step");
  await page.getByRole("slider").fill(String(chain + 1));
  await expect(page.locator(".steps h2")).toContainText("Step 30");
  await expect(page.locator(".lines .link.denies").first()).toBeAttached();
  const marked = await page
    .locator(".notes :is(.pattern, .removed, .placed)")
    .evaluateAll((notes) =>
      notes.map((note) => ({
        cell: note.closest(".cell")?.ariaLabel?.split(",")[0] ?? "",
        digit: Number(note.textContent),
      })),
    );
  expect(named(marked)).toEqual(named([...chains.flat(), ...remove]));
});

test("a bad paste is refused with its cause, and the grid stays @phone", async ({
  visitor,
  page,
}) => {
  await visitor.open(`#/solve?puzzle=${EASY}`);
  await expect(visitor.status).toContainText("Rating");
  await paste(visitor, EASY.slice(1));
  await expect(visitor.status).toContainText(/cannot be read.*80/);
  await expect(visitor.status).not.toContainText(/one solution|Rating/);
  await paste(visitor, "<img src=x onerror=alert(1)>");
  await expect(visitor.status).not.toContainText("80");
  await expect(visitor.status).toContainText("cannot be read");
  await expect(page.locator("img")).toHaveCount(0);
  await visitor.expectCell("A1", "5, given");
  await visitor.press("Solution");
  await expect(visitor.status).toContainText(/one solution.*Rating/s);
});

test("a dropped file offers each of its puzzles, also after Back @phone", async ({
  visitor,
  page,
}) => {
  await visitor.open("#/solve");
  await visitor.expectCell("A1", "empty");
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "bank.csv.gz"));
      return transfer;
    },
    [...gzipSync(`id,puzzle\n1,${EASY}\n2,${HARD}\n`)],
  );
  await page.getByRole("grid").dispatchEvent("drop", { dataTransfer });
  await visitor.expectCell("A1", "5, given");
  await expect(page.getByLabel("Puzzle, of 2")).toBeInViewport();
  await page.getByLabel("Puzzle, of 2").selectOption({ index: 1 });
  await visitor.expectCell("A1", "8, given");
  await page.getByRole("link", { name: "Play it" }).press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Custom 9×9");
  await page.goBack();
  await expect(page.getByLabel("Puzzle, of 2")).toHaveValue("1");
  await visitor.expectCell("A1", "8, given");
});

test("a setter's link brings its rules @desktop", async ({ visitor, page }) => {
  const thermo = sudoku(["create", "--seed=1", "--size=6", "--variant=thermo", "--format=line"]);
  await visitor.open("#/solve");
  await paste(visitor, sudoku(["convert", "--format=link"], thermo));
  await expect(page.locator(".marks .thermo").first()).toBeAttached();
  await visitor.press("Solution");
  await expect(page.getByRole("grid")).toHaveText(
    sudoku(["solve", "--format=line"], thermo).trim(),
  );
});

test("a rule in words is refused, and a file named .iss is one puzzle", async ({
  visitor,
  page,
}) => {
  await visitor.open("#/solve");
  await paste(visitor, IN_WORDS);
  await expect(page.getByText(/cannot be read.*ruleset/)).toBeVisible();
  const file = { name: "killer.iss", mimeType: "text/plain", buffer: Buffer.from(ISS_FILE) };
  await page.getByLabel("Open a file").setInputFiles(file);
  await expect(visitor.status).toContainText("Exactly one solution");
});
