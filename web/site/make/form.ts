// What the Make page's fields hold. It outlives the page, and the visit.

import { signal } from "@preact/signals";

import type { BookOptions } from "../engine/types.ts";
import * as settings from "../store/settings.ts";

const CHAPTER = { title: "", count: "12", level: "any", size: "9", variants: "" };

const RUN = { symmetry: "none", seed: "" };

const BOOK: BookOptions = {
  title: "",
  paper: "a4",
  per_page: "",
  solutions: true,
  solutions_per_page: "",
  large_print: false,
  sorted: false,
  bookmarks: false,
  first_number: "",
  margin: "",
  gutter: "",
  front: "",
  back: "",
};

/** `key` tells a chapter from the others as they move. */
export type Chapter = typeof CHAPTER & { key: number };

export interface Form {
  chapters: Chapter[];
  run: typeof RUN;
  book: BookOptions;
}

let keys = 0;

export const form = signal(formOf(stored()));

export function edit(changes: Partial<Form>) {
  form.value = { ...form.value, ...changes };
  settings.set("make", JSON.stringify(form.value));
}

export function clear() {
  edit(formOf(null));
}

/** A new chapter, with whichever fields `like` has. */
export function chapterLike(like: unknown): Chapter {
  return { ...filled(CHAPTER, like), key: keys++ };
}

function stored(): unknown {
  try {
    return JSON.parse(settings.get("make"));
  } catch {
    return null;
  }
}

/** Another version may have stored other fields, so each is taken on its own. */
function formOf(given: unknown): Form {
  const { chapters, run, book } = Object(given) as Record<string, unknown>;
  const list: unknown[] = Array.isArray(chapters) && chapters.length > 0 ? chapters : [null];
  return { chapters: list.map(chapterLike), run: filled(RUN, run), book: filled(BOOK, book) };
}

function filled<Fields extends object>(defaults: Fields, given: unknown): Fields {
  const values = Object(given) as Record<string, unknown>;
  const fits = Object.entries(defaults).filter(([name, it]) => typeof values[name] === typeof it);
  return { ...defaults, ...Object.fromEntries(fits.map(([name]) => [name, values[name]])) };
}
