// Today's puzzle, and shared ones.

import { Visitor, expect, test } from "./fixtures.ts";

async function begin(visitor: Visitor) {
  await visitor.press("Fill in notes");
  await expect(visitor.status).toContainText("Filled in");
}

test("today's puzzle turns over at midnight, unless it is under way @phone", async ({
  visitor,
  page,
}) => {
  const headline = page.locator(".headline");
  await page.clock.setFixedTime("2027-03-01T23:59Z");
  await visitor.open();
  await expect(headline).toContainText("Mon 1 Mar");
  await page.clock.setFixedTime("2027-03-02T00:01Z");
  await page.reload();
  await expect(headline).toContainText("Tue 2 Mar");
  await page.clock.setFixedTime("2027-03-03T00:01Z");
  await visitor.hideAndShow();
  await expect(headline).toContainText("Wed 3 Mar");

  await begin(visitor);
  await page.clock.setFixedTime("2027-03-04T00:01Z");
  await page.reload();
  await expect(headline).toContainText("Wed 3 Mar");
  await visitor.press("Today’s puzzle");
  await expect(headline).toContainText("Thu 4 Mar");
});

test("today's puzzle takes a name, and travels with its progress and level @desktop", async ({
  visitor,
  page,
  browser,
}) => {
  await page.clock.setFixedTime("2027-03-01T12:00Z");
  await visitor.open();
  await begin(visitor);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await visitor.press("Share puzzle");
  await expect(visitor.status).toContainText("copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await visitor.open("#/new");
  await page.getByLabel("Your name").fill("Ada");
  await page.getByRole("link", { name: "Today’s puzzle", exact: true }).click();
  await expect(page.locator(".headline bdi")).toHaveText("Ada");
  const { buffer } = await visitor.download("Export game");

  const other = new Visitor(await browser.newPage(), visitor.url, false);
  await other.page.clock.setFixedTime("2027-03-01T13:00Z");
  await other.page.goto(link);
  await expect(other.page.getByRole("heading", { level: 1 })).toHaveText("Easy 9×9");
  await other.open("#/games");
  // The terminal's files are not named by the date.
  await other.page.getByLabel("Import").setInputFiles({ name: "1.json", buffer, mimeType: "" });
  await expect(other.status).toContainText(/Imported|pdated/);
  await other.open("#/daily");
  await expect(other.status).toContainText("Welcome back, Ada");
  await expect(other.page.locator(".headline")).toContainText("Mon 1 Mar");
  await other.page.close();
});
