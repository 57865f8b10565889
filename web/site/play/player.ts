// Whose a game is.

import type { Engine } from "../engine/client.ts";
import type { SavedGame } from "../engine/types.ts";
import * as saves from "../store/saves.ts";
import * as settings from "../store/settings.ts";
import { dateOf } from "./daily.ts";

/** Gives the player a game that has no name on it, or a daily puzzle that nobody has begun. */
export async function claim(engine: Engine, game: SavedGame & { id: string }) {
  const player = settings.player();
  const isFree = game.player === settings.NAMELESS || (!game.begun && dateOf(game.id) !== null);
  if (!isFree || game.player === player) return;
  await saves.change(game.id, async (save) => ({ save: await engine.rename(save, player) }));
}
