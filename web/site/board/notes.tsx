// The candidates in a cell: which are shown, where each stands, and how large. Lengths are in cells.

import "./notes.css";

import type { CellView, Setting } from "../engine/types.ts";

/** The smallest type that can be read, in pixels. */
const LEAST_TYPE = 7.5;

/** Where a board's notes may stand. */
export interface Room {
  /** The number of digits. */
  size: number;
  /** From each side of the cell, and from its top. */
  inset: number;
  top: number;
}

/** Notes keep clear of a cage's outline and total, and within the squares of a futoshiki. */
export function roomFor(size: number, setting: Setting | undefined): Room {
  if (hasMark(setting, "cage")) return { size, inset: 0.12, top: 0.29 };
  const inset = hasMark(setting, "squares") ? 0.19 : 0.05;
  return { size, inset, top: inset };
}

export function hasMark(setting: Setting | undefined, kind: string) {
  return setting?.marks?.over.includes(`class="${kind}`) ?? false;
}

/** Its notes and what a step marks, or else the puzzle's own pencil marks. */
function shownIn({ notes, pattern, removed, allowed = [] }: CellView) {
  const shown = [...new Set([...notes, ...pattern, ...removed])].sort((a, b) => a - b);
  return shown.length > 0 ? shown : allowed;
}

/** Up to nine digits each have a place of their own. More would be too small, so they close up. */
function layOut(count: number, { size, inset, top }: Room) {
  const places = size > 9 ? Math.max(1, count) : size;
  const columns = Math.ceil(Math.sqrt(places));
  const width = (1 - 2 * inset) / columns;
  const height = (1 - top - inset) / Math.ceil(places / columns);
  return { columns, width, height, type: Math.min(1.1 * height, (size > 9 ? 0.86 : 1) * width) };
}

/** The middle of a note, from the corner of its cell. */
export function placeOf(note: number, cell: CellView, room: Room): [number, number] {
  const shown = shownIn(cell);
  const { columns, width, height } = layOut(shown.length, room);
  const at = room.size > 9 ? shown.indexOf(note) : note - 1;
  return [
    room.inset + ((at % columns) + 0.5) * width,
    room.top + (Math.floor(at / columns) + 0.5) * height,
  ];
}

/** The side of the smallest cell in which the notes of all these can be read, in pixels. */
export function leastCell(cells: CellView[], room: Room) {
  const count = (cell: CellView) =>
    cell.digit ? 0 : shownIn(cell).length + (cell.corners?.length ?? 0);
  const most = Math.max(...cells.map(count));
  return most > 0 ? LEAST_TYPE / layOut(most, room).type : 0;
}

interface Props {
  cell: CellView;
  room: Room;
  /** Whether they are a player's. */
  pencilled?: boolean;
}

export function Notes({ cell, room, pencilled }: Props) {
  const { pattern, removed, placed, allowed } = cell;
  const shown = shownIn(cell);
  if (shown.length === 0) return null;
  const partOf = (note: number) => {
    if (removed.includes(note)) return "removed";
    if (note === placed) return "placed";
    return pattern.includes(note) ? "pattern" : undefined;
  };
  return (
    <span
      class={pencilled ? "notes pencilled" : allowed ? "notes given" : "notes"}
      style={{ "--type": layOut(shown.length, room).type }}
    >
      {shown.map((note) => {
        const [left, top] = placeOf(note, cell, room).map((share) => `${100 * share}%`);
        return (
          <span
            key={note}
            class={partOf(note)}
            data-wide={note > 9 || undefined}
            style={{ left, top }}
          >
            {note}{" "}
          </span>
        );
      })}
    </span>
  );
}

/** The puzzle's own pencil marks, along the foot of a cell that has something else in it. */
export function Allowed({ digits }: { digits: number[] }) {
  const text = digits.join(digits.some((digit) => digit > 9) ? " " : "");
  return (
    <span
      class="allowed"
      data-text={text}
      style={{ fontSize: `${Math.min(0.22, 1.4 / text.length)}em` }}
    />
  );
}
