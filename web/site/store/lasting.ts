// A browser may erase a site's storage to make room, and Safari does after a week without a visit,
// unless it has agreed to keep it.

import type { Message } from "../engine/types.ts";
import * as settings from "./settings.ts";

const REFUSED: Message = {
  tone: "neutral",
  text: "This browser may erase your games if you stay away. Games says how to keep them.",
};

let hasAsked = false;

/** Whether the browser has agreed. Only a secure page can know. */
export async function isLasting(): Promise<boolean> {
  return isSecureContext && navigator.storage.persisted().catch(() => false);
}

/** Asks the browser, which may ask the player. */
export async function ask(): Promise<boolean> {
  return isSecureContext && navigator.storage.persist().catch(() => false);
}

/** Asks once in a visit, for when there is something to lose. The first refusal gives a message. */
export async function askToKeep(): Promise<Message | null> {
  if (hasAsked) return null;
  hasAsked = true;
  if ((await ask()) || settings.get("lasting") === "refused") return null;
  settings.set("lasting", "refused");
  return REFUSED;
}
