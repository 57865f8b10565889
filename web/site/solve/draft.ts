// The puzzle on the Solve page, with every version of it that can be gone back to.

import { computed, signal } from "@preact/signals";

import type { Reading, Sheet } from "../engine/types.ts";

export interface Version {
  sheet: Sheet;
  /** The file or the paste that it is from, and its place there. */
  source?: { reading: Reading; index: number } | undefined;
  /** The cell that was written to make it, if that is all that changed. */
  written?: number | undefined;
}

class Draft {
  readonly #history = signal<{ done: Version[]; undone: Version[] }>({ done: [], undone: [] });
  readonly current = computed(() => this.#history.value.done.at(-1));
  readonly canUndo = computed(() => this.#history.value.done.length > 1);
  readonly canRedo = computed(() => this.#history.value.undone.length > 0);

  /** Takes `version`, unless another has come first. */
  begin(version: Version) {
    if (!this.current.value) this.change(version);
  }

  change(version: Version) {
    const { done } = this.#history.value;
    const isSame = JSON.stringify(done.at(-1)?.sheet) === JSON.stringify(version.sheet);
    if (isSame && (!version.source || version.source === done.at(-1)?.source)) return;
    this.#history.value = { done: [...done, version], undone: [] };
  }

  /** Changes the puzzle, which stays the one that was chosen from its source. */
  edit(change: Partial<Sheet>, written?: number) {
    const current = this.current.value;
    if (!current) return;
    this.change({ sheet: { ...current.sheet, ...change }, source: current.source, written });
  }

  /** Puts a number in a cell, or erases it for 0. */
  write(at: number, number: number) {
    const digits = this.current.value?.sheet.digits;
    if (digits) this.edit({ digits: digits.with(at, number) }, at);
  }

  /** Returns the version that is taken back. */
  undo() {
    const { done, undone } = this.#history.value;
    const last = this.canUndo.value ? done.at(-1) : undefined;
    if (last) this.#history.value = { done: done.slice(0, -1), undone: [...undone, last] };
    return last;
  }

  redo() {
    const { done, undone } = this.#history.value;
    const next = undone.at(-1);
    if (next) this.#history.value = { done: [...done, next], undone: undone.slice(0, -1) };
    return next;
  }
}

/** It outlives the page, so that Back and the masthead find it as it was left. */
export const draft = new Draft();
