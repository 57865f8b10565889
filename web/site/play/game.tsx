// A game on screen: the board, what is said about it, the pad and the keys.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Board } from "../board/board.tsx";
import { keepFocus } from "../board/pad.tsx";
import { Rules } from "../board/rules.tsx";
import { go } from "../router.ts";
import { Icon } from "../ui/icon.tsx";
import { isInField, useListener } from "../ui/listener.ts";
import { Messages } from "../ui/messages.tsx";
import { counted, heading } from "../ui/words.ts";
import { Clock } from "./clock.tsx";
import { Controls } from "./controls.ts";
import { inWords, today } from "./daily.ts";
import { Keypad, rowsOfKeys } from "./keypad.tsx";
import type { Session, Shown } from "./session.ts";
import { Ending, Tools } from "./tools.tsx";

interface Props {
  session: Session;
  shown: Shown;
}

export function Game({ session, shown }: Props) {
  const { view } = shown;
  const [controls] = useState(() => new Controls(session, view.board));
  const { selection, mode } = controls;
  const selected = selection.cells.flatMap((at) => view.board.cells[at] ?? []);
  const obey = (command: string) => session.obey.bind(session, command);

  useListener("keydown", (event) => {
    if (!isInField(event) && !event.altKey && controls.press(event, view)) event.preventDefault();
  });

  // After a pause, the focus goes back to the cursor's cell.
  useLayoutEffect(() => {
    if (!view.paused && selection.at.peek() !== null) selection.moves.value++;
  }, [selection, view.paused]);

  const cover = view.paused && (
    <button class="primary" onClick={obey("resume")}>
      <Icon name="play" /> Resume
    </button>
  );

  return (
    <div class="desk game" data-status={view.status} style={{ "--rows": rowsOfKeys(view.board) }}>
      <Headline session={session} shown={shown} />
      <Board
        board={view.board}
        setting={session.setting.value}
        cursor={selection}
        cover={cover}
        pencilled
      />
      <p class="unseen" aria-live="polite">
        {selected.length > 1 && `${selected.length} cells selected`}
      </p>
      <div class="side">
        <Reply session={session} shown={shown} />
        {view.question && (
          <div class="question" role="group" aria-label={view.question} onMouseDown={keepFocus}>
            <b aria-hidden="true">{view.question}</b>
            <button class="primary" onClick={obey("yes")}>
              Yes
            </button>
            <button
              onClick={view.status === "given_up" ? go.bind(null, "#/new", null) : obey("no")}
            >
              No
            </button>
          </div>
        )}
        {view.status === "solved" ? (
          <Ending session={session} />
        ) : (
          <div class="controls" inert={view.paused}>
            <Keypad
              board={view.board}
              selected={selected}
              mode={mode.value}
              onMode={controls.toggleMode.bind(controls)}
              onPress={(key) => {
                controls.enter(key);
              }}
            />
            <Tools session={session} view={view} controls={controls} />
          </div>
        )}
      </div>
    </div>
  );
}

/** What is said, and under it the rules. */
function Reply({ session, shown: { view } }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const messages = session.messages.value;
  const task = session.search.task.value;
  // The player may have scrolled down to the rules.
  useLayoutEffect(() => {
    box.current?.scrollTo(0, 0);
  }, [messages, task]);
  return (
    <div ref={box} class="reply" tabIndex={0} role="group" aria-label="Messages">
      <Messages job={session.search} messages={messages}>
        {view.question && <p class="unseen">{view.question}</p>}
      </Messages>
      <Rules board={view.board} setting={session.setting.value} />
    </div>
  );
}

function Headline({ session, shown }: Props) {
  const { kind, player, status, paused, to_go, hints } = shown.view;
  const facts = [
    session.date && inWords(session.date),
    status === "solved" ? "solved" : `${to_go} to go`,
    hints > 0 && counted(hints, "hint"),
  ];
  return (
    <div class="headline">
      <hgroup>
        <h1>{heading(kind)}</h1>
        <p>
          {facts.filter(Boolean).join(" · ")} · <bdi>{player}</bdi>
        </p>
      </hgroup>
      <Clock shown={shown} />
      {status === "playing" && (
        <button
          class="quiet"
          aria-label={paused ? "Run the clock" : "Pause"}
          onClick={session.obey.bind(session, paused ? "resume" : "pause")}
        >
          <Icon name={paused ? "play" : "pause"} />
        </button>
      )}
      {session.date && session.date < today.value && (
        <button
          class="primary"
          aria-label="Today’s puzzle"
          onClick={go.bind(null, "#/daily", null)}
        >
          Today
        </button>
      )}
      <a class="button" href="#/new" aria-label="New game">
        New
      </a>
    </div>
  );
}
