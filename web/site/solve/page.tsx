// The Solve page: a grid to type into, and what is known about the puzzle in it.

import "./solve.css";

import { useLayoutEffect, useState } from "preact/hooks";

import { Board, PLACEHOLDER } from "../board/board.tsx";
import { Cursor } from "../board/cursor.ts";
import { Pad } from "../board/pad.tsx";
import { Rules } from "../board/rules.tsx";
import { readLink } from "../play/find-game.ts";
import { type Route, address } from "../router.ts";
import { isInField, useListener } from "../ui/listener.ts";
import { Messages } from "../ui/messages.tsx";
import { Analysis } from "./analysis.ts";
import { Source } from "./source.tsx";
import { Steps } from "./steps.tsx";

export function SolvePage({ route: { text } }: { route: Route }) {
  const [analysis] = useState(() => new Analysis());
  const [cursor] = useState(() => new Cursor());
  const { job, picture, findings, solution, grade, showing } = analysis;

  useLayoutEffect(() => {
    analysis.load((engine) => (text ? readLink(engine, text) : engine.blank(9, "")));
    return job.cancel.bind(job);
  }, [analysis, job, text]);

  const givens = picture.value?.board ?? PLACEHOLDER;
  const step = showing.value === "solution" ? null : showing.value;
  const board = step?.board ?? (showing.value && solution.value) ?? givens;

  useLayoutEffect(() => {
    cursor.at.value = null;
  }, [cursor, givens.side]);

  /** The cursor moves on, so that a puzzle can be typed straight through. */
  const enter = (at: number, number: number) => {
    if (number > givens.size) return;
    analysis.write(at, number);
    const next = givens.cells.findIndex(({ gap }, index) => index > at && !gap);
    cursor.moveTo(Math.max(next, at));
  };

  const pressPad = (number: number) => {
    const at = cursor.at.value ?? 0;
    if (number === 0) analysis.write(at, 0);
    else enter(at, number);
  };

  useListener("keydown", (event) => {
    if (isInField(event) || event.altKey || event.ctrlKey || event.metaKey) return;
    const at = cursor.at.value;
    const erases = cursor.typed.value === null && ["Backspace", "Delete"].includes(event.key);
    if (showing.value) {
      const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!change) return;
      analysis.stepBy(change);
    } else if (at !== null && erases) {
      const isBack = event.key === "Backspace" && !analysis.sheet.value?.digits[at];
      const erased = isBack
        ? Math.max(
            givens.cells.slice(0, at).findLastIndex(({ gap }) => !gap),
            0,
          )
        : at;
      analysis.write(erased, 0);
      cursor.moveTo(erased);
    } else {
      if (/^[\d.]$/.test(event.key) && at === null) cursor.moveTo(0);
      if (!cursor.press(event, givens, enter)) return;
    }
    event.preventDefault();
  });

  return (
    <div class="desk solve">
      <div class="headline">
        <hgroup>
          <h1>Solve</h1>
          <p>Type into the grid, paste a puzzle, or drop a file.</p>
        </hgroup>
      </div>
      <Board
        board={board}
        setting={picture.value?.setting}
        cursor={showing.value ? undefined : cursor}
      />
      <div class="side">
        {showing.value ? <Steps analysis={analysis} /> : <Pad board={givens} onPress={pressPad} />}
        <Messages job={job} messages={step ? [] : findings.value}>
          {!step && grade.value && <p>{grade.value.summary ?? "The grid is full already."}</p>}
        </Messages>
        {solution.value && picture.value && (
          <div class="actions">
            {showing.value ? (
              <button key="show" onClick={analysis.showSolution.bind(analysis, false)}>
                Edit the givens
              </button>
            ) : (
              <button
                key="show"
                class="primary"
                onClick={analysis.showSolution.bind(analysis, true)}
              >
                Solution
              </button>
            )}
            {!step && !!grade.value?.steps && (
              <button onClick={analysis.showStep.bind(analysis, 0)}>Step by step</button>
            )}
            <a class="button" href={address("play", picture.value.setting.text)}>
              Play it
            </a>
          </div>
        )}
        <Rules board={givens} setting={picture.value?.setting} />
        <Source analysis={analysis} />
      </div>
    </div>
  );
}
