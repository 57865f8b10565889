// Makes the puzzles and their files, in a worker of its own, whichever page is on screen.

import { effect, signal } from "@preact/signals";

import { type Engine, Runner } from "../engine/client.ts";
import type { Batch, Message, Order } from "../engine/types.ts";
import { zipped } from "../store/transfer.ts";
import { download } from "../ui/files.tsx";
import { Job } from "../ui/job.ts";
import { randomSeed } from "../ui/menus.tsx";
import { causeOf, counted, sentence } from "../ui/words.ts";
import { isMaking } from "./busy.ts";
import type { Form } from "./form.ts";

export type Format = "txt" | "csv" | "pdf";

export interface Made {
  seed: string;
  orders: Order[];
  /** A book of one chapter need not name it. */
  chapters: (Batch & { title: string })[];
}

export const job = new Job(new Runner());
export const messages = signal<Message[]>([]);
export const made = signal<Made | null>(null);
/** The last download, which a browser may have held back. */
export const file = signal<File | null>(null);

/** The chapters that are finished, by their orders. A changed book makes only the others. */
let batches = new Map<string, Batch>();

/** The seed for a form that has none, what it was saved as, and for which puzzles. */
let drawn = { seed: String(randomSeed()), formats: new Set<Format>(), puzzles: "" };

effect(() => {
  isMaking.value = job.task.value !== null;
});

addEventListener("beforeunload", (event) => {
  if (isMaking.value) event.preventDefault();
});

export function drawAgain() {
  drawn = { seed: String(randomSeed()), formats: new Set(), puzzles: "" };
}

/** Whether `form` still asks for the puzzles that were made. */
export function asksFor(form: Form, { orders }: Made): boolean {
  return JSON.stringify(ordersOf(form, form.run.seed || drawn.seed)) === JSON.stringify(orders);
}

/** Makes the puzzles of `form`, and with a `format` downloads them. */
export function make(form: Form, titles: string[], format: Format | null) {
  // The text, the CSV and the PDF of one draw hold the same puzzles. No other file repeats them.
  const puzzles = JSON.stringify(ordersOf(form, ""));
  const isSpent = puzzles !== drawn.puzzles || (format !== null && drawn.formats.has(format));
  if (!form.run.seed && drawn.formats.size > 0 && isSpent) drawAgain();
  const seed = form.run.seed || drawn.seed;
  const orders = ordersOf(form, seed);

  messages.value = [];
  file.value = null;
  return job.run("Making the puzzles", async (engine) => {
    // A slip in the book's fields should not show only after minutes of work.
    const unfilled = titles.map((title) => ({ title, sheets: [] }));
    if (format === "pdf") await engine.book(unfilled, form.book);
    const chapters = (await makeAll(engine, orders)).map((batch, at) => ({
      ...batch,
      title: titles[at] ?? "",
    }));
    made.value = { seed, orders, chapters };
    const count = orders.reduce((sum, order) => sum + order.count, 0);
    const what = `${counted(count, "puzzle")} from seed ${seed}`;
    if (format === null) {
      messages.value = [{ tone: "good", text: `Made ${what}.` }];
      return;
    }
    const { saved, warnings } = await fileOf(engine, made.value, form, format);
    download(saved.name, saved);
    file.value = saved;
    if (seed === drawn.seed) drawn = { seed, formats: drawn.formats.add(format), puzzles };
    messages.value = [
      { tone: "good", text: `Saved ${what} as ${saved.name}.` },
      ...warnings.map((text): Message => ({ tone: "neutral", text: sentence(text) })),
    ];
  });
}

/** Each chapter goes on in the seed's run where the last stopped, so two of a kind differ. */
function ordersOf({ chapters, run }: Form, seed: string): Order[] {
  let end = 0;
  return chapters.map(({ count, level, size, variants }) => {
    const start = end;
    end += Number(count);
    return { count: Number(count), start, level, size, variants, symmetry: run.symmetry, seed };
  });
}

async function makeAll(engine: Engine, orders: Order[]): Promise<Batch[]> {
  const isAlone = orders.length === 1;
  const blame = (at: number) => (cause: unknown) => {
    throw isAlone ? cause : new Error(`chapter ${at + 1}: ${causeOf(cause)}`, { cause });
  };
  for (const [at, order] of orders.entries()) await engine.checkOrder(order).catch(blame(at));

  const wanted = orders.map((order) => JSON.stringify(order));
  batches = new Map([...batches].filter(([key]) => wanted.includes(key)));
  const all = [];
  for (const [at, order] of orders.entries()) {
    if (!isAlone) job.task.value = `Making chapter ${at + 1} of ${orders.length}`;
    const key = JSON.stringify(order);
    const batch = batches.get(key) ?? (await engine.make(order).catch(blame(at)));
    batches.set(key, batch);
    all.push(batch);
  }
  return all;
}

async function fileOf(engine: Engine, { seed, chapters }: Made, { book }: Form, format: Format) {
  const named = (contents: BlobPart, extension: string, type = "") =>
    new File([contents], `sudoku-${seed}.${extension}`, { type });
  if (format === "pdf") {
    job.task.value = "Laying out the book";
    const filled = chapters.map(({ title, sheets }) => ({ title, sheets }));
    const { pdf, warnings } = await engine.book(filled, book);
    return { saved: named(pdf, format, "application/pdf"), warnings };
  }
  // Kinds differ in their columns, so each chapter has a file.
  const files = chapters.map(({ title, text, csv }, at) => {
    const name = `${String(at + 1).padStart(2, "0")} ${title.replace(/[^\p{L}\p{N}]+/gu, " ")}`;
    return [`${name.slice(0, 60).trim()}.${format}`, format === "csv" ? csv : text] as const;
  });
  const [first] = files;
  if (first && files.length === 1) return { saved: named(first[1], format), warnings: [] };
  return { saved: named(await zipped(files), `${format}.zip`, "application/zip"), warnings: [] };
}
