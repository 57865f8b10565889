import { EASY, SOLVED, sudoku } from "../support.ts";
import { expect, test } from "./fixtures.ts";

test("a phone held either way can play, solve and make @turned", async ({ visitor, page }) => {
  test.slow();
  const expectNoSideScroll = async () => {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect(width).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
  };

  await visitor.play(EASY);
  await visitor.write("C1", 4);
  await visitor.expectCell("C1", "4");
  await page.reload();
  await expect(visitor.status).toContainText("Welcome back");
  await visitor.expectCell("C1", "4");
  for (const part of [page.getByRole("grid"), page.locator(".pad")]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }

  await visitor.open(`#/solve?puzzle=${EASY}`);
  await expect(page.getByRole("main")).toContainText("Exactly one solution");
  await visitor.press("Solution");
  await visitor.expectCell("C1", new RegExp(`^C1, ${SOLVED.charAt(2)}`));
  await expectNoSideScroll();

  await page.getByRole("link", { name: "Make" }).click();
  await page.getByLabel("Count").fill("3");
  await page.getByLabel("Seed").fill("7");
  const puzzles = sudoku(["create", "--count=3", "--seed=7"]);
  expect((await visitor.download("Text")).buffer.toString()).toBe(puzzles);
  const { buffer } = await visitor.download("PDF book");
  expect(buffer.toString() === sudoku(["print", "--solutions"], puzzles), "the same PDF").toBe(
    true,
  );
  await expectNoSideScroll();

  await page.getByRole("link", { name: "Games", exact: true }).click();
  await expect(page.getByRole("link", { name: /9×9/ })).toHaveCount(1);
  await expectNoSideScroll();
});
