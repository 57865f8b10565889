import { EASY, ISS_FILE, SAMURAI } from "../support.ts";
import { Visitor, expect, test } from "./fixtures.ts";

/** What chat programs do to a link: they make typography and markup of it, and trim punctuation. */
const throughChat = (link: string) =>
  link
    .replaceAll("...", "…")
    .replaceAll("--", "—")
    .replace(/([~_*])(.+?)\1/g, "$2")
    .replace(/[^a-z\d]+$/i, "");

const PUZZLES = {
  "a line that ends in holes": EASY.replace(/79$/, ".."),
  "a killer": ISS_FILE.replaceAll("\n", ""),
  "a samurai": SAMURAI,
};

test("a shared link survives a chat program, and has no moves @desktop", async ({
  visitor,
  browser,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const friend = new Visitor(await browser.newPage(), "", false);
  for (const [name, puzzle] of Object.entries(PUZZLES)) {
    // This is the form of link that earlier versions shared.
    await visitor.play(puzzle);
    await visitor.press("Fill in notes");
    await expect(visitor.status).toContainText("Filled in");
    await visitor.press("Share puzzle");
    await expect(visitor.status).toContainText("copied");
    const link = await visitor.page.evaluate(() => navigator.clipboard.readText());
    expect(throughChat(link), name).toBe(link);
    await friend.open(link);
    await expect(friend.page.getByRole("timer")).toBeVisible();
    const { givens, solution } = await visitor.save();
    expect(await friend.save(), name).toMatchObject({ givens, solution, moves: [] });

    // The sender's own link leads back to the game.
    await visitor.page.goto("about:blank");
    await visitor.page.goto(link);
    await expect(visitor.status).toContainText("Welcome back");

    if (name !== "a killer") continue;
    await friend.open(link.slice(0, link.lastIndexOf("%2ECage")));
    await expect(friend.page.getByRole("heading", { name: /cut short/ })).toBeVisible();
  }
  await friend.page.close();
});
