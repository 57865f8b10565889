import type { Page } from "@playwright/test";

import { sudoku } from "../support.ts";
import { expect, test } from "./fixtures.ts";
import { openInSolve, paste } from "./solving.ts";

test("a dot has the colour of its name, in light and in dark @desktop", async ({
  visitor,
  page,
}) => {
  await openInSolve(visitor, ".Shape~4x4.BlackDot~R1C1~R1C2.WhiteDot~R4C3~R4C4");
  const dots = page.locator(".marks .sign");
  await expect(dots).toHaveCount(2);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const fills = await dots.evaluateAll((all) =>
      all
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((dot) => getComputedStyle(dot).fill),
    );
    expect(fills).toEqual(["rgb(0, 0, 0)", "rgb(255, 255, 255)"]);
  }
});

test("every kind of created clue is drawn @desktop", async ({ visitor, page }) => {
  const kinds = {
    killer: "cage",
    calcudoku: "cage",
    futoshiki: "squares",
    thermo: "thermo",
    arrow: "arrow",
    "odd-even": "parity",
    ...Object.fromEntries(["kropki", "xv", "greater-than"].map((name) => [name, "sign"])),
    ...Object.fromEntries(["whisper", "renban", "region-sum"].map((name) => [name, "line"])),
    ...Object.fromEntries(["sandwich", "little-killer"].map((name) => [name, "outside"])),
  };
  await visitor.open("#/solve");
  for (const [variant, mark] of Object.entries(kinds)) {
    const options = ["--seed=1", "--size=4", `--variant=${variant}`, "--format=line"];
    const puzzle = sudoku(["create", ...options]).trim();
    await paste(visitor, puzzle);
    await expect.poll(() => decodeURIComponent(page.url())).toContain(puzzle);
    await expect(page.locator(`.marks .${mark}`).first()).toBeAttached();
    await expect(visitor.status).toContainText("Exactly one solution");
  }
});

/** The least size of type among the notes, and whether the ink of any touches another's, or a total. */
function measureNotes(page: Page) {
  return page.evaluate(() => {
    const inkOf = (element: Element, height: number) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      const { left, right, top, bottom } = range.getBoundingClientRect();
      return { left, right, middle: (top + bottom) / 2, height };
    };
    const figure = 0.72;
    const sizeOf = (note: Element) => parseFloat(getComputedStyle(note).fontSize);
    const notes = [...document.querySelectorAll(".notes span")];
    const cell = document.querySelector(".cell")?.clientHeight ?? 0;
    const totals = [...document.querySelectorAll("text.cage")];
    const inks = [
      ...notes.map((note) => inkOf(note, figure * sizeOf(note))),
      ...totals.map((total) => inkOf(total, (figure * sizeOf(total) * cell) / 100)),
    ];
    const touch = inks.some((a, at) =>
      inks.slice(0, at).some((b) => {
        const isBeside = a.left > b.right + 1 || b.left > a.right + 1;
        return !isBeside && Math.abs(a.middle - b.middle) < (a.height + b.height) / 2;
      }),
    );
    return { isLegible: Math.min(...notes.map(sizeOf)) >= 7, touch };
  });
}

test("notes can be read on a 16x16 and in a cage", async ({ visitor, page }) => {
  const sixteen = ".Shape~16x16.~R1C1_1_2_3_4_5_6_7_8_9_10_11_12_13_14_15~R1C2_11_12_13";
  await visitor.play(sixteen);
  // The game starts with each cell's pencil marks as its notes.
  await expect(page.locator(".notes span")).toHaveCount(15 + 3 + 254 * 16);
  expect(await measureNotes(page)).toEqual({ isLegible: true, touch: false });

  await openInSolve(visitor, ".Cage~20~R1C1~R1C2~R2C1~R2C2");
  await visitor.expectCell("A1", /notes 1 2 3/);
  expect(await measureNotes(page)).toEqual({ isLegible: true, touch: false });
});
