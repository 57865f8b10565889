// One tab writes at a time, and sees all that the others wrote before.
//
// A lock is not enough: each tab reads its own copy of the storage, which learns of another's write
// some time later. So writes are numbered, and the writer also announces its number in the name of a
// lock, which every tab sees at once. The next writer waits until its copy has that number.

import * as storage from "./storage.ts";

const WRITING = "sudoku-dlx/writing";
const WRITTEN = "sudoku-dlx/written/";
const REVISION = "revision";

/** Far longer than a write takes to reach another tab. No tab waits longer for another. */
const LONGEST_DELAY_MS = 5000;
const POLL_MS = 5;

const sleep = (ms: number) => new Promise((wake) => setTimeout(wake, ms));
const revision = () => Number(storage.get(REVISION)) || 0;

/** Runs `write`, which says whether it wrote. */
export async function inTurn(write: () => boolean): Promise<boolean> {
  let wrote: boolean | undefined;
  try {
    const signal = AbortSignal.timeout(LONGEST_DELAY_MS);
    await navigator.locks.request(WRITING, { signal }, async () => {
      while ((await announced()) > revision()) await sleep(POLL_MS);
      wrote = write();
      if (wrote && !storage.storageFails.value) await announce(revision() + 1);
    });
  } catch {
    // There are no locks over plain HTTP or with storage blocked, and a frozen tab keeps its own.
  }
  return wrote ?? write();
}

async function announced(): Promise<number> {
  const { held = [] } = await navigator.locks.query();
  return Math.max(0, ...held.map(({ name }) => Number(name?.split(WRITTEN)[1] ?? 0)));
}

function announce(number: number) {
  storage.set(REVISION, String(number));
  return new Promise((granted, refused) => {
    const hold = () => {
      granted(undefined);
      return sleep(LONGEST_DELAY_MS);
    };
    navigator.locks.request(`${WRITTEN}${number}`, { mode: "shared" }, hold).catch(refused);
  });
}
