// What the worker can be asked. Records cross to and from WebAssembly as JSON.

import type * as Classic from "../../generated/classic.js";
import type * as Engine from "../../generated/engine.js";
import { classic, engine, opening } from "./modules.ts";
import type * as T from "./types.ts";
import type { Reply } from "./worker.ts";

const json = JSON.stringify;

const progress = {
  report(done: number, total = 1) {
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

export function gameOf(sheet: T.Sheet, player: string) {
  return JSON.parse(engine().gameOf(json(sheet), player)) as T.Opening;
}

/** The setting of a saved game, and a greeting if it has been begun. */
export function recall(save: string) {
  return JSON.parse(opening(save).recall(save)) as T.Recalled;
}

/** The game in `save` as it stands, with its clock running. */
export function look(save: string, warns: boolean): T.Turn {
  return { ...(JSON.parse(open(save, warns).turn()) as T.Turn), save };
}

/** Carries out a command such as `write C5 7`. With none, only brings the saved clock up to date. */
export function obey(save: string, warns: boolean, command: string | null) {
  const game = open(save, warns);
  if (command !== null) game.obey(command);
  return advance(game);
}

/** Runs the search that the last command left pending. */
export function search(save: string, warns: boolean) {
  const game = open(save, warns);
  game.search();
  return advance(game);
}

/** Forgets the open game, so that its clock goes on from its save. */
export function leave() {
  session.text = undefined;
}

function open(save: string, warns: boolean) {
  return session.of(save, () => new (opening(save).Session)(save, warns));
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

export function book(entries: string, options: T.BookOptions) {
  const pdf = engine().pdf(
    engine().withLevels(entries, progress),
    json(options),
  ) as Uint8Array<ArrayBuffer>;
  return new Blob([pdf], { type: "application/pdf" });
}
