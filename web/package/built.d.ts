// What `scripts/build-package.js` fills in.

declare module "*.wasm?packed" {
  /** The module, compressed and in base64. gzip would not undo base64 of the plain bytes. */
  const packed: string;
  export default packed;
}

/** `worker.ts` as one script, which expects its module in a constant named `PACKED`. */
declare const WORKER_SOURCE: string;

declare module "*/lzma1/lib/streams.js" {
  export const InputBuffer: new (bytes: Uint8Array) => object;
  export const OutputBuffer: new (capacity: number) => { toArray(): Uint8Array };
}

declare module "*/lzma1/lib/decoder.js" {
  export const Decoder: new () => { decompress(input: object, output: object): void };
}
