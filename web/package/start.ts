// The package carries its modules as text, so that no bundler or runtime has a file to find.

interface Exports {
  initSync(source: { module: Uint8Array<ArrayBuffer> }): unknown;
}

/** Gives the `exports` of a module. It is compiled at the first call, so that an import costs little. */
export function starter<Module extends Exports>(
  exports: Module,
  packed: string,
  unpack: (bytes: Uint8Array) => Uint8Array,
): () => Module {
  let isStarted = false;
  return () => {
    if (!isStarted) {
      const binary = atob(packed);
      const bytes = new Uint8Array(binary.length);
      for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
      exports.initSync({ module: unpack(bytes) as Uint8Array<ArrayBuffer> });
      isStarted = true;
    }
    return exports;
  };
}
