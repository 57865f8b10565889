import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { EASY, SOLVED, WEB, sudoku } from "../support.ts";
import { Visitor, expect, test } from "./fixtures.ts";

const TERMINAL_SAVE = readFileSync(join(WEB, "../tests/fixtures/play/format-1.json"));

const file = (name: string, buffer: Buffer) => ({ name, buffer, mimeType: "" });

test("a reload keeps the numbers, the notes and what can be redone", async ({ visitor, page }) => {
  await visitor.play(EASY);
  await visitor.write("C1", 4);
  await visitor.press("Fill in notes");
  await visitor.write("D1", 6);
  await visitor.press("Undo");
  await visitor.expectCell("D1", "empty, notes 2 6");
  await page.reload();
  await expect(visitor.status).toContainText("Welcome back");
  await visitor.expectCell("C1", "4");
  await visitor.expectCell("D1", "empty, notes 2 6");
  await visitor.open();
  await visitor.press("Redo");
  await visitor.expectCell("D1", "6");
});

test("two tabs build on each other's moves @desktop", async ({ visitor, context }) => {
  await visitor.play(EASY);
  const other = new Visitor(await context.newPage(), visitor.url, false);
  await other.play(EASY);
  await other.write("C1", 4);
  await visitor.expectCell("C1", "4");
  await visitor.write("D1", 6);
  await other.expectCell("D1", "6");
  await other.write("F1", 8);
  await visitor.expectCell("F1", "8");
  await other.page.close({ runBeforeUnload: true });
  await visitor.page.reload();
  await visitor.expectCell("F1", "8");
  expect((await visitor.save()).moves).toEqual(["write C1 4", "write D1 6", "write F1 8"]);
});

test("two tabs that write at once lose nothing, and a deleted game stays so @desktop", async ({
  visitor,
  context,
}) => {
  await visitor.play(EASY);
  const other = new Visitor(await context.newPage(), visitor.url, false);
  await other.play(EASY);
  const holes = Array.from(EASY).flatMap((given, at) => {
    const name = `${"ABCDEFGHI".charAt(at % 9)}${Math.floor(at / 9) + 1}`;
    return given === "." ? [[name, SOLVED.charAt(at)] as const] : [];
  });
  // Each page types by itself, so that their writes come as close together as they can.
  const type = ({ page }: Visitor, moves: typeof holes) =>
    page.evaluate(async (moves) => {
      for (const [name, key] of moves) {
        const cell = document.querySelector<HTMLElement>(`[aria-label^="${name},"]`);
        cell?.focus();
        await new Promise((wake) => setTimeout(wake, 10));
        cell?.dispatchEvent(
          new KeyboardEvent("keydown", { key, code: `Digit${key}`, bubbles: true }),
        );
      }
    }, moves);
  await Promise.all([type(visitor, holes.slice(0, 24)), type(other, holes.slice(24, 48))]);
  const written = holes.slice(0, 48).map((move) => `write ${move.join(" ")}`);
  await expect.poll(async () => (await visitor.save()).moves.sort()).toEqual(written.sort());

  await other.open("#/games");
  other.page.once("dialog", (dialog) => void dialog.accept());
  await other.page.getByRole("button", { name: /^Delete/ }).click();
  await expect(visitor.status).toContainText("This game has been deleted");
  await expect(other.page.getByRole("main")).toBeFocused();
  await visitor.write("A9", 3);
  await visitor.open("#/games");
  await expect(visitor.page.getByRole("region", { name: "Continue" })).toBeVisible();
  await expect(visitor.page.getByRole("button", { name: /^Delete/ })).toHaveCount(0);
});

test("an import keeps the furthest save of each game, and both ways of a fork @desktop", async ({
  visitor,
  page,
}) => {
  await visitor.play(EASY);
  const playOn = async (name: string, digit: number) => {
    await visitor.write(name, digit);
    await visitor.expectCell(name, String(digit));
    return (await visitor.download("Export game")).buffer;
  };
  const bring = async (buffer: Buffer, reply: string, games: number, name = "game.json") => {
    await visitor.open("#/games");
    await page.getByLabel("Import").setInputFiles(file(name, buffer));
    await expect(visitor.status).toContainText(reply);
    await expect(page.getByRole("button", { name: /^Delete/ })).toHaveCount(games);
  };
  const [early, late] = [await playOn("C1", 4), await playOn("D1", 6)];
  // Leaving the board has saved its clock, so neither file is the stored text.
  await bring(late, "Imported 0 games; 1 already here.", 1);
  page.once("dialog", (dialog) => void dialog.accept());
  await page.getByRole("button", { name: /^Delete/ }).click();
  await expect(visitor.status).toHaveText("The game is deleted.");
  await bring(early, "Imported 1 game.", 1);
  await bring(late, "Imported 0 games; 1 brought up to date.", 1);
  await expect(page.getByRole("link", { name: /49 to go/ })).toBeVisible();
  await bring(early, "Imported 0 games; 1 already here.", 1);
  await bring(
    Buffer.from(late.toString().replace("write D1 6", "write F1 8")),
    "Imported 1 game.",
    2,
  );
  await bring(late, "it is damaged, or no ZIP archive", 2, "games.zip");
});

test("an import is finished though its page is left @desktop", async ({ visitor, page }) => {
  await visitor.open("#/games");
  await page.getByLabel("Import").evaluate((input: HTMLInputElement, save) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([save], "game.json"));
    input.files = transfer.files;
    input.dispatchEvent(new Event("change"));
    location.hash = "#/help";
  }, TERMINAL_SAVE.toString());
  const keys = () => page.evaluate(() => Object.keys(localStorage));
  await expect.poll(keys).toContainEqual(expect.stringContaining("sudoku-dlx/games/"));
});

test("lasting storage is asked for at the first move, and a refusal is told @phone", async ({
  visitor,
  page,
}) => {
  await visitor.play(EASY);
  await page.evaluate(() => {
    navigator.storage.persist = navigator.storage.persisted = () => Promise.resolve(false);
  });
  await visitor.write("C1", 4);
  await expect(page.getByText("This browser may erase your games")).toBeInViewport();
  await page.getByRole("link", { name: "Games", exact: true }).click();
  const notice = page.getByRole("region", { name: "Keeping your games" });
  await visitor.press("Ask it to keep them");
  await expect(notice).toContainText("It has refused");
  await visitor.expectAccessible();
  await page.evaluate(() => {
    navigator.storage.persist = () => Promise.resolve(true);
  });
  await visitor.press("Ask it to keep them");
  await expect(notice).toBeHidden();
});

test("a game goes to the terminal, and one comes from it @desktop", async ({
  visitor,
  page,
}, info) => {
  await visitor.play(EASY);
  await visitor.write("C1", 4);
  await visitor.expectCell("C1", "4");
  const { name, buffer } = await visitor.download("Export game");
  mkdirSync(info.outputPath("games"), { recursive: true });
  writeFileSync(info.outputPath("games", name), buffer);
  const said = sudoku(["play", "--plain"], "continue\nquit\n", { SUDOKU_HOME: info.outputPath() });
  expect(said).toMatch(/Welcome back, Player: .* 50 to go/);

  await visitor.open("#/games");
  await page
    .getByLabel("Import")
    .setInputFiles([
      file("terminal.json", TERMINAL_SAVE),
      file("<b>cut.json", TERMINAL_SAVE.subarray(0, 99)),
    ]);
  await expect(visitor.status).toContainText(
    /Imported 1 game\.“<b>cut.json” is not imported \(damaged/,
  );
  await expect(page.getByRole("button", { name: /^Delete/ })).toHaveCount(2);
});

test("all games travel as one archive @desktop", async ({ visitor, page }) => {
  await visitor.play(EASY);
  await visitor.startGame({});
  await visitor.open("#/games");
  const { name, buffer } = await visitor.download("Export all");
  page.once("dialog", (dialog) => void dialog.accept());
  await page.getByRole("button", { name: /^Delete easy 4x4/ }).click();
  await expect(page.getByRole("link", { name: /Easy 4×4/ })).toHaveCount(0);
  await page.getByLabel("Import").setInputFiles(file(name, buffer));
  await expect(visitor.status).toHaveText("Imported 1 game; 1 already here.");
  await page.getByRole("link", { name: /Easy 4×4/ }).click();
  await expect(page.getByRole("gridcell")).toHaveCount(16);
});

test("damaged and newer saves are reported, and kept as they are @phone", async ({
  visitor,
  page,
}) => {
  await visitor.play(EASY);
  const kept = await page.evaluate(() => {
    const saves = {
      [`sudoku-dlx/games/${history.state as string}`]: '{"format": 99}',
      "sudoku-dlx/games/cut": '{"format": 1, "pla',
    };
    Object.assign(localStorage, saves);
    return saves;
  });
  await page.reload();
  await expect(visitor.status).toContainText("saved by a newer version, in format 99");
  await visitor.write("C1", 4);
  await visitor.expectCell("C1", "4");
  await visitor.open("#/games");
  const list = page.getByRole("region", { name: "Kept, but not used" });
  await expect(list).toContainText("newer version");
  await expect(list).toContainText("Damaged");
  expect(await page.evaluate(() => Object.fromEntries(Object.entries(localStorage)))).toMatchObject(
    kept,
  );
});

const FAILURES = {
  full: () => {
    for (let size = 1 << 23, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  blocked: () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  },
};

for (const [name, fail] of Object.entries(FAILURES)) {
  test(`with storage ${name}, the site warns and plays on @phone`, async ({ visitor, page }) => {
    await page.addInitScript(fail);
    await visitor.play(EASY);
    await visitor.write("C1", 4);
    await expect(page.getByRole("alert")).toContainText("storage is full or blocked");
    await page.getByRole("link", { name: "export it" }).click();
    await page.getByRole("link", { name: /Custom 9×9/ }).click();
    await visitor.expectCell("C1", "4");
  });
}
