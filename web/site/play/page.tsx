// The Play page: finds the game that the address names, and puts it on screen.

import "./play.css";

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

import { Board, PLACEHOLDER } from "../board/board.tsx";
import { type Route, amend, go } from "../router.ts";
import { useJob } from "../ui/job.ts";
import { useListener } from "../ui/listener.ts";
import { Messages } from "../ui/messages.tsx";
import { refreshToday } from "./daily.ts";
import { findGame } from "./find-game.ts";
import { Game } from "./game.tsx";
import { Session } from "./session.ts";

export function PlayPage({ route }: { route: Route }) {
  const job = useJob();
  const session = useSignal<Session | null>(null);

  useLayoutEffect(() => {
    void job.run("Opening the puzzle", async (engine) => {
      const found = await findGame(engine, route);
      amend(location.href, found.id);
      session.value = new Session(found);
    });
    return () => {
      job.cancel();
      session.value?.close();
    };
  }, [job, route, session]);

  const shown = session.value?.shown.value;

  // A tab that was left on a daily puzzle, with no move made, wakes up on today's.
  useListener("visibilitychange", () => {
    const isStale = (session.value?.date ?? refreshToday()) < refreshToday();
    if (isStale && !document.hidden && !route.text && !shown?.view.can_undo) go("#/daily");
  });

  if (session.value && shown) return <Game session={session.value} shown={shown} />;
  return (
    <div class="desk">
      <div class="headline">
        <h1 class={job.failure.value ? undefined : "unseen"}>No puzzle to play</h1>
      </div>
      <Board board={PLACEHOLDER} />
      <div class="side">
        <Messages job={job} messages={session.value?.messages.value ?? []} />
        {job.failure.value && (
          <div class="actions">
            <a class="button primary" href="#/daily">
              Today’s puzzle
            </a>
            <a class="button" href="#/new">
              New game
            </a>
          </div>
        )}
      </div>
    </div>
  );
}
