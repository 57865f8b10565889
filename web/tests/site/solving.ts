// What the tests of the Solve page share.

import type { Visitor } from "./fixtures.ts";

export async function paste(visitor: Visitor, text: string) {
  await visitor.page.getByLabel("A puzzle in any format").fill(text);
  await visitor.press("Read it");
}

export async function openInSolve(visitor: Visitor, puzzle: string) {
  await visitor.open(`#/solve?puzzle=${encodeURIComponent(puzzle)}`);
}
