// One cell: its digit or its notes, and all that it shows said in words.

import type { CellView } from "../engine/types.ts";
import { Colours, Pencil } from "./pencil.tsx";

interface Props {
  cell: CellView;
  size: number;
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

function Content({ cell, size, pencilled }: Props) {
  const { digit, ink, notes, pattern, removed, placed } = cell;
  if (digit) return <span class={`digit ${ink ?? ""}`}>{digit}</span>;
  if (placed) return <span class="digit placed">{placed}</span>;
  // A step's candidates stand in their places, where its chains point.
  if (pencilled && pattern.length + removed.length === 0) {
    return <Pencil centre={notes} corners={cell.corners ?? []} />;
  }
  const shown = [...new Set([...notes, ...pattern, ...removed])];
  if (shown.length === 0) return null;
  const part = (note: number) =>
    removed.includes(note) ? "removed" : pattern.includes(note) ? "pattern" : undefined;
  return (
    <span class="notes">
      {shown.map((note) => {
        const { row, column } = placeOfNote(note, size);
        return (
          <span key={note} class={part(note)} style={{ gridArea: `${row + 1} / ${column + 1}` }}>
            {note}{" "}
          </span>
        );
      })}
    </span>
  );
}

/** A note always stands in the same place, on a small square grid in its cell. */
export function placeOfNote(note: number, size: number) {
  const across = Math.ceil(Math.sqrt(size));
  return { across, row: Math.floor((note - 1) / across), column: (note - 1) % across };
}

/** For example, `C5, 7, given`, or `C5, empty, notes 1 2`. */
function describe(cell: CellView): string {
  const { name, digit, ink, notes, highlight, removed, placed, rules } = cell;
  const parts = [
    name,
    digit ?? "empty",
    ink !== "written" && ink,
    notes.length > 0 && `notes ${notes.join(" ")}`,
    cell.corners && `corner notes ${cell.corners.join(" ")}`,
    cell.colours?.join(" and "),
    highlight && HIGHLIGHTS[highlight],
    removed.length > 0 && `cannot be ${removed.join(" or ")}`,
    placed && `must be ${placed}`,
    ...rules,
  ];
  return parts.filter(Boolean).join(", ");
}
