import { EventEmitter, once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";

import { unzipSync } from "fflate";

import { EASY, sudoku } from "../support.ts";
import { expect, test } from "./fixtures.ts";

test("the downloads are the command's, byte for byte", async ({ visitor, page }) => {
  await visitor.open("#/make");
  await page.getByLabel("Count").fill("5");
  await page.getByLabel("Level").selectOption("medium");
  await page.getByLabel("Symmetry").selectOption("flip");
  await page.getByLabel("Seed").fill("7");
  await page.getByLabel("Title").fill("Tom & <Jérôme>");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("grid")).toBeInViewport({ ratio: 0.99 });
  const create = ["create", "--count=5", "--difficulty=medium", "--symmetry=flip", "--seed=7"];
  const text = sudoku(create);
  expect((await visitor.download("Text")).buffer.toString()).toBe(text);
  expect((await visitor.download("CSV")).buffer.toString()).toBe(
    sudoku([...create, "--format=csv"]),
  );
  const book = sudoku(["print", "--title=Tom & <Jérôme>", "--solutions"], text);
  expect((await visitor.download("PDF book")).buffer.toString() === book, "the same PDF").toBe(
    true,
  );
  await visitor.expectAccessible();
});

test("the buttons are off until the form has its menus @desktop", async ({ visitor, page }) => {
  const gate = new EventEmitter();
  const released = once(gate, "open");
  await page.route(/classic_bg.*\.wasm$/, async (route) => {
    await released;
    await route.continue();
  });
  await visitor.open("#/make");
  await expect(page.getByRole("button", { name: "Preview" })).toBeDisabled();
  gate.emit("open");
  await visitor.press("Preview");
  await expect(visitor.status).toContainText("Made 12 puzzles");
});

const CHAPTERS = [
  { heading: "Easy 6×6", kind: "", size: "6", level: "easy", count: 3 },
  { heading: "Five grids", kind: "samurai", size: "9", level: "easy", count: 1 },
  { heading: "Calcudoku 5×5", kind: "calcudoku", size: "5", level: "any", count: 2 },
  { heading: "Medium Futoshiki 4×4", kind: "futoshiki", size: "4", level: "medium", count: 2 },
];

const FRONT = "# Winter\n\nby *Ada*\n\n---\n\n© Ada\n";

test("a book of chapters is the command's, and its form outlives a reload @desktop", async ({
  visitor,
  page,
}, info) => {
  await visitor.open("#/make");
  for (let added = 1; added < CHAPTERS.length; added++) await visitor.press("Add a chapter");
  mkdirSync(info.outputPath(), { recursive: true });
  const [files, texts]: [string[], string[]] = [[], []];
  let start = 0;
  for (const [at, { heading, kind, size, level, count }] of CHAPTERS.entries()) {
    const chapter = page.getByRole("group", { name: `Chapter ${at + 1}` });
    await chapter.getByLabel("Kind").selectOption(kind);
    await visitor.chooseSize(size, chapter);
    await chapter.getByLabel("Level").selectOption(level);
    await chapter.getByLabel("Count").fill(String(count));
    if (kind === "samurai") await chapter.getByLabel("Heading").fill(heading);
    const options = [`--size=${size}`, `--count=${count}`, `--start=${start}`, "--seed=3"];
    if (kind) options.push(`--variant=${kind}`);
    if (level !== "any") options.push(`--difficulty=${level}`);
    const [file, text] = [info.outputPath(`${heading}.txt`), sudoku(["create", ...options])];
    writeFileSync(file, text);
    files.push(file);
    texts.push(text);
    start += count;
  }
  await page.getByLabel("Seed").fill("3");
  await page.getByLabel("Paper").selectOption("other");
  await page.getByLabel("Trim size").fill("8.25x11in");
  await page.getByLabel("Easiest first").check();
  await page.getByText("Front and back matter").click();
  await page.getByLabel("Front matter").fill(FRONT);
  await page.reload();

  writeFileSync(info.outputPath("front.md"), FRONT);
  const options = ["--chapters=file", "--paper=8.25x11in", "--sort=rating", "--solutions"];
  const book = sudoku(["print", ...files, ...options, "--front", info.outputPath("front.md")]);
  expect((await visitor.download("PDF book")).buffer.toString() === book, "the same PDF").toBe(
    true,
  );
  const archive = unzipSync((await visitor.download("Text")).buffer);
  expect(Object.values(archive).map((bytes) => Buffer.from(bytes).toString())).toEqual(texts);
  await visitor.expectAccessible();

  await visitor.press("Remove chapter 2");
  await visitor.press("Move chapter 3 up");
  await expect(page.getByLabel("Heading").nth(1)).toHaveAttribute("placeholder", /Futoshiki/);
  await page.getByLabel("Large print").check();
  const large = await visitor.download("PDF book");
  expect(large.buffer.toString()).toMatch(/^%PDF[^]*%%EOF\s*$/);
  await expect(visitor.status).toContainText("Saved 7 puzzles");
});

test("what cannot be made or printed is refused, with its place @desktop", async ({
  visitor,
  page,
}) => {
  await visitor.open("#/make");
  const expectRefusal = async (cause: string | RegExp) => {
    await visitor.press("PDF book");
    await expect(visitor.status).toContainText(cause);
  };
  // These would take hours, so each refusal comes before any puzzle is made.
  await page.getByLabel("Count").fill("4000");
  await visitor.chooseSize("25");
  await page.getByLabel("Title").fill("数独");
  await expectRefusal("the font lacks '数'");
  await page.getByLabel("Title").fill("");
  await page.getByText("Front and back matter").click();
  await page.getByLabel("Back matter").fill("# End\n\n![](snow.png)");
  await expectRefusal("Back matter: line 3");
  await page.getByLabel("Back matter").fill("");
  await visitor.press("Add a chapter");
  await page.getByLabel("Kind").last().selectOption("samurai");
  await expectRefusal(/^Chapter 2: .*samurai/);

  page.once("dialog", (dialog) => void dialog.accept());
  await visitor.press("Clear form");
  await page.getByLabel("Paper").selectOption("6x9in");
  await page.getByLabel("Large print").check();
  await page.getByText("Layout").click();
  await page.getByLabel("Puzzles on a page").selectOption("6");
  await expectRefusal(/type of 16 points; put fewer on a page/);
  await page.getByLabel("Puzzles on a page").selectOption("2");
  await page.getByLabel("Count").fill("2");
  await expectRefusal("KDP takes 24 to 828");
});

test("one draw fills one file of each format, and Enter keeps it @desktop", async ({
  visitor,
  page,
}) => {
  await visitor.open("#/make");
  const text = async () => (await visitor.download("Text")).buffer.toString();
  await visitor.press("Preview");
  await expect(visitor.status).toContainText("Made 12 puzzles");
  const seed = /seed (\d+)/.exec((await visitor.status.textContent()) ?? "")?.[1] ?? "";
  await page.getByLabel("Title").press("Enter");
  await expect(visitor.status).toContainText("Made 12 puzzles");
  const first = await text();
  expect(first).toBe(sudoku(["create", "--count=12", `--seed=${seed}`]));
  expect((await visitor.download("CSV")).name).toBe(`sudoku-${seed}.csv`);
  const second = await text();
  expect(second.split("\n").filter((line) => line && first.includes(line))).toEqual([]);
  expect((await visitor.download("Save that file again")).buffer.toString()).toBe(second);
  // With another level, their seed would keep other puzzles.
  await page.getByLabel("Level").selectOption("easy");
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("other puzzles");
  await expect(page.getByRole("button", { name: "Keep these" })).toBeHidden();
  await page.getByLabel("Level").selectOption("any");
  await visitor.press("Keep these");
  expect(await text()).toBe(second);
});

test("a job runs on while a game is played, and can be cancelled @desktop", async ({
  visitor,
  page,
}) => {
  await visitor.open("#/make");
  await page.getByLabel("Count").fill("10000");
  await visitor.chooseSize("25");
  await visitor.press("Preview");
  await expect(visitor.status).toContainText(/\d+ of 10,000/);
  await visitor.play(EASY);
  await visitor.write("C1", 4);
  await visitor.expectCell("C1", "4");

  await page.getByRole("link", { name: "Make at work" }).click();
  await expect(page.getByLabel("Count")).toHaveValue("10000");
  await expect(visitor.status).toContainText(/\d+ of 10,000/);
  await page.getByLabel("Count").press("Enter");
  await visitor.press("Cancel");
  await expect(visitor.status).toHaveText("Cancelled.");
  await expect(page.getByLabel("Count")).toBeFocused();

  await visitor.chooseSize("4");
  await page.getByLabel("Count").fill("2");
  await visitor.press("Preview");
  await expect(visitor.status).toContainText("Made 2 puzzles");
  expect(await page.getByLabel("Size").getByRole("option").count()).toBeLessThan(10);
});
