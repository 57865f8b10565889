// A visitor to the built site. Any error on the console, or a request to another host, fails a test.

import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { type Locator, type Page, test as base, expect } from "@playwright/test";
import axe from "axe-core";

import { WEB, serve } from "../support.ts";

export { expect };

export const SITE = join(WEB, "dist/site");

/** The fields of a save that the tests read. */
export interface Save {
  format: number;
  player: string;
  givens: string[];
  solution: string[];
  moves: string[];
}

export class Visitor {
  readonly page: Page;
  readonly url: string;
  readonly isPhone: boolean;
  readonly status: Locator;

  constructor(page: Page, url: string, isPhone: boolean) {
    this.page = page;
    this.url = url;
    this.isPhone = isPhone;
    this.status = page.getByRole("status");
  }

  /** Goes to an address. The page that was there, even at the same address, is gone after it. */
  async open(address = "") {
    await this.page.evaluate(() => {
      for (const part of document.querySelectorAll("main > *")) part.setAttribute("data-left", "");
    });
    await this.page.goto(this.url + address);
    await expect(this.page.locator("[data-left]")).toHaveCount(0);
  }

  /** Opens a link to `puzzle`, and waits for its board. */
  async play(puzzle: string) {
    await this.open(`#/play?puzzle=${encodeURIComponent(puzzle)}`);
    await expect(this.page.getByRole("timer")).toBeVisible();
  }

  async startGame({ player = "Ada", size = "4", level = "Easy", variants = [] as string[] }) {
    await this.open("#/new");
    await this.page.getByLabel("Your name").fill(player);
    await this.chooseSize(size);
    await this.page.getByRole("radio", { name: new RegExp(`^${level}`) }).check();
    for (const name of variants)
      await this.page.getByRole("checkbox", { name: new RegExp(`^${name}`) }).check();
    await this.press("Start");
    await expect(this.page.getByRole("timer")).toBeVisible();
  }

  async chooseSize(size: string, within: Page | Locator = this.page) {
    const menu = within.getByRole("combobox", { name: "Size" });
    await menu.waitFor();
    const isUsual = (await menu.locator(`option[value="${size}"]`).count()) > 0;
    await menu.selectOption(isUsual ? size : "other");
    if (!isUsual) await within.getByRole("spinbutton", { name: "Rows" }).fill(size);
  }

  cell(name: string) {
    return this.page.locator(`[role=gridcell][aria-label^="${name},"]`);
  }

  async expectCell(name: string, description: string | RegExp) {
    const label = typeof description === "string" ? `${name}, ${description}` : description;
    await expect(this.cell(name)).toHaveAttribute("aria-label", label);
  }

  /** Presses a button, which on a phone may be in the menu. */
  async press(name: string) {
    const button = this.page.getByRole("button", { name, exact: true, includeHidden: true });
    await button.waitFor({ state: "attached" });
    if (await button.isHidden()) await this.page.getByRole("button", { name: "More" }).click();
    // No person is so quick: the site would take it for the second half of a double tap.
    const isNearLastClick = await button.evaluate((it) => {
      const { lastClick } = window as { lastClick?: MouseEvent };
      const { x, y, width, height } = it.getBoundingClientRect();
      if (!lastClick || it.contains(lastClick.target as Node)) return false;
      return Math.hypot(x + width / 2 - lastClick.x, y + height / 2 - lastClick.y) < 40;
    });
    if (isNearLastClick) await this.page.waitForTimeout(550);
    await button.click();
  }

  /** Writes by the pad on a phone, and by the keyboard on a desktop. */
  async write(name: string, number: number | string) {
    if (this.isPhone) {
      await this.cell(name).tap();
      await this.page.locator(".pad").getByText(String(number), { exact: true }).tap();
    } else {
      await this.cell(name).focus();
      await this.page.keyboard.type(String(number));
    }
  }

  /**
   * Does `work` while the page's timers stand still, so that no key comes too late for the one
   * before it. The test must install `page.clock` before it opens the site.
   */
  async inNoTime(work: () => Promise<void>) {
    const { clock } = this.page;
    const now = new Date();
    // A running clock would be past that time before it could pause.
    await clock.setFixedTime(now);
    await clock.pauseAt(now);
    await work();
    await clock.resume();
  }

  /** Goes to another app for a moment. */
  async hideAndShow() {
    await this.page.evaluate(() => {
      for (const value of [true, false]) {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }
    });
  }

  /** The save of the game on screen. */
  async save(): Promise<Save> {
    const text = await this.page.evaluate(() =>
      localStorage.getItem(`sudoku-dlx/games/${history.state as string}`),
    );
    return JSON.parse(text ?? "") as Save;
  }

  /** Fills every hole with its number. */
  async finish() {
    const { givens, solution } = await this.save();
    for (const [row, line] of solution.entries()) {
      for (const [column, number] of line.split(" ").entries()) {
        if (givens[row]?.split(" ")[column] !== "0") continue;
        await this.write(`${String.fromCharCode(65 + column)}${row + 1}`, number);
      }
    }
  }

  /** The file that a press of a button downloads. */
  async download(name: string) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: file.suggestedFilename(), buffer: await readFile(await file.path()) };
  }

  /** Holds the screen to axe's rules in light and dark, and to the width of the window. */
  async expectAccessible() {
    await this.page.evaluate(axe.source);
    for (const colorScheme of ["dark", "light"] as const) {
      await this.page.emulateMedia({ colorScheme });
      const violations = await this.page.evaluate(async (isDark) => {
        const { axe: checker } = window as unknown as { axe: typeof axe };
        const only = isDark ? { runOnly: ["color-contrast"] } : {};
        const { violations } = await checker.run({
          ...only,
          preload: false,
          resultTypes: ["violations"],
        });
        return violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`);
      }, colorScheme === "dark");
      expect(violations).toEqual([]);
    }
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    expect(width).toBe(this.page.viewportSize()?.width);
  }
}

export const test = base.extend<{ visitor: Visitor; host: Awaited<ReturnType<typeof serve>> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async host({}, use) {
    const host = await serve(SITE);
    await use(host);
    host.close();
  },

  async visitor({ page, context, host, isMobile }, use) {
    const faults: string[] = [];
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      if (!request.url().includes(new URL(host.url).origin)) faults.push(request.url());
    });
    // A browser decides for itself whether storage lasts, and the site speaks up if it does not.
    await context.addInitScript(() => {
      addEventListener("click", (lastClick) => Object.assign(window, { lastClick }), true);
      if (isSecureContext)
        navigator.storage.persist = navigator.storage.persisted = () => Promise.resolve(true);
    });
    await use(new Visitor(page, host.url, isMobile));
    expect(faults).toEqual([]);
  },
});
