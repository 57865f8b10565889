import { signal } from "@preact/signals";

/** Whether puzzles are being made. The masthead shows it, so this loads before the Make page does. */
export const isMaking = signal(false);
