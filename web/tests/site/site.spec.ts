import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { EASY } from "../support.ts";
import { SITE, expect, test } from "./fixtures.ts";

test("the downloads grow no larger than docs/performance.md says @phone", async ({
  visitor,
  host,
}) => {
  await visitor.open();
  await visitor.expectCell("A1", /^A1/);
  await visitor.page.evaluate(() => document.fonts.ready);
  const gzipped = (files: string[]) =>
    [...new Set(files)].reduce(
      (sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length,
      0,
    );
  const all = readdirSync(SITE, { recursive: true, encoding: "utf8" }).filter((it) =>
    it.includes("."),
  );
  const [first, whole] = [gzipped(host.requests), gzipped(all)];
  console.log(`gzipped bytes: ${first} for the first board, ${whole} for the whole site`);
  expect(first).toBeLessThan(500_000);
  // This only catches growth. The aim, which the site misses, is 1,000,000.
  expect(whole).toBeLessThan(2_400_000);
});

test("a classic game is resumed, hinted and won on the small module alone @desktop", async ({
  visitor,
  page,
  host,
}) => {
  const wantsEngine = () => host.requests.some((file) => file.includes("engine_bg"));
  await visitor.startGame({ size: "6" });
  expect(wantsEngine()).toBe(true);
  host.requests.length = 0;
  await page.goto("about:blank");
  await visitor.open();
  await expect(page.getByRole("gridcell")).toHaveCount(36);
  await visitor.press("Hint");
  await expect(visitor.status).toContainText("Hint: ");
  await visitor.finish();
  await expect(visitor.status).toContainText("Ada");
  expect(host.requests.some((file) => file.includes("classic_bg"))).toBe(true);
  expect(wantsEngine()).toBe(false);
});

test("the last game is resumed if it is a variant @desktop", async ({ visitor, page }) => {
  await visitor.startGame({ variants: ["Killer The numbers"] });
  await page.goto("about:blank");
  await visitor.open();
  await expect(page.getByRole("gridcell")).toHaveCount(16);
  await visitor.finish();
  await expect(visitor.status).toContainText("Well done, Ada!");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit, every page works with the host gone @phone", async ({
    visitor,
    page,
    host,
  }) => {
    await visitor.open();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.close();
    await page.goto("about:blank");
    await visitor.open(`index.html#/play?puzzle=${EASY}`);
    await visitor.write("C1", 4);
    await visitor.expectCell("C1", "4");
    await visitor.open("#/make");
    expect((await visitor.download("PDF book")).name).toMatch(/\.pdf$/);
  });
});

test("back and forward return to the pages and games that were there", async ({
  visitor,
  page,
}) => {
  await visitor.play(EASY);
  await visitor.write("C1", 4);
  await page.getByRole("link", { name: "Help" }).click();
  await expect(page.getByRole("heading", { name: "Number Place" })).toBeVisible();
  await visitor.expectAccessible();
  await page.goBack();
  await visitor.expectCell("C1", "4");
  await visitor.startGame({});
  await page.goBack();
  await expect(page).toHaveTitle("New game · Sudoku");
  await page.goBack();
  await visitor.expectCell("C1", "4");
  await page.goForward();
  await page.goForward();
  await expect(page.getByRole("gridcell")).toHaveCount(16);
});

test("a bad link says what is wrong, and offers a way on @phone", async ({ visitor, page }) => {
  const links = {
    [`#/play?puzzle=${EASY.slice(1)}`]: "80",
    "#/play?puzzle=.Unheard~R1C1": "Unheard",
    [`#/play?box=99x99&puzzle=${EASY}`]: "99",
    "#/play?puzzle=%E0%A4%A<script>alert(1)</script>": "cannot be read",
    [`#/play?puzzle=${EASY.replace("53.", "535")}`]: "has no solution",
    "#/solve?puzzle=": "cannot be read",
  };
  for (const [link, cause] of Object.entries(links)) {
    await visitor.open(link);
    await expect(visitor.status).toContainText(cause);
  }
  await visitor.open("#/constructor");
  await page.getByRole("link", { name: "Play today’s puzzle" }).click();
  await expect(page.getByRole("gridcell")).toHaveCount(81);
});

test("the choice of light or dark is remembered @desktop", async ({ visitor, page }) => {
  await visitor.open("#/help");
  await visitor.press("Switch light and dark");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a part that cannot be downloaded says so in plain words, and comes later @desktop", async ({
  page,
  host,
}) => {
  // This takes no `visitor`, for whom the browser's own report of a failed download is a fault.
  await page.goto(`${host.url}#/new`);
  await page.route(/engine_bg/, (route) => route.abort(), { times: 1 });
  await page.getByRole("button", { name: "Start" }).click();
  await expect(page.getByRole("status")).toContainText("Check your connection");
  await page.route(/engine_bg/, (route) => route.fulfill({ status: 404 }), { times: 1 });
  await Promise.all([page.waitForResponse(/engine_bg/), page.keyboard.press("Enter")]);
  await expect(page.getByRole("status")).toContainText("Check your connection");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("timer")).toBeVisible();

  await page.route(/\.js$/, (route) => route.abort(), { times: 1 });
  await page.getByRole("link", { name: "Help" }).click();
  await expect(page.getByRole("main")).toContainText("Check your connection");
  await page.getByRole("button", { name: "Reload" }).click();
  await expect(page.getByRole("heading", { name: "Number Place" })).toBeVisible();
});
