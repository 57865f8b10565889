// The worker's WebAssembly. A module is downloaded only once an operation wants it.

import * as classicExports from "../../generated/classic.js";
import * as engineExports from "../../generated/engine.js";

export type ModuleName = "classic" | "engine";

/** The modules that the page has compiled so far. */
export type Modules = Partial<Record<ModuleName, WebAssembly.Module>>;

/**
 * Ends an operation that wants a module which the page has yet to compile. The page then asks for the
 * operation again, so it must take its modules before it changes anything.
 */
export class Wanted extends Error {
  readonly module: ModuleName;

  constructor(module: ModuleName) {
    super(`the module ${module} is not loaded`);
    this.module = module;
  }
}

let compiled: Modules = {};

export function provide(modules: Modules) {
  compiled = modules;
}

function started<Exports extends { initSync(source: { module: WebAssembly.Module }): unknown }>(
  name: ModuleName,
  exports: Exports,
) {
  const module = compiled[name];
  if (!module) throw new Wanted(name);
  exports.initSync({ module });
  return exports;
}

/** The small module: the menus, today's puzzle and classic games. */
export const classic = () => started("classic", classicExports);

/** The large module, for all else. */
export const engine = () => started("engine", engineExports);

/** A module that can open all of `saves`. The large one can open any. */
export function opening(...saves: string[]) {
  return !compiled.engine && saves.every((save) => classic().opens(save)) ? classic() : engine();
}
