// Bundles `package/` and its modules into `lib/`, with their types and the licences.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

import { compress } from "lzma1";
import ts from "typescript";
import { build } from "vite";

/** Answers `import packed from "./module.wasm?packed"` with the `expression` for that file. */
const packing = (expression) => ({
  name: "packed",
  enforce: "pre",
  load(id) {
    const [path, query] = id.split("?");
    if (query === "packed") return `export default ${expression(path)};`;
  },
});

/** LZMA is a fifth smaller, and takes four times as long to unpack: too long for the whole package. */
function packed(path) {
  const module = readFileSync(path);
  const bytes = path.endsWith("classic_bg.wasm")
    ? compress(module, 9)
    : deflateRawSync(module, { level: 9 });
  return `"${Buffer.from(bytes).toString("base64")}"`;
}

const common = { configFile: false, logLevel: "warn", publicDir: false };

const [worker] = await build({
  ...common,
  plugins: [packing(() => "PACKED")],
  build: { write: false, lib: { entry: "package/worker.ts", formats: ["iife"], name: "worker" } },
});

await build({
  ...common,
  plugins: [packing(packed)],
  define: { WORKER_SOURCE: JSON.stringify(worker.output[0].code) },
  build: {
    outDir: "lib",
    minify: false,
    target: "es2022",
    license: { fileName: "LICENSE-BUNDLED.md" },
    lib: { entry: ["index", "classic", "async"].map((it) => `package/${it}.ts`), formats: ["es"] },
  },
});

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "package"], {
  stdio: "inherit",
});

// The module also declares the game's records, and types that need those of the DOM.
const declarations = readFileSync("generated/package.d.ts", "utf8");
const { statements } = ts.createSourceFile("package.d.ts", declarations, ts.ScriptTarget.Latest);
const records = new Set();
function keepThoseIn(text) {
  const words = new Set(text.replace(/\/\*[^]*?\*\//g, "").match(/\b[A-Z]\w+/g));
  for (const { pos, end } of statements.filter((it) => words.has(it.name?.text))) {
    const record = declarations.slice(pos, end);
    if (records.has(record)) continue;
    records.add(record);
    keepThoseIn(record);
  }
}
keepThoseIn(readFileSync("lib/types.d.ts", "utf8"));
writeFileSync("lib/records.d.ts", `${[...records].sort().join("")}\n`);

copyFileSync("../LICENSE-MIT", "LICENSE-MIT");
copyFileSync("../LICENSE-APACHE", "LICENSE-APACHE");
copyFileSync("../src/print/fonts/LICENSE", "LICENSE-FONT");
