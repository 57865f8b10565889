// The records that arrive from WebAssembly. `Tsify` declares each from its Rust type.

import type { Picture } from "../../generated/engine.js";

export type { Choice, Menus } from "../../generated/classic.js";
export type * from "../../generated/engine.js";
export type {
  CellFields as CellView,
  LinkEnd as Candidate,
  LinkFields as ChainLink,
  RulesLayer as Marks,
  View as GameView,
} from "../../generated/engine.js";

export type Colour =
  "red" | "orange" | "yellow" | "green" | "teal" | "blue" | "purple" | "pink" | "grey";

declare module "../../generated/engine.js" {
  interface CellFields {
    corners?: number[];
    colours?: Colour[];
  }
}

/** The kind of puzzle that is asked for, as the fields of a form give it. */
export interface PuzzleKind {
  level: string;
  size: string;
  /** Names, separated by commas. */
  variants: string;
}

/** The same for a run of puzzles. */
export interface Order extends PuzzleKind {
  count: string;
  symmetry: string;
  seed: string;
}

/** New puzzles, in each form that they can be downloaded in. */
export interface Batch {
  first: Picture;
  text: string;
  csv: string;
  /** What the `files` module takes. */
  entries: string;
}

export interface BookOptions {
  title: string;
  paper: string;
  /** Empty for as many as fit. */
  per_page: string;
  solutions: boolean;
}
