// What is remembered from one visit to the next. Each setting is plain text under its own key, so
// none can be damaged, and two tabs cannot undo each other's changes.

import * as storage from "./storage.ts";

const DEFAULTS = {
  player: "",
  warn: "off",
  /** `light`, `dark`, or empty to follow the system. */
  theme: "",
  level: "easy",
  size: "9",
  /** Names, separated by commas. */
  variants: "",
  /** The id of the unfinished game that was last on screen. */
  current: "",
  /** `refused`, once the player has been told that the browser may erase the games. */
  lasting: "",
  /** The fields of the Make page, as JSON. */
  make: "",
};

type Name = keyof typeof DEFAULTS;

export function get(name: Name): string {
  return storage.get(`settings/${name}`) ?? DEFAULTS[name];
}

export function set(name: Name, value: string) {
  if (value !== get(name)) storage.set(`settings/${name}`, value);
}

/** The name on the games of a player who has given none. */
export const NAMELESS = "Player";

/** The name under which a new game is played. */
export function player(): string {
  return get("player").trim() || NAMELESS;
}
