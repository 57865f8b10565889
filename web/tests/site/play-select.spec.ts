// Several cells at once, corner and centre notes, and colours.

import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";

import { EASY, sudoku } from "../support.ts";
import { type Visitor, expect, test } from "./fixtures.ts";

/** Drags in straight lines through the middles of some cells, with a finger or the mouse. */
async function drag(visitor: Visitor, ...names: string[]) {
  const { page, isPhone } = visitor;
  const touch = await page.context().newCDPSession(page);
  for (const [index, name] of names.entries()) {
    const box = await visitor.cell(name).boundingBox();
    if (!box) throw new Error(`${name} is not shown`);
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const type = index === 0 ? "touchStart" : "touchMove";
    if (isPhone) await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    else await page.mouse.move(x, y);
    if (!isPhone && index === 0) await page.mouse.down();
  }
  if (isPhone) await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  else await page.mouse.up();
}

async function expectSelected({ page }: Visitor, names: string) {
  const labels = () =>
    page
      .getByRole("gridcell", { selected: true })
      .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel?.split(",")[0]).join(" "));
  await expect.poll(labels).toBe(names);
}

test("a drag selects cells for notes and colours, which are undone and saved", async ({
  visitor,
  page,
}) => {
  await visitor.play(EASY);
  await drag(visitor, "C1", "C3", "A1");
  await expectSelected(visitor, "A1 C1 B2 C2 C3");
  for (const name of ["Corner", "4", "Centre", "2", "7", "Colour", "Teal"])
    await visitor.press(name);
  await visitor.expectCell("C2", "empty, notes 2 7, corner notes 4, teal");
  await visitor.expectCell("A1", "5, given, teal");
  await expect(page.getByRole("button", { name: "Teal" })).toHaveAttribute("aria-pressed", "true");
  await visitor.expectAccessible();

  await visitor.press("Select");
  for (const name of ["C2", "I9"]) await visitor.cell(name).click();
  await expectSelected(visitor, "A1 C1 B2 C3 I9");
  await visitor.press("Erase");
  await visitor.expectCell("B2", "empty, notes 2 7, corner notes 4");

  await page.reload();
  await visitor.press("Undo");
  await visitor.expectCell("B2", "empty, notes 2 7, corner notes 4, teal");
  await visitor.press("Clear notes");
  await visitor.expectCell("B2", "empty, teal");
  await visitor.press("Clear colours");
  await visitor.expectCell("B2", "empty");
});

test("keys select and mark, and the terminal keeps it all @desktop", async ({
  visitor,
  page,
}, info) => {
  const keys = async (all: string) => {
    for (const key of all.split(" ")) await page.keyboard.press(key);
  };
  await visitor.play(EASY);
  await visitor.cell("C1").click();
  await keys("Shift+ArrowDown Shift+ArrowLeft");
  await visitor.cell("G1").click({ modifiers: ["Shift"] });
  await keys("Shift+End");
  await expectSelected(visitor, "C1 G1 H1 I1 B2 C2");
  await keys("Shift+Digit4 Control+Digit2 C 1 6 Escape");
  await expectSelected(visitor, "I1");
  await keys("m ArrowDown ArrowDown Enter");
  await expectSelected(visitor, "I1 I3");
  await keys("Space Control+a");
  await expect(page.getByRole("gridcell", { selected: true })).toHaveCount(81);
  await expect(page.getByRole("button", { name: "Number", pressed: true })).toBeVisible();
  await visitor.expectCell("H1", "empty, notes 2, corner notes 4, red and blue");

  const { name, buffer } = await visitor.download("Export game");
  const folder = info.outputPath("games");
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${name}`, buffer);
  sudoku(["play", "--plain"], "continue\nundo\nd1 6\nquit\n", { SUDOKU_HOME: info.outputPath() });
  const played = readFileSync(`${folder}/${readdirSync(folder).join()}`);

  await page.evaluate(() => {
    localStorage.clear();
  });
  await visitor.open("#/games");
  await page.getByLabel("Import").setInputFiles({ name, buffer: played, mimeType: "" });
  await page.getByRole("link", { name: /50 to go/ }).click();
  await visitor.expectCell("H1", "empty, notes 2, corner notes 4, red");
});
