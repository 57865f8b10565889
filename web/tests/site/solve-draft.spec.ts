import { EventEmitter, once } from "node:events";

import { EASY, sudoku } from "../support.ts";
import { expect, test } from "./fixtures.ts";
import { openInSolve, paste } from "./solving.ts";

/** The draft of docs/setting.md. */
const ITEMS = [
  ".Shape~6x6",
  ".Cage~4~R1C4~R2C4",
  ".Cage~9~R5C3~R6C3",
  ".Thermo~R1C2~R1C3~R1C4",
  ".Thermo~R6C5~R6C4~R6C3",
  ".Arrow~R3C1~R3C2~R2C2",
  ".Arrow~R4C6~R4C5~R5C5",
];

test("a draft is written, counted, broken, mended and finished", async ({ visitor, page }) => {
  const rules = page.getByLabel("Rules as text");
  await visitor.open("#/solve");
  await rules.fill(ITEMS.join("\n"));
  await visitor.press("Apply the rules");
  await expect(visitor.status).toContainText(/Several solutions: 9\..*differ in 30 marked/s);
  const { candidates } = JSON.parse(sudoku(["inspect", "--format=jsonl"], ITEMS.join(""))) as {
    candidates: number[][];
  };
  const shown = await page.getByRole("gridcell").allTextContents();
  expect(shown.map((text) => text.trim().split(" ").map(Number))).toEqual(candidates);
  await visitor.cell("F3").click();
  await expect(visitor.status).toContainText("F3 is 1 in 2, 3 in 6 and 6 in 1");
  await visitor.expectCell("F3", /circled 6/);
  await visitor.expectAccessible();

  await visitor.write("A3", 4);
  await expect(visitor.status).toContainText(/No solution.*4 in A3, the cage at D1, the therm/s);
  await visitor.expectCell("D2", /part of the clash/);
  await expect(visitor.cell("C6")).not.toHaveAttribute("data-highlight", "clash");
  await visitor.press("Undo");

  await visitor.press("Finish");
  const offer = page.getByRole("region", { name: "Finish" }).getByRole("paragraph");
  await expect(offer).toContainText("With 1 more given");
  const first = await offer.innerText();
  await visitor.press("Find others");
  await expect(offer).not.toHaveText(first);
  await visitor.press("Add the givens");
  await expect(visitor.status).toContainText("Exactly one solution");
  await expect(page.locator(".digit.given")).toHaveCount(1);

  // New rules keep the givens, and refused ones change nothing.
  await rules.fill([...ITEMS, ".AntiKing"].join("\n"));
  await visitor.press("Apply the rules");
  await expect(page.getByRole("list", { name: "Rules" })).toContainText("king");
  await expect(page.locator(".digit:not(.placed)")).toHaveCount(1);
  for (const [text, cause] of [
    [".Shape~6x6\n.Thermo~R1C1~R1C7", /line 2.*R1C7/i],
    ["AntiKnight\n.AntiKing", /AntiKnight.*dot/],
  ] as const) {
    await rules.fill(text);
    await visitor.press("Apply the rules");
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await visitor.press("Undo");
  await expect(rules).toHaveValue(ITEMS.join("\n") + "\n");
});

test("a digit is held to an odd cell and to pencil marks @desktop", async ({ visitor, page }) => {
  await openInSolve(visitor, ".Shape~4x4.~R1C1_1_3~R2C2_2_4");
  await expect(page.locator(".marks .parity")).toHaveCount(2);
  await visitor.write("A1", 2);
  await expect(visitor.status).toContainText(/A clash.*A1/);
  await page.reload();
  await visitor.expectCell("A1", /2, wrong/);
  await expect(page.locator(".marks .parity")).toHaveCount(2);

  const marked = ".Shape~4x4.~R1C1_1_2~R1C2_4~R2C3_4~R3C2_2~R3C3_3";
  await paste(visitor, marked);
  await visitor.expectCell("A1", /may only be 1 or 2/);
  await visitor.write("A1", 3);
  await expect(visitor.status).toContainText("3 in A1, where it is no candidate");
  await expect(visitor.cell("A1").locator(".allowed")).toHaveAttribute("data-text", "12");

  await visitor.play(marked);
  await expect(visitor.cell("A1")).toHaveText("1 2");
  await expect(page.getByRole("list", { name: "Rules" })).toContainText("small bold digits");
});

test("no slip loses a given @phone", async ({ visitor, page }) => {
  const grid = page.getByRole("grid");
  const pad = (name: string) => page.locator(".pad").getByRole("button", { name }).tap();
  const givens = EASY.replaceAll(".", "");
  await openInSolve(visitor, EASY);
  await visitor.press("Step by step");
  await expect(page.locator(".steps h2")).toContainText("Step 1 of");
  await page.getByRole("button", { name: "Step back" }).tap({ force: true });
  await expect(page.locator(".steps h2")).toContainText("Step 1 of");
  await visitor.press("Edit");

  // With no cell chosen, the pad starts at the first hole.
  await pad("4");
  await visitor.expectCell("C1", "4, given");
  await visitor.write("D1", 2);
  await pad("Erase");
  await visitor.expectCell("D1", "empty");
  await visitor.expectCell("E1", "7, given");

  await visitor.press("Empty grid");
  await expect(grid).toHaveText("");
  await expect(visitor.cell("A1")).toHaveAttribute("aria-selected", "true");
  for (let edit = 0; edit < 4; edit++) await visitor.press("Undo");
  await expect(grid).toHaveText(givens);
  await visitor.press("Redo");
  await visitor.expectCell("C1", "4, given");
});

test("the keys skip, take back and undo, even after a broken link @desktop", async ({
  visitor,
  page,
}) => {
  await openInSolve(visitor, EASY.slice(1));
  await expect(visitor.status).toContainText("cannot be read");
  await visitor.expectCell("A1", "empty");
  await page.keyboard.type("1 2");
  await visitor.expectCell("C1", "2, given");
  await visitor.write("B1", 3);
  await page.keyboard.press("Backspace");
  await visitor.expectCell("B1", /empty/);
  await visitor.expectCell("C1", "2, given");
  await page.keyboard.press("Control+z");
  await visitor.expectCell("B1", "3, given");
});

test("a 12 on an empty 16x16 is there at its own address @desktop", async ({ visitor, page }) => {
  await page.clock.install();
  await openInSolve(visitor, ".Shape~16x16");
  await visitor.expectCell("P16", "empty");
  await visitor.inNoTime(() => visitor.write("A1", 12));
  await visitor.expectCell("A1", "12, given");
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await visitor.expectCell("A1", "12, given");
});

test("cancelled work is resumed @desktop", async ({ visitor, context }) => {
  const gate = new EventEmitter();
  const released = once(gate, "open");
  await visitor.open("#/solve");
  await visitor.expectCell("A1", "empty");
  // The worker that searches starts only now, so this holds it up.
  await context.route("**/worker*.js", async (route) => {
    await released;
    await route.continue().catch(() => undefined);
  });
  await paste(visitor, EASY);
  await visitor.expectCell("A1", "5, given");
  await visitor.press("Cancel");
  gate.emit("open");
  await visitor.press("Resume");
  await expect(visitor.status).toContainText(/one solution.*Rating/s);
});
