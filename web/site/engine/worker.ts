// The worker: runs one of the operations for each request.

import { type ModuleName, type Modules, Wanted, provide } from "./modules.ts";
import * as operations from "./operations.ts";

export interface Request {
  modules: Modules;
  name: keyof typeof operations;
  args: unknown[];
}

export interface Progress {
  done: number;
  total: number;
}

export type Reply =
  | { progress: Progress }
  | { wants: ModuleName }
  | { result: unknown }
  | {
      error: string;
      /** Whether a module trapped, after which its memory cannot be trusted. */
      crashed: boolean;
    };

const CRASHED = "That could not be done. It may need more memory than this browser gives.";

self.onmessage = async ({ data: { modules, name, args } }: MessageEvent<Request>) => {
  try {
    provide(modules);
    const result: unknown = await Reflect.apply(operations[name], undefined, args);
    postMessage({ result } satisfies Reply);
  } catch (error) {
    if (error instanceof Wanted) {
      postMessage({ wants: error.module } satisfies Reply);
      return;
    }
    const crashed = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const cause = error instanceof Error ? error.message : String(error);
    if (crashed) console.warn(error);
    postMessage({ error: crashed ? CRASHED : cause, crashed } satisfies Reply);
  }
};
