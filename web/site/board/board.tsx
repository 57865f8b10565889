// A board: cells that a screen reader can walk, under the lines and marks of the puzzle.

import "./board.css";

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { BoardView, CellView, Setting } from "../engine/types.ts";
import { Cell } from "./cell.tsx";
import type { Cursor } from "./cursor.ts";
import { Lines } from "./lines.tsx";
import { type Room, hasMark, leastCell, roomFor } from "./notes.tsx";

interface Props {
  board: BoardView;
  setting?: Setting | undefined;
  cursor?: Cursor | undefined;
  /** What to show in place of the digits. */
  cover?: ComponentChildren;
  /** Whether the notes are a player's, and not the candidates of a position. */
  pencilled?: boolean;
}

const NOTHING: Omit<CellView, "name" | "region"> = {
  digit: null,
  ink: null,
  notes: [],
  highlight: null,
  pattern: [],
  removed: [],
  placed: null,
  rules: [],
};

/** What stands on the page until the engine has a board to show. */
export const PLACEHOLDER: BoardView = {
  size: 9,
  side: 9,
  cells: Array.from({ length: 81 }, (_, at) => ({
    ...NOTHING,
    name: "",
    region: Math.floor(at / 27) * 3 + Math.floor((at % 9) / 3),
  })),
  complete: [],
  links: [],
  rules: [],
};

export function Board({ board, setting, cursor, cover, pencilled }: Props) {
  const { size, side, cells } = board;
  const room = roomFor(size, setting);
  // It grows until its notes can be read, but does not shrink again under a finger.
  const grown = useMemo(() => ({ side, cell: 0 }), [side]);
  grown.cell = Math.max(grown.cell, leastCell(cells, room));
  const style = {
    "--size": side,
    "--margin": Math.max(0, ...(setting?.marks?.reach ?? [])),
    "--least-cell": `${grown.cell}px`,
  };
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { current } = pane;
    if (!current || current.scrollWidth === current.clientWidth) return;
    current.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [grown.cell]);
  const isShown = !cover && board !== PLACEHOLDER;
  const columns = cells.slice(0, side).map(({ name }) => name.replace(/\d+$/, ""));
  const rows = columns.map((_, row) => String(row + 1));
  return (
    <div ref={pane} class="board-window" tabIndex={isShown && !cursor ? 0 : undefined}>
      <div
        class="board"
        style={style}
        data-gaps={cells.some(({ gap }) => gap) || undefined}
        data-caged={hasMark(setting, "cage") || undefined}
        data-apart={hasMark(setting, "squares") || undefined}
      >
        <Labels kind="column" labels={columns} complete={board.complete} />
        <Labels kind="row" labels={rows} complete={board.complete} />
        <div class="square">
          {isShown && <Grid board={board} room={room} cursor={cursor} pencilled={pencilled} />}
          <Lines board={board} room={room} marks={isShown ? setting?.marks : null} />
          {cover && <div class="cover">{cover}</div>}
        </div>
      </div>
    </div>
  );
}

function Labels({
  kind,
  labels,
  complete,
}: {
  kind: string;
  labels: string[];
  complete: string[];
}) {
  return (
    <div class={`labels ${kind}s`} aria-hidden="true">
      {labels.map((label, at) => (
        <span key={at} class={complete.includes(`${kind} ${label}`) ? "complete" : undefined}>
          {label}
        </span>
      ))}
    </div>
  );
}

interface GridProps {
  board: BoardView;
  room: Room;
  cursor: Cursor | undefined;
  pencilled: boolean | undefined;
}

function Grid({ board: { side, cells }, room, cursor, pencilled }: GridProps) {
  const grid = useRef<HTMLDivElement>(null);
  const at = cursor?.at.value ?? null;
  const selected = cursor?.selected.value;
  const moves = cursor?.moves.value;
  const chosen = at === null ? undefined : cells[at];

  const movesShown = useRef(moves);
  useLayoutEffect(() => {
    // A cursor that only comes back has not moved, and the focus would choose a cell for it.
    if (moves === undefined) return;
    if (moves !== (movesShown.current ?? moves)) {
      grid.current?.querySelector<HTMLElement>("[tabindex='0']")?.focus();
    }
    movesShown.current = moves;
  }, [moves]);

  const relation = (index: number) => {
    if (at === null) return undefined;
    if (selected) return selected.has(index) ? "selected" : undefined;
    if (index === at) return "chosen";
    if (chosen?.digit && cells[index]?.digit === chosen.digit) return "same";
    const inLine = index % side === at % side || Math.floor(index / side) === Math.floor(at / side);
    const inGrid = cells[index]?.grids?.some((grid) => chosen?.grids?.includes(grid)) ?? true;
    return inLine && inGrid ? "in-line" : undefined;
  };

  const cellAt = (cell: CellView, index: number) =>
    cell.gap ? (
      <div
        key={index}
        role="gridcell"
        aria-label={`${cell.name}, outside the grids`}
        aria-disabled
      />
    ) : (
      <Cell
        key={index}
        cell={cell}
        room={room}
        relation={relation(index)}
        frame={cursor?.frame(index, side)}
        pencilled={pencilled}
        typing={index === at ? cursor?.typed.value : undefined}
        tabIndex={cursor && (index === (at ?? 0) ? 0 : -1)}
        onChoose={cursor?.choose.bind(cursor, index)}
      />
    );

  return (
    <div
      ref={grid}
      class="grid"
      role="grid"
      aria-label={`Sudoku board, ${side} by ${side}`}
      {...cursor?.gridProps}
    >
      {Array.from({ length: side }, (_, row) => (
        <div key={row} role="row">
          {cells.slice(row * side, (row + 1) * side).map((cell, x) => cellAt(cell, row * side + x))}
        </div>
      ))}
    </div>
  );
}
