// All that is drawn across cells: the grid, the walls, a variant's marks and a step's chains.
// Lengths are in cells.

import type { BoardView, Candidate, ChainLink, Marks } from "../engine/types.ts";
import { type Room, placeOf } from "./notes.tsx";

/** Past this many links, arrows hide more than they show. */
const MOST_ARROWS = 40;
/** The room that an arrow leaves around a note. */
const ARROW_GAP = 0.13;

interface Props {
  board: BoardView;
  marks: Marks | null | undefined;
  room: Room;
}

export function Lines({ board, marks, room }: Props) {
  const { side, links } = board;
  return (
    <svg class="lines" viewBox={`0 0 ${side} ${side}`} aria-hidden="true">
      <Layer svg={marks?.under} />
      <path class="thin" d={edges(board, false)} />
      <path class="wall" d={edges(board, true)} />
      <Layer svg={marks?.over} />
      <marker
        id="head"
        viewBox="0 0 4 4"
        refX="3"
        refY="2"
        orient="auto"
        markerWidth="5"
        markerHeight="5"
      >
        <path d="M0 0l4 2-4 2z" />
      </marker>
      {links.length <= MOST_ARROWS &&
        links.map((link, at) => (
          <path key={at} class={link.holds ? "link" : "link denies"} d={arrow(link, board, room)} />
        ))}
    </svg>
  );
}

/** The library writes this markup, and escapes any text in it. */
function Layer({ svg = "" }: { svg: string | undefined }) {
  return <g class="marks" dangerouslySetInnerHTML={{ __html: svg }} />;
}

/** The walls, which run around each region and around the board, or else the other edges of cells. */
function edges({ side, cells }: BoardView, areWalls: boolean): string {
  const regionAt = (x: number, y: number) => {
    const cell = x >= 0 && x < side ? cells[y * side + x] : undefined;
    return cell?.gap ? undefined : cell?.region;
  };
  const segments = Array.from({ length: (side + 1) ** 2 }, (_, at) => {
    const [x, y] = [at % (side + 1), Math.floor(at / (side + 1))];
    const own = regionAt(x, y);
    const isDrawn = (other: typeof own) =>
      areWalls ? own !== other : own === other && own !== undefined;
    const left = isDrawn(regionAt(x - 1, y)) ? `M${x} ${y}v1` : "";
    return left + (isDrawn(regionAt(x, y - 1)) ? `M${x} ${y}h1` : "");
  });
  return segments.join("");
}

/** A slight curve, so that arrows along one row do not hide each other. */
function arrow({ from, to }: ChainLink, board: BoardView, room: Room): string {
  if (from.cell === to.cell) return "";
  const [[x1, y1], [x2, y2]] = [centre(from, board, room), centre(to, board, room)];
  const length = Math.hypot(x2 - x1, y2 - y1);
  const [dx, dy] = [((x2 - x1) / length) * ARROW_GAP, ((y2 - y1) / length) * ARROW_GAP];
  const bend = `${(x1 + x2) / 2 + 2 * dy} ${(y1 + y2) / 2 - 2 * dx}`;
  return `M${x1 + dx} ${y1 + dy}Q${bend} ${x2 - dx} ${y2 - dy}`;
}

function centre({ cell, digit }: Candidate, { cells, side }: BoardView, room: Room) {
  const [x, y] = cells[cell] ? placeOf(digit, cells[cell], room) : [0, 0];
  return [(cell % side) + x, Math.floor(cell / side) + y] as const;
}
