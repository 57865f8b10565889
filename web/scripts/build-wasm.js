// Builds the modules in `modules/`, and leaves them in `generated/` with their JavaScript and types.
// Names build only those modules. With `--dev`, the build is quick and unfit to ship.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

import { TARGET, wasmEnvironment } from "./toolchain.js";

const options = { dev: { type: "boolean" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const names = positionals.length > 0 ? positionals : readdirSync("modules");
const profile = values.dev ? "wasm-dev" : "wasm";
const env = wasmEnvironment();

function cargo(command, ...args) {
  const stdio = ["ignore", "pipe", "inherit"];
  return execFileSync(env.CARGO ?? "cargo", [command, "--locked", ...args], {
    env,
    stdio,
    encoding: "utf8",
  });
}

cargo(
  "build",
  ...names.map((name) => `--example=${name}`),
  "--target",
  TARGET,
  "--profile",
  profile,
);

const { target_directory } = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1"));
const folder = join(target_directory, TARGET, profile, "examples");
const modules = names.map((name) => join(folder, `${name}.wasm`));
cargo("run", "-p", "sudoku-dlx-glue", "--example=glue", "--profile=tool", "generated", ...modules);
