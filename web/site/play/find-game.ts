// From an address to the saved game that it shows, which is made if need be.

import type { Engine } from "../engine/client.ts";
import type { Message, PuzzleText } from "../engine/types.ts";
import type { Route } from "../router.ts";
import * as saves from "../store/saves.ts";
import * as settings from "../store/settings.ts";
import { causeOf, complaint } from "../ui/words.ts";
import { dailyGame, dateOf, furthest, refreshToday } from "./daily.ts";
import { claim } from "./player.ts";

/** A saved game that can be read, and what to say before its first move. */
export interface Found {
  id: string;
  /** The date whose puzzle it is, if any. */
  date: string | null;
  messages: Message[];
}

export async function findGame(engine: Engine, route: Route): Promise<Found> {
  const messages: Message[] = [];
  const seen = new Set<string>();
  const read = async (id: string) => {
    const save = saves.get(id);
    const [found] = save === null ? [] : (await engine.survey([save])).games;
    if (found && "Err" in found && !seen.has(id)) {
      messages.push(complaint(`a saved game is kept under Games, but not used (${found.Err})`));
    }
    seen.add(id);
    return found && "Ok" in found ? { id, ...found.Ok } : null;
  };

  const choose = async (): Promise<{ id: string; date?: string }> => {
    const { page, text, game, parameters } = route;
    const current = page === "play" && !text && settings.get("current");
    for (const id of new Set([game, current])) {
      const found = id ? await read(id) : null;
      // A daily puzzle holds its place only while it is under way.
      const givesWay = !text && found && (found.status === "solved" || !found.begun);
      if (found && !(givesWay && (page === "daily" || dateOf(found.id)))) return found;
    }
    if (text) return { id: await gameOfLink(engine, text, parameters.get("level"), messages) };
    const date = refreshToday();
    const own = await read(`daily-${date}`);
    return { id: own?.begun ? own.id : await dailyGame(engine, date), date };
  };

  const { id, date = dateOf(id) } = await choose();
  const game = await read(id);
  if (game) await claim(engine, game);
  return { id, date, messages };
}

/** The id of the unfinished game of a puzzle, or else of a new one, whose warning goes to `messages`. */
async function gameOfLink(
  engine: Engine,
  text: PuzzleText,
  level: string | null,
  messages: Message[],
) {
  const { games } = await saves.survey(engine);
  const begun = furthest(
    games.filter(
      (game) =>
        game.status !== "solved" && game.text.puzzle === text.puzzle && game.text.box === text.box,
    ),
  );
  if (begun) return begun.id;
  const sheet = await readLink(engine, text);
  const { save, message } = await engine.gameOf(sheet, level ?? "", settings.player());
  if (message) messages.push(message);
  return saves.add(save);
}

/** The puzzle in an address. */
export async function readLink(engine: Engine, { puzzle, box }: PuzzleText) {
  const unreadable = (cause: unknown) => {
    throw new Error(`the puzzle in this link cannot be read: ${causeOf(cause)}`);
  };
  const [record] = (await engine.read(puzzle, box).catch(unreadable)).records;
  return record && "Ok" in record ? record.Ok : unreadable(record?.Err);
}
