// What the worker can be asked. Records cross to and from WebAssembly as JSON.

import type * as Classic from "../../generated/classic.js";
import type * as Engine from "../../generated/engine.js";
import { classic, engine, opening } from "./modules.ts";
import type * as T from "./types.ts";
import type { Reply } from "./worker.ts";

const json = JSON.stringify;

const progress = {
  report(done: number, total: number) {
    postMessage({ progress: { done, total } } satisfies Reply);
  },
};

/** The object that was last made from some text, kept for as long as the same text is asked for. */
class Latest<Value extends { free(): void }> {
  text: string | undefined;
  #value: Value | undefined;

  of(text: string, make: () => Value): Value {
    if (this.#value && this.text === text) return this.#value;
    const value = make();
    this.#value?.free();
    this.text = text;
    return (this.#value = value);
  }
}

type Session = Classic.Session | Engine.Session;

const session = new Latest<Session>();
const walkthrough = new Latest<Engine.Walkthrough>();
const finisher = new Latest<Engine.Finisher>();

export function menus() {
  return JSON.parse(classic().menus()) as T.Menus;
}

/** The save of a new game. */
export function newGame({ level, size, variants }: T.PuzzleKind, seed: number, player: string) {
  return engine().newGame(level, Number(size), variants, seed, player);
}

/** The save of the game for a date, given in days since 1970. */
export function dailyGame(day: number, player: string) {
  return classic().dailyGame(day, player);
}

export function gameOf(sheet: T.Sheet, level: string, player: string) {
  return JSON.parse(engine().gameOf(json(sheet), level, player)) as T.Opening;
}

/** The setting of a saved game, and a greeting if it has been begun. */
export function recall(save: string) {
  return JSON.parse(opening(save).recall(save)) as T.Recalled;
}

/** The save as the game of `player`. */
export function rename(save: string, player: string) {
  return opening(save).rename(save, player);
}

/** The game in `save` as it stands. Its clock runs if it is visible. */
export function look(save: string, warns: boolean, isVisible: boolean): T.Turn {
  const game = open(save, warns);
  game.setVisible(isVisible);
  return peek(game, save);
}

/** Brings the saved clock up to date, and stops it unless the game is still visible. */
export function saveClock(save: string, warns: boolean, isVisible: boolean) {
  const game = open(save, warns);
  game.setVisible(isVisible);
  return advance(game);
}

/** Carries out a command such as `write C5 7`. */
export function obey(save: string, warns: boolean, command: string) {
  const game = open(save, warns);
  game.obey(command);
  return advance(game);
}

/** Runs the search that the last command left pending. Unless it `stores`, the save stays as it is. */
export function search(save: string, warns: boolean, stores: boolean) {
  const game = open(save, warns);
  game.search();
  return stores ? advance(game) : peek(game, save);
}

/** Forgets the open game, so that its clock goes on from its save. */
export function leave() {
  session.text = undefined;
}

function open(save: string, warns: boolean) {
  return session.of(save, () => new (opening(save).Session)(save, warns));
}

function peek(game: Session, save: string): T.Turn {
  return { ...(JSON.parse(game.turn()) as T.Turn), save };
}

function advance(game: Session) {
  const turn = JSON.parse(game.turn()) as T.Turn;
  session.text = turn.save;
  return turn;
}

/** What to say of a solved game, given all the saves that it ranks among. */
export function result(save: string, saves: string[]) {
  return JSON.parse(opening(save, ...saves).result(save, saves)) as T.Message;
}

export function survey(saves: string[]) {
  return JSON.parse(opening(...saves).survey(saves)) as T.Survey;
}

/** What would become of each of the `incoming` saves. */
export function arrivals(here: string[], incoming: string[]) {
  return JSON.parse(engine().arrivals(here, incoming)) as T.Arrival[];
}

/** The classic games among `saves`, with null for each other. It never waits for the large module. */
export function surveyClassic(saves: string[]) {
  const { games } = JSON.parse(classic().survey(saves)) as T.Survey;
  return games.map((game) => ("Ok" in game ? game.Ok : null));
}

export function blank(size: number, variants: string) {
  return JSON.parse(engine().blank(size, variants)) as T.Sheet;
}

/** The givens of a puzzle, and a sentence for each clash among them. */
export function check(sheet: T.Sheet) {
  return JSON.parse(engine().check(json(sheet))) as T.Checked;
}

export function solve(sheet: T.Sheet) {
  return JSON.parse(engine().solve(json(sheet))) as T.Outcome;
}

export function count(sheet: T.Sheet) {
  return JSON.parse(engine().count(json(sheet))) as T.Tally;
}

export function candidates(sheet: T.Sheet, counts: boolean) {
  return JSON.parse(engine().candidates(json(sheet), counts)) as T.Candidates;
}

/** The clues that leave a puzzle no solution. */
export function cause(sheet: T.Sheet) {
  return JSON.parse(engine().cause(json(sheet))) as T.Cause;
}

/** Givens that finish a draft. Each `number` has other ones. */
export function offer(sheet: T.Sheet, seed: number, number: number) {
  const make = () => new (engine().Finisher)(json(sheet), seed);
  return JSON.parse(finisher.of(json([sheet, seed]), make).offer(number)) as T.Offer;
}

/** The sheet under the rules in `items`, an item on each line. */
export function withRules(sheet: T.Sheet, items: string) {
  return JSON.parse(engine().withRules(json(sheet), items)) as T.Sheet;
}

/** Rates a puzzle that has exactly one solution. */
export function grade(sheet: T.Sheet) {
  return JSON.parse(walk(sheet).grade()) as T.Grade;
}

export function step(sheet: T.Sheet, index: number) {
  return JSON.parse(walk(sheet).step(index)) as T.StepView;
}

function walk(sheet: T.Sheet) {
  const text = json(sheet);
  return walkthrough.of(text, () => new (engine().Walkthrough)(text));
}

export function checkOrder(order: T.Order) {
  engine().checkOrder(json(order));
}

export function make(order: T.Order) {
  return JSON.parse(engine().make(json(order), progress)) as T.Batch;
}

/** Reads the first puzzles of a text or a file in any format. */
export async function read(input: string | Blob, box: string | null = null) {
  const reader = engine();
  const bytes = new Uint8Array(await new Blob([input]).arrayBuffer());
  const name = input instanceof File ? input.name : null;
  return JSON.parse(reader.read(bytes, box, name)) as T.Reading;
}

export function book(chapters: T.BookChapter[], options: T.BookOptions) {
  const printed = engine().printBook(json(chapters), json(options), progress);
  const { pdf, warnings } = printed;
  printed.free();
  return { pdf: new Blob([pdf as Uint8Array<ArrayBuffer>]), warnings };
}
