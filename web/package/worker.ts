// The worker of `sudoku-dlx/async`, in a page or under Node. It runs one call for each message.

import * as functions from "./index.js";

export interface Call {
  name: keyof typeof functions;
  args: unknown[];
}

export type Reply =
  | { result: unknown }
  | {
      error: unknown;
      /** Whether the module trapped, after which its memory cannot be trusted. */
      crashed: boolean;
    };

const port =
  typeof importScripts === "function"
    ? self
    : (process.getBuiltinModule("node:worker_threads").parentPort as unknown as MessagePort);

port.onmessage = ({ data: { name, args } }: MessageEvent<Call>) => {
  try {
    const result: unknown = Reflect.apply(functions[name], undefined, args);
    port.postMessage({ result } satisfies Reply);
  } catch (error) {
    const crashed = error instanceof WebAssembly.RuntimeError;
    port.postMessage({ error, crashed } satisfies Reply);
  }
};

declare const importScripts: unknown;
