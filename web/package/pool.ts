// The workers of `sudoku-dlx/async`. Each runs one call at a time, and an abort ends it.

import packed from "../generated/package_bg.wasm?packed";
import type { Call, Reply } from "./worker.js";

/** A long call does not hold up a short one, and many calls do not start a worker each. */
const MOST_WORKERS = 4;

interface Listeners {
  reply(reply: Reply): void;
  fail(error: unknown): void;
}

interface Thread {
  /** Sends a call, and keeps Node running until it is answered. */
  send(call: Call, listeners: Listeners): void;
  end(): void;
}

const idle: Thread[] = [];
/** Each starts a call that waits for a worker. */
const waiting = new Set<() => void>();
let running = 0;

/** Runs `call` in a worker. Fails with the reason of `signal` as soon as that is raised. */
export function run(call: Call, signal?: AbortSignal): Promise<unknown> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    let thread: Thread | undefined;
    let isOver = false;
    const finish = (isSound: boolean, settle: () => void) => {
      if (isOver) return;
      isOver = true;
      signal?.removeEventListener("abort", abort);
      if (!waiting.delete(start)) running--;
      if (thread && isSound) idle.push(thread);
      else thread?.end();
      settle();
      // One signal may end many calls, and none of them should start a worker meanwhile.
      queueMicrotask(startWaiting);
    };
    // An abort's reason is passed on as it is, whatever it is.
    // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors
    const fail = (error: unknown, isSound = false) => finish(isSound, () => reject(error));
    const abort = () => fail(signal?.reason);
    const reply = (it: Reply) => {
      if ("result" in it) finish(true, () => resolve(it.result));
      else fail(it.error, !it.crashed);
    };
    const start = () => {
      try {
        (thread = idle.pop() ?? spawn()).send(call, { reply, fail });
      } catch (error) {
        fail(error);
      }
    };
    signal?.addEventListener("abort", abort);
    waiting.add(start);
    startWaiting();
  });
}

function startWaiting() {
  for (const start of waiting) {
    if (running === MOST_WORKERS) return;
    waiting.delete(start);
    running++;
    start();
  }
}

/** The worker's script is text too, so it needs nothing of a bundler. */
function spawn(): Thread {
  const source = `const PACKED = "${packed}";\n${WORKER_SOURCE}`;
  return typeof Worker === "function" ? inPage(source) : inNode(source);
}

let address: string | undefined;

function inPage(source: string): Thread {
  address ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(address);
  return {
    send(call, listeners) {
      worker.onmessage = ({ data }: MessageEvent<Reply>) => listeners.reply(data);
      worker.onerror = () => {
        listeners.fail(new Error("the worker failed; a Content Security Policy must allow blob:"));
      };
      worker.postMessage(call);
    },
    end: () => worker.terminate(),
  };
}

function inNode(source: string): Thread {
  const threads = process.getBuiltinModule("node:worker_threads");
  const worker = new threads.Worker(source, { eval: true, execArgv: [] });
  let current: Listeners | undefined;
  worker.on("error", (error) => current?.fail(error));
  worker.on("message", (reply: Reply) => {
    worker.unref();
    current?.reply(reply);
  });
  return {
    send(call, listeners) {
      current = listeners;
      worker.ref();
      worker.postMessage(call);
    },
    end: () => void worker.terminate(),
  };
}
