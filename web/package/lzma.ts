// lzma1's own `decompress` brings its encoder along, which is a tenth of the classic entry's weight.

import { Decoder } from "../node_modules/lzma1/lib/decoder.js";
import { InputBuffer, OutputBuffer } from "../node_modules/lzma1/lib/streams.js";

export function decompress(packed: Uint8Array): Uint8Array {
  const output = new OutputBuffer(4 * packed.length);
  new Decoder().decompress(new InputBuffer(packed), output);
  return output.toArray();
}
