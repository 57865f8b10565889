// Today's puzzle, which changes at midnight UTC for everyone.

import { signal } from "@preact/signals";

import type { Engine } from "../engine/client.ts";
import type { SavedGame } from "../engine/types.ts";
import * as saves from "../store/saves.ts";
import * as settings from "../store/settings.ts";

const DAY_MS = 86_400_000;

const dateNow = () => new Date().toISOString().slice(0, 10);

/** The date, such as `2027-03-01`. */
export const today = signal(dateNow());

export function refreshToday(): string {
  return (today.value = dateNow());
}

// One timer for midnight would be late by as long as the device had slept.
setInterval(refreshToday, 10_000);

/** The date in the id of a game that was begun here as a daily puzzle. */
export function dateOf(id: string): string | null {
  return /^daily-(\d{4}-\d\d-\d\d)$/.exec(id)?.[1] ?? null;
}

export function inWords(date: string): string {
  const format = { weekday: "short", day: "numeric", month: "short", timeZone: "UTC" } as const;
  return new Date(date).toLocaleDateString("en-GB", format);
}

/**
 * The id of the game of a date's puzzle. One with progress comes first, under whatever id it was
 * imported or opened from a link.
 */
export async function dailyGame(engine: Engine, date: string): Promise<string> {
  const id = `daily-${date}`;
  const fresh = await engine.dailyGame(Date.parse(date) / DAY_MS, settings.player());
  const stored = saves.all();
  const [made, ...found] = await engine.surveyClassic([fresh, ...stored.map(({ save }) => save)]);
  const same = stored.flatMap(({ id }, at) => {
    const game = found[at];
    return game && game.text.puzzle === made?.text.puzzle ? { id, ...game } : [];
  });
  const known = furthest(same);
  if (known) return known.id;
  // A save that cannot be read keeps its id.
  if (stored.some((game) => game.id === id)) return saves.add(fresh);
  // If another tab comes first, its game serves as well.
  await saves.create(id, fresh);
  return id;
}

/** Of some games of one puzzle, the latest that has been begun, or else the latest. */
export function furthest<Game extends SavedGame>(games: Game[]): Game | undefined {
  return games.toSorted(
    (a, b) => Number(b.begun) - Number(a.begun) || b.last_played_ms - a.last_played_ms,
  )[0];
}
