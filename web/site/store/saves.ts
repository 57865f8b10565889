// Saved games: under each id, the text of a save file of the terminal game.

import type { Engine } from "../engine/client.ts";
import type { SavedGame } from "../engine/types.ts";
import * as storage from "./storage.ts";
import { inTurn } from "./tabs.ts";

const FOLDER = "games/";

export const get = (id: string) => storage.get(FOLDER + id);

/** The save of a game that is being played. */
export function open(id: string): string {
  const save = get(id);
  if (save === null) throw new Error("this game has been deleted");
  return save;
}

/** Takes a game one turn on, and again from the start if another tab came between. */
export async function change<Turn extends { save: string }>(
  id: string,
  take: (save: string) => Promise<Turn>,
): Promise<Turn> {
  for (;;) {
    const before = open(id);
    const turn = await take(before);
    if (await replace(id, before, turn.save)) return turn;
  }
}

/** Stores a game under `id`, unless that is taken. */
export const create = (id: string, save: string) => replace(id, null, save);

/** Stores `after`, unless the game is no longer as it was `before`. */
export function replace(id: string, before: string | null, after: string): Promise<boolean> {
  return inTurn(() => {
    if (get(id) !== before) return false;
    storage.set(FOLDER + id, after);
    return true;
  });
}

export async function remove(id: string) {
  await inTurn(() => {
    storage.remove(FOLDER + id);
    return true;
  });
}

/** Stores a game under a new id, which is made as the terminal game names its files. */
export function add(save: string): string {
  const random = crypto.getRandomValues(new BigUint64Array(1)).join("");
  const id = `${Math.floor(Date.now() / 1000)}-${BigInt(random).toString(16).padStart(16, "0")}`;
  storage.set(FOLDER + id, save);
  return id;
}

/** Calls `listener` when another tab changes a game whose id starts with `id`. */
export function watch(id: string, abort: AbortSignal, listener: () => void) {
  storage.watch(FOLDER + id, abort, listener);
}

export function all(): { id: string; save: string }[] {
  return storage.keysUnder(FOLDER).map((id) => ({ id, save: get(id) ?? "" }));
}

/** Every game, latest first; every save that cannot be read, with the cause; and the best times. */
export async function survey(engine: Engine) {
  const stored = all();
  const { games, standings } = await engine.survey(stored.map(({ save }) => save));
  const readable: (SavedGame & { id: string })[] = [];
  const unreadable: { id: string; cause: string }[] = [];
  for (const [index, { id }] of stored.entries()) {
    const game = games[index];
    if (game && "Ok" in game) readable.push({ id, ...game.Ok });
    else if (game) unreadable.push({ id, cause: game.Err });
  }
  readable.sort((a, b) => b.last_played_ms - a.last_played_ms);
  return { games: readable, unreadable, standings };
}
