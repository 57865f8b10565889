import { EASY, SOLVED } from "../support.ts";
import { type Visitor, expect, test } from "./fixtures.ts";

const XY_WING_NEXT =
  "459263..8361785..4827149356....12..7..26.8.43...9....594.....6.7158.643.2.6...5..";

/** Types for all three parts of a hint. A key that waits long behind the search would cancel it. */
async function askForWholeHint({ page, status }: Visitor) {
  await page.keyboard.type("?");
  await expect(status).toContainText("Ask again for where");
  await page.keyboard.type("??");
}

test("the first visit shows today's puzzle, with all of it on the screen", async ({
  visitor,
  page,
}) => {
  await visitor.open();
  await expect(page.getByRole("gridcell")).toHaveCount(81);
  for (const part of [page.getByRole("grid"), page.locator(".pad"), page.locator(".tools")]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  await visitor.expectAccessible();
});

test("the daily puzzle is the same everywhere, and changes each day @desktop", async ({
  browser,
  host,
}) => {
  const daily = async (timezoneId: string, time: string) => {
    const page = await browser.newPage({ timezoneId });
    await page.clock.setFixedTime(time);
    await page.goto(`${host.url}#/daily`);
    await expect(page.getByRole("gridcell")).toHaveCount(81);
    const text = await page.getByRole("gridcell").allTextContents();
    await page.close();
    return text;
  };
  const inAuckland = await daily("Pacific/Auckland", "2027-03-01T20:00Z");
  expect(await daily("America/Los_Angeles", "2027-03-01T01:00Z")).toEqual(inAuckland);
  expect(await daily("Pacific/Auckland", "2027-03-02T20:00Z")).not.toEqual(inAuckland);
});

test("a whole game sets a best time, under a name that stays text", async ({ visitor, page }) => {
  const player = "<img src=x>&amp;";
  await visitor.open("#/new");
  await expect(page.getByRole("radio")).toHaveCount(5);
  await visitor.expectAccessible();
  await visitor.startGame({ player, size: visitor.isPhone ? "4" : "9" });
  await visitor.finish();
  await expect(visitor.status).toContainText(`Well done, ${player}! That is your first easy`);
  // The link may stand where the last number was tapped, and a click would count as a double tap.
  await page.getByRole("link", { name: "Best times" }).press("Enter");
  await expect(page.getByRole("row").last()).toContainText(player);
  await expect(page.locator("img")).toHaveCount(0);
  await visitor.expectAccessible();
});

test("a refused move says why, and points at what is in the way", async ({ visitor }) => {
  await visitor.play(EASY);
  await visitor.write("C1", 5);
  await expect(visitor.status).toHaveText("Not allowed: 5 is already in row 1 and box 1, at A1.");
  await visitor.expectCell("A1", "5, given, in the way");
  await visitor.expectCell("C1", "empty");
  await visitor.write("A1", 4);
  await expect(visitor.status).toContainText("A1 is a given");
});

test("notes, erasing, undo, redo and restart", async ({ visitor }) => {
  await visitor.play(EASY);
  await visitor.press("Centre");
  await visitor.write("C1", 1);
  await visitor.write("C1", 4);
  await visitor.expectCell("C1", "empty, notes 1 4");
  await visitor.press("Number");
  await visitor.write("C2", 2);
  await visitor.write("C2", 4);
  await visitor.expectCell("C1", "empty, notes 1");
  await visitor.press("Undo");
  await visitor.expectCell("C2", "2");
  await visitor.press("Redo");
  await visitor.press("Erase");
  await visitor.expectCell("C2", "empty");
  await visitor.press("Undo");
  await visitor.expectCell("C2", "4");
  await visitor.press("Restart");
  await visitor.expectCell("C2", "empty");
  await visitor.press("Undo");
  await visitor.expectCell("C2", "4");
  await visitor.press("Redo");
  await visitor.press("Fill in notes");
  await visitor.expectCell("C1", "empty, notes 1 2 4");
});

test("a hint comes in three stages, each drawn on the board", async ({ visitor, page }) => {
  await visitor.play(EASY);
  await visitor.press("Hint");
  await expect(visitor.status).toContainText("Ask again for where");
  await expect(page.locator("[data-highlight]")).toHaveCount(0);
  await visitor.press("Hint");
  await expect(page.locator("[data-highlight=area]")).toHaveCount(9);
  await visitor.press("Hint");
  const label = await page.getByRole("gridcell", { name: /must be/ }).getAttribute("aria-label");
  const [, column = "", row, digit = ""] = /^(.)(\d).*(\d)$/.exec(label ?? "") ?? [];
  expect(SOLVED[(Number(row) - 1) * 9 + column.charCodeAt(0) - 65]).toBe(digit);
  await visitor.expectAccessible();
  await visitor.press("Yes");
  await visitor.expectCell(`${column}${row ?? ""}`, digit);
});

test("check goes back to before a mistake, and reveal can be taken back", async ({ visitor }) => {
  await visitor.play(EASY);
  await visitor.write("D1", 6);
  await visitor.write("C1", 1);
  await visitor.press("Check");
  await visitor.expectCell("D1", "6, right");
  await visitor.expectCell("C1", "1, wrong");
  await visitor.press("Yes");
  await visitor.expectCell("C1", "empty");
  await visitor.press("Warn of wrong numbers");
  await visitor.write("C1", 2);
  await expect(visitor.status).toContainText("Careful: 2 in C1 is wrong");
  await visitor.press("Reveal solution");
  await visitor.press("Yes");
  await visitor.expectCell("C1", "4");
  await visitor.press("Yes");
  await visitor.expectCell("C1", "2, wrong");
});

test("a pause hides the numbers, takes no move, and outlasts a reload", async ({
  visitor,
  page,
}) => {
  await visitor.play(EASY);
  await visitor.cell("C1").click();
  await visitor.press("Pause");
  await expect(page.getByRole("gridcell")).toHaveCount(0);
  await page.locator(".pad").getByText("4").click({ force: true });
  await page.locator(".tools").getByText("Hint").dispatchEvent("click");
  await page.keyboard.type("4f");
  await page.reload();
  await expect(visitor.status).toContainText("paused");
  await expect(page.getByRole("gridcell")).toHaveCount(0);
  await visitor.press("Resume");
  await visitor.expectCell("C1", "empty");
  expect(await visitor.save()).toMatchObject({ moves: [], hints: 0 });
});

test("a hint outlasts a hidden tab and a reload, and counts once @phone", async ({
  visitor,
  page,
}) => {
  await visitor.play(EASY);
  await visitor.press("Hint");
  await expect(visitor.status).toContainText("Ask again for where");
  await visitor.press("Hint");
  await expect(visitor.status).toContainText("Look at");
  await visitor.hideAndShow();
  await visitor.press("Hint");
  await expect(page.getByRole("gridcell", { name: /must be/ })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("gridcell", { name: /must be/ })).toBeVisible();
  await visitor.press("Yes");
  await expect(page.locator(".headline")).toContainText("50 to go · 1 hint ·");
});

test("a hint shows its pattern's numbers to a player with no notes @desktop", async ({
  visitor,
  page,
}) => {
  await visitor.play(XY_WING_NEXT);
  for (;;) {
    await askForWholeHint(visitor);
    await expect(visitor.status).toContainText("Put that in the notes?");
    if ((await visitor.status.textContent())?.includes("If B4 is 3")) break;
    await visitor.press("No");
    await expect(visitor.status).toBeEmpty();
  }
  await expect(page.locator(".cell .pattern")).toHaveCount(6);
});

test("the keyboard alone plays, and types numbers of two figures @desktop", async ({
  visitor,
  page,
}) => {
  await page.clock.install();
  await visitor.play(EASY);
  for (const key of ["ArrowRight", "e", "4", "l", "Control+Digit2", "n", "6", "n"]) {
    await page.keyboard.press(key);
  }
  await visitor.expectCell("C1", "4");
  await visitor.expectCell("D1", "empty, notes 2 6");
  await expect(visitor.cell("D1")).toBeFocused();
  await page.keyboard.press("Control+z");
  await visitor.expectCell("D1", "empty, notes 2");
  await askForWholeHint(visitor);
  await expect(visitor.status).toContainText("Write it in?");
  await page.keyboard.type("y");
  await expect(page.locator(".headline")).toContainText("49 to go · 1 hint");

  await visitor.play(`123${".".repeat(141)}`);
  await expect(page.getByRole("gridcell")).toHaveCount(144);
  await visitor.inNoTime(async () => {
    await visitor.write("D1", 12);
    await visitor.write("E2", 1);
    await page.keyboard.press("Enter");
  });
  await visitor.expectCell("D1", "12");
  await visitor.expectCell("E2", "1");
});

test("a killer is played to the end @phone", async ({ visitor, page }) => {
  await visitor.startGame({ size: "4", variants: ["Killer"] });
  await expect(page.locator(".marks .cage").first()).toBeAttached();
  await expect(page.getByRole("list", { name: "Rules" })).toContainText("cage");
  await visitor.expectAccessible();
  await visitor.finish();
  await expect(visitor.status).toContainText(/That is your first .*killer/);
});

test("a calcudoku shows its targets, and is played to the end @phone", async ({
  visitor,
  page,
}) => {
  await visitor.startGame({ size: "3", variants: ["Calcudoku"] });
  await expect(page.locator(".marks text.cage").first()).toContainText(/^\d+/);
  await page.reload();
  await visitor.expectAccessible();
  await visitor.finish();
  await expect(visitor.status).toContainText(/That is your first .*calcudoku/);
});

test("a futoshiki has separate cells, and is played to the end @desktop", async ({
  visitor,
  page,
}) => {
  await visitor.startGame({ size: "5", variants: ["Futoshiki"] });
  await expect(page.locator(".marks .squares")).toBeVisible();
  await expect(page.locator(".lines .wall")).toBeHidden();
  await visitor.finish();
  await expect(visitor.status).toContainText(/That is your first .*futoshiki/);
});

test("a jigsaw with diagonals is played to the end @desktop", async ({ visitor }) => {
  await visitor.startGame({ size: "6", variants: ["Jigsaw", "Diagonal"] });
  await visitor.finish();
  await expect(visitor.status).toContainText("Well done, Ada!");
});

test("a variant's refusal names its rule, and survives a reload @desktop", async ({
  visitor,
  page,
}) => {
  await visitor.play(".Shape~6x6.AntiKnight.~R2C3_1");
  await page.reload();
  await visitor.write("D4", 1);
  await expect(visitor.status).toContainText(/Not allowed.*knight/);
});

test("a puzzle that cannot be had is refused in words @desktop", async ({ visitor, page }) => {
  await visitor.open("#/new");
  await page.getByLabel("Size").selectOption("4");
  await page.getByRole("checkbox", { name: "Non-consecutive" }).check();
  await visitor.press("Start");
  await expect(visitor.status.locator(".bad")).toContainText("non-consecutive");
});
