// Saves out to files. A file is the terminal game's; several travel as a ZIP archive.

import { download } from "../ui/files.tsx";
import { NOT_DOWNLOADED } from "../ui/words.ts";
import * as saves from "./saves.ts";

export function exportGame(id: string) {
  download(`${id}.json`, saves.get(id) ?? "", "application/json");
}

/** The archive unpacks into the terminal game's folder. */
export async function exportAll() {
  const files = saves.all().map(({ id, save }) => [`games/${id}.json`, save] as const);
  download("sudoku-games.zip", await zipped(files), "application/zip");
}

/** An archive of texts, each under its name. */
export async function zipped(files: (readonly [name: string, text: string])[]) {
  const encoder = new TextEncoder();
  const entries = files.map(([name, text]) => [name, encoder.encode(text)] as const);
  return (await zip()).zipSync(Object.fromEntries(entries));
}

export function zip() {
  return import("./zip.ts").catch((cause: unknown) => {
    throw new Error(NOT_DOWNLOADED, { cause });
  });
}
