// The Games page: games to continue, best times, past games, and saves in and out.

import "./pages.css";

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useCallback, useEffect } from "preact/hooks";

import type { BestTime, Message, SavedGame } from "../engine/types.ts";
import { address, go } from "../router.ts";
import { importFiles } from "../store/import.ts";
import * as lasting from "../store/lasting.ts";
import * as saves from "../store/saves.ts";
import { exportAll, exportGame } from "../store/transfer.ts";
import { FileButton } from "../ui/files.tsx";
import { useJob } from "../ui/job.ts";
import { Messages } from "../ui/messages.tsx";
import { capitalised, heading } from "../ui/words.ts";

export function GamesPage() {
  const job = useJob();
  const survey = useSignal<Awaited<ReturnType<typeof saves.survey>> | null>(null);
  const messages = useSignal<Message[]>([]);

  const refresh = useCallback(
    () =>
      void job.run("Reading your games", async (engine) => {
        survey.value = await saves.survey(engine);
      }),
    [job, survey],
  );

  /** A change takes no engine from the job, so it is finished even if the page is left. */
  const change = (task: string, work: () => Promise<Message[]>) =>
    void job.run(task, async () => {
      messages.value = await work();
      refresh();
    });

  useEffect(() => {
    const mounted = new AbortController();
    saves.watch("", mounted.signal, refresh);
    refresh();
    return mounted.abort.bind(mounted);
  }, [refresh]);

  const forget = (id: string) => {
    if (!confirm("Delete this game for good?")) return;
    change("Deleting the game", async () => {
      await saves.remove(id);
      return [{ tone: "neutral", text: "The game is deleted." }];
    });
  };

  const { games = [], unreadable = [], standings = [] } = survey.value ?? {};
  const line = (game: SavedGame & { id: string }) => (
    <Line key={game.id} id={game.id} name={`${game.kind}, ${game.age}`} onDelete={forget}>
      <GameLink game={game} />
    </Line>
  );
  const open = games.filter(({ status }) => status === "playing");
  const past = games.filter(({ status }) => status !== "playing");

  return (
    <div class="page">
      <div class="title">
        <h1>Your games</h1>
        <div class="actions">
          <FileButton
            multiple
            onFiles={(files) => {
              change("Importing your games", () => importFiles(files));
            }}
          >
            Import
          </FileButton>
          <button onClick={() => void job.run("Packing your games", exportAll)}>Export all</button>
        </div>
      </div>
      <Messages job={job} messages={messages.value} />
      {survey.value && (
        <>
          {unreadable.length > 0 && (
            <Section title="Kept, but not used">
              {unreadable.map(({ id, cause }) => (
                <Line key={id} id={id} name={id} onDelete={forget}>
                  <span>
                    <b>{id}</b> <small>{capitalised(cause)}</small>
                  </span>
                </Line>
              ))}
            </Section>
          )}
          <Section title="Continue">
            {open.map(line)}
            <li class="more-games">
              <a href="#/new">New game</a> <a href="#/daily">Today’s puzzle</a>
            </li>
          </Section>
          <Keeping />
          <BestTimes standings={standings} />
          {past.length > 0 && <Section title="Past games">{past.map(line)}</Section>}
        </>
      )}
    </div>
  );
}

/** Says so while the browser may erase the games. */
function Keeping() {
  const answer = useSignal<"lasting" | "unasked" | "refused">("lasting");
  useEffect(() => {
    void lasting.isLasting().then((it) => (answer.value = it ? "lasting" : "unasked"));
  }, [answer]);
  if (answer.value === "lasting") return null;
  const ask = async () => (answer.value = (await lasting.ask()) ? "lasting" : "refused");
  return (
    <section class="keeping" aria-label="Keeping your games">
      <p>
        This browser has not agreed to keep your games. It may erase them to make room, and Safari
        does after a week without a visit. Export them, or add the site to your home screen.
      </p>
      <div class="actions">
        <button onClick={() => void ask()}>Ask it to keep them</button>
        <span aria-live="polite">{answer.value === "refused" && "It has refused, for now."}</span>
      </div>
    </section>
  );
}

function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <ul class="saves">{children}</ul>
    </section>
  );
}

interface LineProps {
  id: string;
  /** What tells its buttons from the others' for a screen reader. */
  name: string;
  onDelete: (id: string) => void;
  children: ComponentChildren;
}

function Line({ id, name, onDelete, children }: LineProps) {
  return (
    <li>
      {children}
      <button class="quiet" aria-label={`Export ${name}`} onClick={exportGame.bind(null, id)}>
        Export
      </button>
      <button class="quiet" aria-label={`Delete ${name}`} onClick={onDelete.bind(null, id)}>
        Delete
      </button>
    </li>
  );
}

function GameLink({ game }: { game: SavedGame & { id: string } }) {
  const href = address("play", game.text);
  // Two saves may be of one puzzle, which the address alone would not tell apart.
  const open = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(href, game.id);
  };
  return (
    <a href={href} onClick={open}>
      <b>{heading(game.kind)}</b>{" "}
      <small>
        <bdi>{game.player}</bdi> · {game.time} · {game.progress} · {game.age}
      </small>
    </a>
  );
}

function BestTimes({ standings }: { standings: BestTime[] }) {
  return (
    <section aria-label="Best times">
      <h2>Best times</h2>
      {standings.length === 0 ? (
        <p class="aside">Finish a puzzle without hints, and your time will stand here.</p>
      ) : (
        <table>
          <thead>
            <tr>
              {["Player", "Puzzle", "Won", "Best", "Latest"].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {standings.map(({ player, kind, won, best, latest, trend }, row) => (
              <tr key={row}>
                <td class="player">{player}</td>
                <td>{heading(kind)}</td>
                <td>{won}</td>
                <td>
                  <b>{best}</b>
                </td>
                <td>
                  {latest.join(", ")} {trend && <i>{trend}</i>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
