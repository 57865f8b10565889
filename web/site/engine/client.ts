// The page's side of the workers, which run all of the WebAssembly.
//
// A request is cancelled by ending its worker. Each carries all that it needs, so the next simply
// starts another.

import classicUrl from "../../generated/classic_bg.wasm?url";
import engineUrl from "../../generated/engine_bg.wasm?url";
import { NOT_DOWNLOADED } from "../ui/words.ts";
import type { ModuleName, Modules } from "./modules.ts";
import type * as operations from "./operations.ts";
import type { Progress, Reply, Request } from "./worker.ts";

type Operations = typeof operations;

/** The operations, as seen from the page. */
export type Engine = {
  [Name in keyof Operations]: (
    ...args: Parameters<Operations[Name]>
  ) => Promise<Awaited<ReturnType<Operations[Name]>>>;
};

/** Hears how far a request has come, if it says, and `null` when it ends. */
type Listener = (progress: Progress | null) => void;

const URLS = { classic: classicUrl, engine: engineUrl };

/** The page keeps the compiled modules, so that a new worker is ready at once. */
const modules: Modules = {};
const compiling = new Map<ModuleName, Promise<void>>();

/** A worker, which takes one request at a time. */
export class Runner {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** The engine, whose requests fail with the reason of `abort` once it is raised. */
  until(abort: AbortSignal, listener?: Listener): Engine {
    const operation =
      (_: unknown, name: keyof Operations) =>
      (...args: unknown[]) => {
        const result = this.#queue.then(() => this.#send({ modules, name, args }, abort, listener));
        this.#queue = result.catch(() => undefined);
        return result;
      };
    return new Proxy({}, { get: operation }) as Engine;
  }

  async #send(request: Request, abort: AbortSignal, listener?: Listener) {
    abort.throwIfAborted();
    const worker = (this.#worker ??= new Worker(new URL("worker.ts", import.meta.url), {
      type: "module",
    }));
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const fail = (reason: unknown) => {
      worker.terminate();
      this.#worker = undefined;
      reject(reason);
    };
    const cancel = () => {
      fail(abort.reason);
    };
    worker.onerror = () => {
      fail(new Error(NOT_DOWNLOADED));
    };
    const ask = () => {
      if (!abort.aborted) worker.postMessage(request);
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) listener?.(data.progress);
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
      listener?.(null);
    }
  }
}

/** The worker of the page on screen. */
export const shared = new Runner();

/** The engine, for requests that are too quick to cancel. */
export const engine = shared.until(new AbortController().signal);

/** Compiles a module. That goes on if its request is cancelled, and is tried again if it fails. */
function compile(name: ModuleName) {
  const done = compiling.get(name) ?? download(name).finally(() => compiling.delete(name));
  compiling.set(name, done);
  return done;
}

async function download(name: ModuleName) {
  let bytes;
  try {
    const response = await fetch(URLS[name]);
    if (response.ok) bytes = await response.arrayBuffer();
  } catch {
    // A lost connection and a missing file are the same to a player.
  }
  if (!bytes) throw new Error(NOT_DOWNLOADED);
  try {
    modules[name] = await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new Error("This browser cannot run the site. Reload it, or try a newer one.", { cause });
  }
}
