// What `scripts/build-package.js` fills in.

declare module "*.wasm?packed" {
  /** The module, deflated and in base64. gzip would not undo base64 of the plain bytes. */
  const packed: string;
  export default packed;
}

/** `worker.ts` as one script, which expects its module in a constant named `PACKED`. */
declare const WORKER_SOURCE: string;
