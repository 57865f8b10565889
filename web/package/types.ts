// The options and results of the package. Results have the fields of the command's `jsonl`.
//
// What the library keeps as a struct or an enum comes from `records.ts`. It writes the others field by
// field, so `tests/package/install.spec.ts` holds their types to real answers.

import type * as R from "./records.js";
import type { ChainName, Level, Symmetry, Technique, Variant } from "./records.js";

export type {
  CandidateObject as Candidate,
  CellDigit,
  ChainName,
  Described,
  DescribedMark,
  DescribedRule,
  FaultObject as Clash,
  Hint,
  HintHouse,
  HintLink,
  HintStep,
  HintSum,
  Level,
  LinkObject as Link,
  MarkKind,
  Symmetry,
  Technique,
  Variant,
} from "./records.js";

type Cells<Cell> = readonly Cell[] | readonly (readonly Cell[])[];

/** The digits of a board, in reading order or by rows, with 0 or `null` for a hole. */
export type Board = Cells<number | null> | Int8Array | Uint8Array | Int32Array;

/** A board, or a string in any format that `sudoku` reads. */
export type Puzzle = string | Board;

/** The digits that a player has noted in each cell. A cell with none may hold any. */
export type Notes = Cells<readonly number[] | ReadonlySet<number> | null>;

type Variants = Variant | `${Variant},${string}` | readonly Variant[];

/** A name in another spelling. Unlike `string`, this leaves an editor the usual ones to offer. */
type Spelled = string & Record<never, never>;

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
  technique?: Technique | ChainName | Spelled;
  /** Takes the levels in turn. */
  balanced?: boolean;
  variant?: Variants;
  /** A draft to finish. Each puzzle keeps its rules and givens, and adds as few givens as can be found. */
  from?: Puzzle;
  /** Finishes the draft with the clues of these variants, such as cages, in place of givens. */
  add?: Variants;
  /** The symmetry of the clues, such as `"rotate180"`. */
  symmetry?: Symmetry | Spelled;
  /** A number of clues, or a range such as `"28-32"`. */
  clues?: number | `${number}-${number}`;
  /** Digs until no clue can go, which is the default below 16x16. */
  minimal?: boolean;
  /** A board, or a mask of `x` and `.`, that says which cells hold clues. */
  pattern?: Puzzle;
  /** Throws if the whole call takes more than this many seconds. */
  timeout?: number;
}

export interface ClassicCreateOptions extends Pick<CreateOptions, "count" | "seed" | "start"> {
  size?: 9;
  difficulty?: Level;
}

export interface ReadOptions extends ShapeOptions {
  /** Rules to add to each puzzle: any variant that needs no marks on the grid. */
  variant?: Variants;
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
  /** Finds only the steps up to the next digit. */
  next?: boolean;
  /** Finds every step on offer in the puzzle as it stands, easiest first. */
  all?: boolean;
  /** Leaves out the removals that no later placement needs. */
  key?: boolean;
  /** Starts from these candidates. */
  notes?: Notes;
}

export interface InspectOptions extends CountOptions, RateOptions {
  /** Also counts the solutions behind each candidate. */
  counts?: boolean;
}

export interface CanonOptions extends AskOptions {
  /** Whose form to give. The default is the puzzle's. */
  by?: "puzzle" | "solution";
}

/** What a player has written so far. */
export interface Progress {
  /** The player's digits, right or wrong. The givens may be among them. */
  entries?: Board | string;
  notes?: Notes;
}

export interface HintOptions extends AskOptions, Progress {}

export interface SvgOptions extends ReadOptions {
  /** Digits to write in the holes. It may have holes itself. */
  solution?: Board | string;
  /** Such as `"90mm"` or `"3.5in"`. */
  width?: string;
  /** A line under the grid. */
  caption?: string;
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
  clashes: R.FaultObject[];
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
  technique: Technique | null;
  status: "unique" | Failure;
  /** Whether the rating is `9.5+`: 9.5 or more. */
  rating_is_floor: boolean | null;
}

/** The fields from `redundant` on are `null` unless there is exactly one solution. */
export interface Inspected extends Counted {
  clues: number | null;
  symmetry: (Symmetry | "anti-diagonal")[] | null;
  /** For each cell, the digits that some solution has there. */
  candidates: number[][] | null;
  /** With `counts`: for each cell and each digit, the solutions that have it there. */
  candidate_counts?: (number | bigint)[][] | null;
  /** Present if one of those counts has stopped at this limit. */
  candidate_counts_limit?: number;
  /** With no solution, the rules and givens that clash, as an ISS string. */
  conflict: string | null;
  /** Present if time ran out before the conflict was as small as it can be. */
  conflict_may_shrink?: true;
  /** The givens of which any one can go. */
  redundant: string[] | null;
  /** The rules of which any one can go, as ISS items. */
  spare_rules: string[] | null;
  /** Those that took too long to try. */
  spare_rules_undecided: string[] | null;
  minimal: boolean | null;
  /** The fewest digits to give before singles fill the board. */
  backdoor: number | null;
  /** Stands in for `backdoor` where larger sets are too many to try. */
  backdoor_at_least?: number;
  rating: number | null;
  /** Whether the rating is `9.5+`: 9.5 or more. */
  rating_is_floor: boolean | null;
  /** How many steps of each technique it takes. */
  techniques: Partial<Record<Technique, number>> | null;
}

/** What a technique finds, and why. */
export interface Deduction {
  technique: Technique;
  /** What players call a chain of this form, such as `"skyscraper"`. */
  name?: ChainName;
  rating: number;
  cells: string[];
  houses: string[];
  /** The rules of a variant that it uses. */
  rules?: string[];
  digits: number[];
  place: R.CandidateObject | null;
  remove: R.CandidateObject[];
  chains: R.LinkObject[][];
  inner?: Deduction[];
  /** The step in a sentence. */
  text: string;
}

export interface Step extends PuzzleRecord, Deduction {
  /** Counted from 1. */
  step: number;
  /** Each chain in words. */
  details: string[];
  /** The board on which it is taken. */
  board: string;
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
  (puzzle: Puzzle, options?: Options): Answer;
  (puzzles: readonly Puzzle[], options?: Options): Answer[];
}
