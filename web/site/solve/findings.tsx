// What is known of the puzzle, in words.

import { useMemo } from "preact/hooks";

import type { Candidates, Message, Outcome, Tally } from "../engine/types.ts";
import type { Job } from "../ui/job.ts";
import { Messages } from "../ui/messages.tsx";
import { counted } from "../ui/words.ts";
import type { Analysis } from "./analysis.ts";

interface Props {
  analysis: Analysis;
  /** It brings other puzzles. */
  reader: Job;
  /** The candidates, if they are on the board. */
  candidates: Candidates | null;
  /** The chosen cell. */
  at: number | null;
}

export function Findings({ analysis, reader, candidates, at }: Props) {
  const { job, view, checked, outcome, tally, cause, grade, isComplete } = analysis;
  const [status, count] = [outcome.value?.status, tally.value];
  // A new message would be announced again.
  const judged = useMemo(() => status && verdict(status, count), [status, count]);
  // Beside a refusal, a verdict would seem to be on what was refused.
  if (reader.failure.value ?? reader.task.value) return <Messages job={reader} />;
  if (view.value === "steps" || view.value === "finish") return <Messages job={job} />;
  const said = [...(checked.value?.clashes ?? []), judged, cause.value?.message];
  return (
    <Messages job={job} messages={said}>
      {candidates && <p>{differences(candidates)}</p>}
      {candidates && at !== null && <Counts candidates={candidates} at={at} />}
      {grade.value && <p>{grade.value.summary ?? "The grid is full already."}</p>}
      {!isComplete.value && job.failure.value && (
        <button onClick={analysis.resume.bind(analysis)}>Resume</button>
      )}
    </Messages>
  );
}

function verdict(status: Outcome["status"], tally: Tally | null): Message {
  if (status === "unique") return { tone: "good", text: "Exactly one solution." };
  if (status === "no solution") return { tone: "bad", text: "No solution." };
  const more = tally?.is_exact ? "" : " or more";
  const count = tally ? `: ${tally.solutions.toLocaleString("en")}${more}` : "";
  return { tone: "neutral", text: `Several solutions${count}.` };
}

function differences({ board: { cells } }: Candidates) {
  const differing = cells.filter(({ highlight }) => highlight === "differs").length;
  if (differing === 0) return "They differ only in what the rules add to the grid.";
  const finishes = cells.some(({ pattern }) => pattern.length > 0);
  const finish = finishes ? " Any circled candidate leaves just one." : "";
  return `They differ in ${counted(differing, "marked cell")}.${finish}`;
}

/** The solutions behind each candidate of a cell. */
function Counts({ candidates: { board, counts }, at }: { candidates: Candidates; at: number }) {
  const [cell, ofCell] = [board.cells[at], counts?.[at]];
  if (!cell?.notes.length || !ofCell) return null;
  const each = cell.notes.map((digit) => `${digit} in ${ofCell[digit - 1]}`);
  return (
    <p>
      Of those solutions, {cell.name} is {new Intl.ListFormat("en-GB").format(each)}.
    </p>
  );
}
