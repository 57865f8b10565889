// What the tests of the Solve page share.

import type { Visitor } from "./fixtures.ts";

/** It presses the button by a key, as findings that arrive meanwhile move it from under a click. */
export async function paste(visitor: Visitor, text: string) {
  await visitor.page.getByLabel("A puzzle in any format").fill(text);
  await visitor.page.getByRole("button", { name: "Read it" }).press("Enter");
}

export async function openInSolve(visitor: Visitor, puzzle: string) {
  await visitor.open(`#/solve?puzzle=${encodeURIComponent(puzzle)}`);
}
