import type { Message } from "../engine/types.ts";

export const NOT_DOWNLOADED =
  "A part of the site could not be downloaded. Check your connection, and try again.";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `easy 9x9` as a heading: `Easy 9×9`. */
export function heading(kind: string): string {
  return capitalised(kind).replace(/(?<=\d)x(?=\d)/, "×");
}

export function figure(number: number): string {
  return number.toLocaleString("en");
}

/** `1 puzzle`, `2,000 puzzles`. */
export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function causeOf(error: unknown): string {
  // A browser's own words for a file that was moved, or is a folder, help nobody.
  if (error instanceof DOMException && /^Not(Readable|Found)Error$/.test(error.name)) {
    return "the file could not be opened";
  }
  return error instanceof Error ? error.message : String(error);
}

export function sentence(text: string): string {
  return capitalised(text).replace(/(?<![.!?])$/, ".");
}

/** Bad news, as a sentence. */
export function complaint(error: unknown): Message {
  return { tone: "bad", text: sentence(causeOf(error)) };
}
