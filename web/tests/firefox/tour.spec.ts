// A short run in a stock Firefox. Puppeteer drives it, as Playwright needs a build of its own or a
// newer release than Debian has.

import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { expect, test } from "@playwright/test";
import puppeteer, { type Page } from "puppeteer-core";

import { EASY, WEB, serve, sudoku } from "../support.ts";

/** Puppeteer turns off updates and telemetry. These stop the rest of Firefox's own traffic. */
const QUIET = {
  "browser.region.update.enabled": false,
  "dom.push.connection.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
};

const cell = (name: string) => `[role=gridcell][aria-label^="${name},"]`;

function expectText(page: Page, text: string) {
  return expect.poll(() => page.evaluate(() => document.body.innerText)).toContain(text);
}

function expectDigit(page: Page, name: string, digit: string) {
  return page.waitForSelector(`[role=gridcell][aria-label^="${name}, ${digit}"]`);
}

async function write(page: Page, name: string, digit: string) {
  await page.bringToFront();
  await page.locator(cell(name)).click();
  await page.keyboard.type(digit);
}

const press = (page: Page, name: string) => page.locator(`button::-p-text(${name})`).click();

test("Firefox plays, reloads, solves and makes", async () => {
  test.slow();
  const downloads = test.info().outputPath();
  const host = await serve(join(WEB, "dist/site"));
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    timeout: 120_000,
    defaultViewport: { width: 1280, height: 800 },
    extraPrefsFirefox: {
      ...QUIET,
      "browser.download.dir": downloads,
      "browser.download.folderList": 2,
      "pdfjs.disabled": true,
    },
  });
  const saved = (name: string) => () => readFile(join(downloads, name), "utf8").catch(() => "");
  try {
    const [page, other] = [await browser.newPage(), await browser.newPage()];
    const faults: unknown[] = [];
    page.on("pageerror", (error) => faults.push(error));

    await page.goto(`${host.url}#/play?puzzle=${EASY}`);
    await write(page, "C1", "4");
    await expectDigit(page, "C1", "4");
    await other.goto(page.url());
    await write(other, "D1", "6");
    await expectDigit(other, "D1", "6");
    await other.close();
    await page.bringToFront();
    await page.reload();
    await expectText(page, "Welcome back");
    await expectDigit(page, "C1", "4");
    await expectDigit(page, "D1", "6");

    await page.goto(`${host.url}#/solve?puzzle=${EASY}`);
    await expectText(page, "Exactly one solution");
    await press(page, "Solution");
    await expectDigit(page, "F1", "8");

    await page.locator("a::-p-text(Make)").click();
    await page.locator("::-p-xpath(//label[contains(., 'Seed')]/input)").fill("7");
    const puzzles = sudoku(["create", "--count=12", "--seed=7"]);
    await press(page, "Text");
    await expect.poll(saved("sudoku-7.txt")).toBe(puzzles);
    await press(page, "PDF book");
    const book = sudoku(["print", "--solutions"], puzzles);
    await expect.poll(async () => (await saved("sudoku-7.pdf")()) === book).toBe(true);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
    host.close();
  }
});
