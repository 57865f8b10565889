// One cell: its digit or its notes, and all that it shows said in words.

import type { CellView } from "../engine/types.ts";
import { Allowed, Notes, type Room } from "./notes.tsx";
import { Colours, Pencil } from "./pencil.tsx";

interface Props {
  cell: CellView;
  room: Room;
  /** How it stands to the cell under the cursor. */
  relation: "chosen" | "selected" | "same" | "in-line" | undefined;
  /** If it is one of several selected cells, the widths of the frame on its sides. */
  frame: string | undefined;
  /** Whether its notes are a player's. */
  pencilled: boolean | undefined;
  /** The first figure of a number that is being typed here. */
  typing: number | null | undefined;
  tabIndex: number | undefined;
  onChoose: (() => void) | undefined;
}

const HIGHLIGHTS = {
  area: "in the hint’s area",
  focus: "part of the step",
  obstacle: "in the way",
  differs: "the solutions differ here",
  clash: "part of the clash",
};

export function Cell(props: Props) {
  const { cell, relation, frame, typing, tabIndex, onChoose } = props;
  return (
    <div
      role="gridcell"
      class="cell"
      aria-label={describe(cell)}
      aria-selected={onChoose && (relation === "chosen" || relation === "selected")}
      aria-readonly={!onChoose || undefined}
      data-relation={relation}
      data-highlight={cell.highlight}
      style={{ "--frame": frame }}
      tabIndex={tabIndex}
      onFocus={onChoose}
      onClick={onChoose}
    >
      {cell.colours && <Colours colours={cell.colours} />}
      {typing ? <span class="digit typing">{typing}</span> : <Content {...props} />}
    </div>
  );
}

function Content({ cell, room, pencilled }: Props) {
  const { digit, ink, notes, corners = [], pattern, removed, placed, allowed } = cell;
  const isInStep = pattern.some((note) => note !== placed) || removed.length > 0;
  const hasPencil = pencilled && !isInStep && notes.length + corners.length > 0;
  if (placed && !digit && !isInStep) return <span class="digit placed">{placed}</span>;
  // A step's candidates stand in their places, where its chains point.
  if (!digit && !hasPencil) return <Notes cell={cell} room={room} />;
  return (
    <>
      {allowed && (digit ?? String(allowed) !== String(notes)) && <Allowed digits={allowed} />}
      {digit ? (
        <span class={`digit ${ink ?? ""}`}>{digit}</span>
      ) : room.size > 9 && corners.length === 0 ? (
        // A run of numbers with two figures would be too small.
        <Notes cell={cell} room={room} pencilled />
      ) : (
        <Pencil centre={notes} corners={corners} largest={room.size} />
      )}
    </>
  );
}

/** For example, `C5, 7, given`, or `C5, empty, notes 1 2`. */
function describe(cell: CellView): string {
  const { name, digit, ink, notes, highlight, removed, placed, rules } = cell;
  const parts = [
    name,
    digit ?? "empty",
    ink !== "written" && ink,
    cell.allowed && `may only be ${cell.allowed.join(" or ") || "empty"}`,
    notes.length > 0 && `notes ${notes.join(" ")}`,
    cell.corners && `corner notes ${cell.corners.join(" ")}`,
    cell.colours?.join(" and "),
    highlight && HIGHLIGHTS[highlight],
    cell.pattern.length > 0 && !placed && `circled ${cell.pattern.join(" ")}`,
    removed.length > 0 && `cannot be ${removed.join(" or ")}`,
    placed && `must be ${placed}`,
    ...rules,
  ];
  return parts.filter(Boolean).join(", ");
}
