// The page's side of the worker, which runs all of the WebAssembly, one request at a time.
//
// A request is cancelled by ending the worker. Each carries all that it needs, so the next simply
// starts another.

import { signal } from "@preact/signals";

import classicUrl from "../../generated/classic_bg.wasm?url";
import engineUrl from "../../generated/engine_bg.wasm?url";
import type { ModuleName, Modules } from "./modules.ts";
import type * as operations from "./operations.ts";
import type { Reply, Request } from "./worker.ts";

type Operations = typeof operations;

/** The operations, as seen from the page. */
export type Engine = {
  [Name in keyof Operations]: (
    ...args: Parameters<Operations[Name]>
  ) => Promise<Awaited<ReturnType<Operations[Name]>>>;
};

/** How far the running request has come, from 0 to 1, if it says. */
export const progress = signal<number | null>(null);

const URLS = { classic: classicUrl, engine: engineUrl };

/** The page keeps the compiled modules, so that a new worker is ready at once. */
const modules: Modules = {};
const compiling = new Map<ModuleName, Promise<void>>();
let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** The engine, whose requests fail with the reason of `abort` once it is raised. */
export function engineUntil(abort: AbortSignal): Engine {
  const operation =
    (_: unknown, name: keyof Operations) =>
    (...args: unknown[]) => {
      const result = queue.then(() => send(name, args, abort));
      queue = result.catch(() => undefined);
      return result;
    };
  return new Proxy({}, { get: operation }) as Engine;
}

/** The engine, for requests that are too quick to cancel. */
export const engine = engineUntil(new AbortController().signal);

async function send(name: keyof Operations, args: unknown[], abort: AbortSignal) {
  abort.throwIfAborted();
  const current = (worker ??= new Worker(new URL("worker.ts", import.meta.url), {
    type: "module",
  }));
  const { promise, resolve, reject } = Promise.withResolvers<unknown>();
  const fail = (reason: unknown) => {
    current.terminate();
    worker = undefined;
    reject(reason);
  };
  const cancel = () => {
    fail(abort.reason);
  };
  current.onerror = () => {
    fail(new Error("A part of this page could not be loaded. Please reload it."));
  };
  const ask = () => {
    if (!abort.aborted) current.postMessage({ modules, name, args } satisfies Request);
  };
  current.onmessage = ({ data }: MessageEvent<Reply>) => {
    if ("progress" in data) progress.value = data.progress;
    else if ("wants" in data) compile(data.wants).then(ask, reject);
    else if ("result" in data) resolve(data.result);
    else (data.crashed ? fail : reject)(new Error(data.error));
  };
  abort.addEventListener("abort", cancel);
  ask();
  try {
    return await promise;
  } finally {
    abort.removeEventListener("abort", cancel);
    progress.value = null;
  }
}

/** Downloads a module. That goes on if its request is cancelled, and is tried again if it fails. */
function compile(name: ModuleName) {
  const download = async () => {
    modules[name] = await WebAssembly.compile(await (await fetch(URLS[name])).arrayBuffer());
  };
  const done = compiling.get(name) ?? download().finally(() => compiling.delete(name));
  compiling.set(name, done);
  return done;
}
