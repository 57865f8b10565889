// The Solve page: a grid to type into, and what is known about the puzzle in it.

import "./solve.css";

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";

import { Board, PLACEHOLDER } from "../board/board.tsx";
import { Pad, keepFocus } from "../board/pad.tsx";
import { Rules } from "../board/rules.tsx";
import { engine } from "../engine/client.ts";
import { readLink } from "../play/find-game.ts";
import { type Route, address, amend } from "../router.ts";
import { Icon } from "../ui/icon.tsx";
import { useJob } from "../ui/job.ts";
import { isInField, useListener } from "../ui/listener.ts";
import { Analysis, type View } from "./analysis.ts";
import { draft } from "./draft.ts";
import { Findings } from "./findings.tsx";
import { Finish } from "./finish.tsx";
import { RulesForm } from "./rules-form.tsx";
import { Chooser, Source } from "./source.tsx";
import { Steps } from "./steps.tsx";
import { Typist } from "./typist.ts";

export function SolvePage({ route }: { route: Route }) {
  // An address has no room for a digit and the marks beneath it, so its entry keeps the sheet too.
  const [analysis] = useState(
    () =>
      new Analysis((sheet, { setting }) => {
        amend(address("solve", setting.text), sheet);
      }),
  );
  const [typist] = useState(() => new Typist());
  const reader = useJob();
  const isOpen = useSignal(false);
  const showsCandidates = useSignal(true);
  const { cursor } = typist;
  const view = analysis.view.value;
  const checked = analysis.checked.value;
  const version = isOpen.value ? draft.current.value : undefined;

  useLayoutEffect(() => {
    void reader.run("Reading", async (own) => {
      try {
        const sheet = route.sheet ?? (route.text && (await readLink(own, route.text)));
        if (sheet) draft.change({ sheet });
      } finally {
        // After a broken link there is a grid to type into, and an early paste ends only the reading.
        if (!draft.current.value) draft.begin({ sheet: await engine.blank(9, "") });
        isOpen.value = true;
      }
    });
    return analysis.close.bind(analysis);
  }, [analysis, isOpen, reader, route]);

  useLayoutEffect(() => {
    if (version) analysis.open(version.sheet);
  }, [analysis, version]);

  // A refusal stands until the next thing is done.
  useLayoutEffect(
    () => () => {
      if (version) reader.failure.value = null;
    },
    [reader, version, view],
  );

  const givens = checked?.board ?? PLACEHOLDER;
  const candidates = view === "edit" && showsCandidates.value ? analysis.candidates.value : null;
  const shown = {
    edit: (analysis.cause.value ?? candidates)?.board,
    steps: analysis.step.value?.board,
    solution: analysis.outcome.value?.solution,
    finish: analysis.offer.value?.board,
  }[view];

  useLayoutEffect(() => {
    if (cursor.at.value) typist.restart(false);
  }, [typist, cursor, givens.side]);

  const travel = (way: "undo" | "redo") => {
    const written = draft[way]()?.written;
    typist.settle();
    if (written !== undefined) cursor.moveTo(written);
  };

  useListener("pointerdown", ({ target }) => {
    if ((target as Element).closest(".cell")) typist.settle();
  });

  useListener("keydown", (event) => {
    if (isInField(event) || event.altKey) return;
    const way = travelOf(event);
    const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (way) travel(way);
    else if (event.ctrlKey || event.metaKey) return;
    else if (view === "edit") {
      if (!typist.press(event, givens)) return;
    } else if (change && view !== "finish") analysis.stepBy(change);
    else return;
    event.preventDefault();
  });

  return (
    <div class="desk solve">
      <div class="headline">
        <hgroup>
          <h1>Solve</h1>
          {!version?.source && <p>Type, paste a puzzle, or drop a file.</p>}
        </hgroup>
        <Chooser reader={reader} />
        {(["undo", "redo"] as const).map((way) => (
          <button
            key={way}
            aria-label={way === "undo" ? "Undo" : "Redo"}
            aria-disabled={!(way === "undo" ? draft.canUndo : draft.canRedo).value}
            onMouseDown={keepFocus}
            onClick={travel.bind(null, way)}
          >
            <Icon name={way} />
          </button>
        ))}
      </div>
      <Board
        board={shown ?? givens}
        setting={checked?.setting}
        cursor={view === "edit" ? cursor : undefined}
      />
      <div class="side">
        <Views analysis={analysis} />
        {view === "edit" ? (
          <Pad
            board={givens}
            onPress={(number) => {
              typist.pressPad(number, givens);
            }}
          />
        ) : view === "finish" ? (
          <Finish analysis={analysis} />
        ) : (
          <Steps analysis={analysis} />
        )}
        <Findings
          analysis={analysis}
          reader={reader}
          candidates={candidates}
          at={cursor.at.value}
        />
        <div class="actions">
          <label class="option">
            <input
              type="checkbox"
              checked={showsCandidates.value}
              onChange={() => (showsCandidates.value = !showsCandidates.value)}
            />
            Show true candidates
          </label>
          {checked && analysis.outcome.value?.solution && (
            <a class="button" href={address("play", checked.setting.text)}>
              Play it
            </a>
          )}
        </div>
        <Rules board={givens} setting={checked?.setting} />
        <div class="source">
          {checked?.items && <RulesForm items={checked.items} />}
          <Source reader={reader} onLoad={typist.restart.bind(typist)} />
        </div>
      </div>
    </div>
  );
}

function travelOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent) {
  if (!ctrlKey && !metaKey) return ({ u: "undo", r: "redo" } as const)[key];
  return ({ z: shiftKey ? "redo" : "undo", y: "redo" } as const)[key.toLowerCase()];
}

/** The buttons that change what is under them. They never move, so no tap lands on the pad unmeant. */
function Views({ analysis }: { analysis: Analysis }) {
  const { outcome, grade } = analysis;
  const views: [View, string, boolean][] = [
    ["edit", "Edit", true],
    ["steps", "Step by step", !!grade.value?.steps],
    ["solution", "Solution", !!outcome.value?.solution],
    ["finish", "Finish", outcome.value?.status === "several"],
  ];
  return (
    <div class="views" role="group" aria-label="View">
      {views.map(([view, label, isOffered]) => (
        <button
          key={view}
          aria-pressed={view === analysis.view.value}
          aria-disabled={!isOffered}
          onClick={() => {
            if (isOffered) analysis.show(view);
          }}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
