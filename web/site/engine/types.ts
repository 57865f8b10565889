// The library's records, as they arrive from WebAssembly.

export interface Message {
  tone: "neutral" | "good" | "bad";
  text: string;
}

export type Colour =
  "red" | "orange" | "yellow" | "green" | "teal" | "blue" | "purple" | "pink" | "grey";

export interface CellView {
  /** Whether it lies between the grids of a samurai, and takes no digit. */
  gap?: true;
  /** On a samurai, the names of the grids that hold it. */
  grids?: string[];
  name: string;
  /** A wall runs between two cells that differ in this. */
  region: number | null;
  digit: number | null;
  ink: "given" | "written" | "right" | "wrong" | null;
  notes: number[];
  corners?: number[];
  colours?: Colour[];
  highlight: "area" | "focus" | "obstacle" | null;
  /** The digits of a step's pattern, if the cell is part of it. */
  pattern: number[];
  removed: number[];
  placed: number | null;
  /** The cages and lines that it is part of, in words. */
  rules: string[];
}

/** A digit in the cell with this index. */
export interface Candidate {
  cell: number;
  digit: number;
}

/** One inference of a chain: `to` holds, or does not, because of `from`. */
export interface ChainLink {
  from: Candidate;
  to: Candidate;
  holds: boolean;
}

export interface BoardView {
  /** The number of digits. */
  size: number;
  /** The number of rows and of columns, which on a samurai is larger. */
  side: number;
  cells: CellView[];
  /** The names of the houses that are full and correct. */
  complete: string[];
  links: ChainLink[];
  /** The rules in sentences: first the houses, then a variant's. */
  rules: string[];
}

/** Fragments of SVG, in cells from the grid's corner. */
export interface Marks {
  under: string;
  over: string;
  /** How far they reach past each side of the grid. */
  reach: number[];
  /** The rules that are not drawn, in words. */
  listed: string[];
}

/** What a puzzle shows that no move changes. */
export interface Setting {
  /** A variant's cages, lines and dots. */
  marks: Marks | null;
  text: PuzzleText;
}

/** A puzzle as the reader takes it. */
export interface PuzzleText {
  puzzle: string;
  /** The rows and columns of a box, such as `2x3`, unless the board is the usual one. */
  box: string | null;
}

/** A puzzle as it passes between the modules. Only `digits` is the site's to change. */
export interface Sheet {
  box: [number, number];
  /** In reading order, with 0 for a hole. */
  digits: number[];
  marks: number[][] | null;
  rules: string | null;
}

export interface GameView {
  board: BoardView;
  messages: Message[];
  question: string | null;
  player: string;
  kind: string;
  status: "playing" | "solved" | "given_up";
  elapsed_ms: number;
  paused: boolean;
  to_go: number;
  hints: number;
  warns: boolean;
  can_undo: boolean;
  can_redo: boolean;
}

/** A game after a command. */
export interface Turn {
  view: GameView;
  save: string;
  /** What a search must do before the command has its reply. */
  pending: string | null;
}

/** A game that is about to be played, and what to say first. */
export interface Opening {
  save: string;
  message: Message | null;
}

/** A save that can be read. */
export interface SavedGame {
  player: string;
  kind: string;
  time: string;
  progress: string;
  age: string;
  status: GameView["status"];
  last_played_ms: number;
  text: PuzzleText;
}

export interface BestTime {
  player: string;
  kind: string;
  won: number;
  best: string;
  latest: string[];
  trend: string | null;
}

/** Some saves, in the order given, and the records that they make. */
export interface Survey {
  games: ({ Ok: SavedGame } | { Err: string })[];
  standings: BestTime[];
}

export interface Choice {
  name: string;
  title: string;
  detail: string;
}

export interface Menus {
  levels: Choice[];
  sizes: Choice[];
  new_sizes: Choice[];
  variants: Choice[];
  /** The variants that are a rule for the whole grid, and so can be added to any puzzle. */
  grid_rules: Choice[];
  instructions: string;
  history: string;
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

/** A puzzle that is ready to draw. */
export interface Picture {
  board: BoardView;
  setting: Setting;
}

export interface Checked extends Picture {
  clashes: Message[];
  /** Whether there is nothing yet to solve. */
  is_blank: boolean;
}

export interface Outcome {
  status: "unique" | "several" | "no solution";
  solution: BoardView | null;
}

export interface Grade {
  steps: number;
  /** The rating, how far logic goes on a draft, or what clashes. A full grid has none. */
  summary: string | null;
}

export interface StepView {
  board: BoardView;
  title: string;
  text: string;
  details: string[];
}

/** The first records of a file, and whether it has more. */
export interface Reading {
  records: ({ Ok: Sheet } | { Err: string })[];
  more: boolean;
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
