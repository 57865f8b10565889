import { SAMURAI } from "../support.ts";
import { expect, test } from "./fixtures.ts";

test("a samurai is played, and is there again after a reload", async ({ visitor, page }) => {
  await visitor.play(SAMURAI);
  await expect(page.locator(".cell")).toHaveCount(369);
  await visitor.expectCell("J1", "outside the grids");
  await visitor.write("B3", 9);
  await visitor.expectCell("B3", "9");
  await visitor.write("N8", 2);
  await expect(visitor.status).toContainText("row 8 of the centre grid");
  await page.reload();
  await visitor.expectCell("B3", "9");
  expect((await visitor.save()).format).toBe(3);
  await visitor.expectAccessible();
});

test("the cursor jumps over the gaps @desktop", async ({ visitor, page }) => {
  await visitor.play(SAMURAI);
  await visitor.cell("I1").focus();
  await page.keyboard.press("ArrowRight");
  await expect(visitor.cell("M1")).toBeFocused();
  await visitor.cell("K11").focus();
  await page.keyboard.press("Home");
  await expect(visitor.cell("G11")).toBeFocused();
});

test("a pasted samurai is solved", async ({ visitor, page }) => {
  await visitor.open("#/solve");
  await visitor.expectCell("A1", "empty");
  const rows = SAMURAI.replaceAll("-", " ").replace(/.{21}/g, "$&\n");
  await page.getByLabel("A puzzle in any format").fill(rows);
  await visitor.press("Read it");
  await expect(visitor.status).toContainText("Exactly one solution");
  await visitor.press("Solution");
  await visitor.expectCell("U21", "9");
});

test("a new samurai is made", async ({ visitor, page }) => {
  await visitor.startGame({ size: "9", level: "Hard", variants: ["Samurai"] });
  await expect(page.getByRole("heading", { name: "Hard samurai" })).toBeVisible();
  await expect(page.locator(".cell")).toHaveCount(369);
});
