// What fingers and small screens need.

import type { Locator } from "@playwright/test";

import { EASY } from "../support.ts";
import { expect, test } from "./fixtures.ts";

async function middleOf(part: Locator): Promise<[number, number]> {
  const box = await part.boundingBox();
  if (!box) throw new Error("it is not shown");
  return [box.x + box.width / 2, box.y + box.height / 2];
}

test("no tap falls through to what it uncovers @phone", async ({ visitor, page }) => {
  const touch = await page.context().newCDPSession(page);
  /** Taps twice in one place, 200 ms apart by the events' clock, however long the page takes. */
  const doubleTap = async (part: Locator, between: () => Promise<void>) => {
    const [x, y] = await middleOf(part);
    const start = Date.now() / 1000;
    for (const timestamp of [start, start + 0.2]) {
      const send = (type: "touchStart" | "touchEnd", touchPoints: { x: number; y: number }[]) =>
        touch.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      // Sent apart, the two could make a long press.
      await Promise.all([send("touchStart", [{ x, y }]), send("touchEnd", [])]);
      await between();
    }
    // The test's next tap must not count as a third.
    await page.waitForTimeout(700);
  };
  const button = (name: string) => page.getByRole("button", { name, exact: true });

  await visitor.open("#/new");
  await expect(button("Start")).toBeEnabled();
  await doubleTap(button("Start"), () => expect(button("Hint")).toBeVisible());
  await page.getByRole("gridcell", { name: /empty/ }).first().tap();

  await button("More").tap();
  await page.touchscreen.tap(...(await middleOf(button("1"))));
  await expect(button("Restart")).toBeHidden();
  await button("More").tap();
  await doubleTap(button("Clear colours"), () => expect(button("Restart")).toBeHidden());
  await visitor.press("Reveal solution");
  await doubleTap(button("No"), () => expect(button("No")).toBeHidden());

  // A button that stays takes both taps.
  await button("Centre").tap();
  await doubleTap(button("1"), () => Promise.resolve());
  await button("Check").tap();
  await expect(visitor.status).toContainText("All good so far: 0 right");
  const note = expect.stringMatching(/^note \w+ 1$/);
  expect(await visitor.save()).toMatchObject({ hints: 0, moves: ["clear-colours", note, note] });
});

test("all of a game is in sight, upright and on its side @phone", async ({ visitor, page }) => {
  const cages = ["1C1~R1C2", "2C1~R2C2", "3C1~R3C2"].map((cells) => `.Cage~9~R${cells}`).join("");
  await visitor.play(`.AntiKnight.AntiKing.Diagonal~1${cages}.~R9C9_1`);
  for (const [width, height] of [
    [360, 640],
    [640, 360],
    [740, 300],
    [568, 320],
    [915, 412],
  ] as const) {
    await page.setViewportSize({ width, height });
    await page.locator(".reply").evaluate((reply) => {
      reply.scrollTo(0, reply.scrollHeight);
    });
    await visitor.write("A9", 1);
    await expect(visitor.status).toContainText("Not allowed");
    const parts = [page.getByRole("grid"), page.locator(".controls"), visitor.status];
    for (const part of parts) await expect(part).toBeInViewport({ ratio: 0.999 });
    const { scrollWidth, scrollHeight } = await page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return { scrollWidth, scrollHeight };
    });
    expect([scrollWidth, scrollHeight]).toEqual([width, height]);
  }
  await visitor.play(EASY);
  await visitor.expectAccessible();
});
