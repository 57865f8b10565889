// The browser's local storage. What it will not take is kept in memory, and the player is warned.

import { signal } from "@preact/signals";

/** Other pages on the same host share the storage. */
const PREFIX = "sudoku-dlx/";

const unsaved = new Map<string, string>();

/** Whether there is anything that the browser would not store. */
export const storageFails = signal(false);

// What another tab has deleted must not come back once there is room.
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(PREFIX) && newValue === null) unsaved.delete(key.slice(PREFIX.length));
});

export function get(key: string): string | null {
  return unsaved.get(key) ?? attempt(() => localStorage.getItem(PREFIX + key)) ?? null;
}

/** Stores `value`, and tries again whatever was refused before. */
export function set(key: string, value: string) {
  unsaved.set(key, value);
  flush();
}

export function remove(key: string) {
  unsaved.delete(key);
  attempt(() => {
    localStorage.removeItem(PREFIX + key);
  });
  flush();
}

/** The keys that start with `prefix`, without it. */
export function keysUnder(prefix: string): string[] {
  const stored = attempt(() => Object.keys(localStorage)) ?? [];
  const all = new Set([...stored, ...[...unsaved.keys()].map((key) => PREFIX + key)]);
  const start = PREFIX + prefix;
  return [...all].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

/** Calls `listener` when another tab changes a key that starts with `prefix`, until `abort`. */
export function watch(prefix: string, abort: AbortSignal, listener: () => void) {
  const filter = ({ key }: StorageEvent) => {
    if (key?.startsWith(PREFIX + prefix)) listener();
  };
  addEventListener("storage", filter, { signal: abort });
}

function flush() {
  for (const [key, value] of unsaved) {
    attempt(() => {
      localStorage.setItem(PREFIX + key, value);
      unsaved.delete(key);
    });
  }
  storageFails.value = unsaved.size > 0;
}

/** Storage that is full throws on a write. Storage that is blocked throws on any use. */
function attempt<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
