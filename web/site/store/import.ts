// Saves in from files: the terminal game's, or ZIP archives of them.

import { engine } from "../engine/client.ts";
import type { Message } from "../engine/types.ts";
import { causeOf, complaint, counted } from "../ui/words.ts";
import * as saves from "./saves.ts";
import { zip } from "./transfer.ts";

/** As much as the terminal game reads. */
const MOST_BYTES = 64 << 20;

interface Unpacked {
  name: string;
  save: string;
}

/** Adds new games, brings known ones up to date, and reports each file that is not a game. */
export async function importFiles(files: File[]): Promise<Message[]> {
  const complaints: Message[] = [];
  const refuse = (name: string, cause: unknown) => {
    complaints.push(complaint(`“${name}” is not imported (${causeOf(cause)})`));
    return [];
  };
  const unpacked = files.map((file) => unpack(file).catch(refuse.bind(null, file.name)));
  const incoming = (await Promise.all(unpacked)).flat();
  const here = saves.all();
  const texts = (games: { save: string }[]) => games.map(({ save }) => save);
  const arrivals = await engine.arrivals(texts(here), texts(incoming));

  const counts = { new: 0, known: 0, advances: 0, refused: 0 };
  for (const [at, { name, save }] of incoming.entries()) {
    const arrival = arrivals[at];
    if (!arrival) continue;
    counts[arrival.fate]++;
    if (arrival.fate === "refused") refuse(name, arrival.cause);
    if (arrival.fate === "new") here.push({ id: await add(name, save), save });
    if (arrival.fate === "advances") {
      const old = here[arrival.place];
      // If another tab has just played on, both games are kept.
      const isReplaced = old && (await saves.replace(old.id, old.save, save));
      here[arrival.place] = { id: isReplaced ? old.id : saves.add(save), save };
    }
  }
  const parts = [
    `Imported ${counted(counts.new, "game")}`,
    counts.advances > 0 && `${counts.advances} brought up to date`,
    counts.known > 0 && `${counts.known} already here`,
  ];
  const tone = counts.new + counts.advances > 0 ? "good" : "neutral";
  return [{ tone, text: `${parts.filter(Boolean).join("; ")}.` }, ...complaints];
}

/** A day's puzzle keeps its id, which holds its date. */
async function add(name: string, save: string): Promise<string> {
  const daily = /daily-\d{4}-\d\d-\d\d/.exec(name)?.[0];
  return daily && (await saves.create(daily, save)) ? daily : saves.add(save);
}

async function unpack(file: File): Promise<Unpacked[]> {
  let room = MOST_BYTES;
  const tooLarge = new Error(`it is over ${MOST_BYTES >> 20} MiB`);
  const take = (bytes: number) => {
    room -= bytes;
    if (room < 0) throw tooLarge;
    return true;
  };
  take(file.size);
  if (!/\.zip$/i.test(file.name)) return [{ name: file.name, save: await file.text() }];
  const [{ unzipSync }, bytes] = await Promise.all([zip(), file.arrayBuffer()]);
  const decoder = new TextDecoder();
  try {
    const entries = unzipSync(new Uint8Array(bytes), {
      filter: ({ name, originalSize }) => name.endsWith(".json") && take(originalSize),
    });
    return Object.entries(entries).map(([name, it]) => ({ name, save: decoder.decode(it) }));
  } catch (cause) {
    throw cause === tooLarge ? tooLarge : new Error("it is damaged, or no ZIP archive", { cause });
  }
}
