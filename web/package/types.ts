// The options and results of the package. Results have the fields of the command's `jsonl`.

export type Level = "easy" | "medium" | "hard" | "expert" | "extreme";

/** A variant whose puzzles each have clues of their own. */
export type ClueKind =
  | "killer"
  | "thermo"
  | "arrow"
  | "kropki"
  | "whisper"
  | "renban"
  | "region-sum"
  | "xv"
  | "odd-even"
  | "greater-than"
  | "sandwich"
  | "little-killer";

export type Variant =
  | "diagonal"
  | "windoku"
  | "disjoint"
  | "calcudoku"
  | "futoshiki"
  | "jigsaw"
  | "anti-knight"
  | "anti-king"
  | "non-consecutive"
  | "samurai"
  | ClueKind;

/** The size of a board, and the shape of its boxes. */
export interface ShapeOptions {
  /** Rows on the board, from 4 to 49. */
  size?: number;
  /** The rows and columns of a box, such as `"2x3"`. */
  box?: string;
}

/** The options of `sudoku create`. */
export interface CreateOptions extends ShapeOptions {
  /** How many puzzles to make. The default is 1. */
  count?: number;
  /** Gives the puzzles of `sudoku create --seed`, in the same version. The default is random. */
  seed?: number | bigint;
  /** Begins at this puzzle of the seed's run, counted from 0. */
  start?: number | bigint;
  /** A level, a rating such as `4.2`, or a range such as `"3.0-4.5"`. */
  difficulty?: Level | `${number}` | `${number}-${number}` | number;
  /** Makes puzzles that need this technique, such as `"x-wing"`. */
  technique?: string;
  /** Takes the levels in turn. */
  balanced?: boolean;
  variant?: Variant | `${Variant},${string}` | readonly Variant[];
  /** A draft to finish. Each puzzle keeps its rules and givens, and adds as few givens as can be found. */
  from?: string;
  /** Finishes the draft with clues of these kinds, in place of givens. */
  add?: ClueKind | `${ClueKind},${string}` | readonly ClueKind[];
  /** The symmetry of the clues, such as `"rotate180"`. */
  symmetry?: string;
  /** A number of clues, or a range such as `"28-32"`. */
  clues?: number | `${number}-${number}`;
  /** Digs until no clue can go, which is the default below 16x16. */
  minimal?: boolean;
  /** A board, or a mask of `x` and `.`, that says which cells hold clues. */
  pattern?: string;
  /** Throws if the whole call takes more than this many seconds. */
  timeout?: number;
}

export interface ReadOptions extends ShapeOptions {
  /** Rules to add to each puzzle: any variant that needs no marks on the grid. */
  variant?: Variant | `${Variant},${string}` | readonly Variant[];
  /** The symbols of the digits in order, such as `"0-F"`. */
  alphabet?: string;
  /** Answers for a puzzle's typed rules alone, though it has more in words or drawings. */
  typedRulesOnly?: boolean;
}

export interface FileOptions extends ReadOptions {
  /** The file's name. One that ends in `.iss` holds one puzzle. */
  name?: string;
}

export interface AskOptions extends ReadOptions {
  /** The seconds allowed for each puzzle, after which its `status` is `"timeout"`. */
  timeout?: number;
}

export interface SolveOptions extends AskOptions {
  /** Stops at the first solution, without proving that it is the only one. */
  first?: boolean;
}

export interface CountOptions extends AskOptions {
  /** Stops at this many solutions. The default is 1000, and 0 counts them all. */
  limit?: number | bigint;
}

export interface CheckOptions extends AskOptions {
  /** Also demands exactly one solution. */
  unique?: boolean;
}

export interface RateOptions extends AskOptions {
  /** Rates past 9.4 too, which is slower. */
  nested?: boolean;
}

export interface ExplainOptions extends RateOptions {
  /** Finds only the next step, as a hint. */
  next?: boolean;
  /** Finds every step on offer in the puzzle as it stands, easiest first. */
  all?: boolean;
  /** Leaves out the removals that no later placement needs. */
  key?: boolean;
}

export interface PuzzleRecord {
  /**
   * One line, with `.` for a hole. A variant is an ISS string. An answer has `null` here if the
   * puzzle has a rule that cannot be read.
   */
  puzzle: string;
  /** Present if the boxes are not the usual ones for the size. */
  box?: string;
}

export interface Created extends PuzzleRecord {
  solution: string;
  clues: number;
  /** Present if a difficulty or a technique was asked for. */
  rating?: number;
  level?: Level;
  /** Present if the difficulty reaches `9.5+`, and true for such a puzzle. */
  rating_is_floor?: boolean;
}

export interface Solved extends PuzzleRecord {
  /** The board's cells, in the puzzle's own digits. */
  solution: string | null;
  /** The digit of each extra cell by its name, such as `VA1`, if the rules add any. */
  vars?: Record<string, number>;
  clues: number;
  /** `"solved"` says that no second solution was looked for. */
  status: "unique" | "several" | "solved" | "no solution" | "timeout" | "unsupported";
}

export interface Counted extends PuzzleRecord {
  /** A `bigint` only where a `number` would be inexact. */
  solutions: number | bigint | null;
  status: "exact" | "limit" | "timeout" | "unsupported";
}

export interface Checked extends PuzzleRecord {
  valid: boolean | null;
  detail: string;
  clashes: { rule: string; digit: number | null; cells: string[]; text: string }[];
}

/** Why a puzzle cannot be rated or explained. */
export type Failure = "no solution" | "several solutions" | "timeout" | "unsupported";

export interface Rated extends PuzzleRecord {
  solution: string | null;
  clues: number;
  /** On Sudoku Explainer's scale. */
  rating: number | null;
  level: Level | null;
  /** The hardest that it needs. */
  technique: string | null;
  status: "unique" | Failure;
  /** Whether the rating is `9.5+`: 9.5 or more. */
  rating_is_floor: boolean | null;
}

export interface Candidate {
  /** Such as `"C5"`, for column C and row 5. */
  cell: string;
  digit: number;
}

/** One inference of a chain. */
export interface Link extends Candidate {
  holds: boolean;
  reason: string;
  /** The earlier links that it follows from. */
  premises: number[];
  /** In a nested chain, which of the step's `inner` deductions it rests on. */
  inner?: number;
}

/** What a technique finds, and why. */
export interface Deduction {
  technique: string;
  /** What players call a chain of this form, such as `"skyscraper"`. */
  name?: string;
  rating: number;
  cells: string[];
  houses: string[];
  /** The rules of a variant that it uses. */
  rules?: string[];
  digits: number[];
  place: Candidate | null;
  remove: Candidate[];
  chains: Link[][];
  inner?: Deduction[];
  /** The step in a sentence. */
  text: string;
}

export interface Step extends PuzzleRecord, Deduction {
  /** Counted from 1. */
  step: number;
  /** Each chain in words. */
  details: string[];
  status?: undefined;
}

/** What stands in for steps that are missing. */
export interface NoStep extends PuzzleRecord {
  status: "already solved" | Failure;
  /** How far logic goes on a draft, or what clashes, in words. */
  text?: string;
  /** With several solutions, the digits that logic leaves in each cell, in reading order. */
  candidates?: number[][];
  /** With no solution, the rules and givens that clash, as an ISS string. */
  conflict?: string;
}

/** A question about one puzzle, or about each of a list, which is faster than one at a time. */
export interface Question<Options, Answer> {
  (puzzle: string, options?: Options): Answer;
  (puzzles: readonly string[], options?: Options): Answer[];
}
