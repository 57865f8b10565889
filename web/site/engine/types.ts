// The records that arrive from WebAssembly. `Tsify` declares each from its Rust type.

export type { Choice, Menus } from "../../generated/classic.js";
export type * from "../../generated/engine.js";
export type {
  CellFields as CellView,
  LinkEnd as Candidate,
  LinkFields as ChainLink,
  RulesLayer as Marks,
  View as GameView,
} from "../../generated/engine.js";

/** The kind of puzzle that is asked for, as the fields of a form give it. */
export interface PuzzleKind {
  level: string;
  size: string;
  /** Names, separated by commas. */
  variants: string;
}
