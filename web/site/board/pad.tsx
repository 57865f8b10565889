// The number pad.

import type { BoardView } from "../engine/types.ts";
import { Icon } from "../ui/icon.tsx";

interface Props {
  board: BoardView;
  /** How many keys stand in a row. */
  across?: number;
  /** While notes are being written, those that all the selected cells have. */
  notes?: number[] | undefined;
  /** Takes a number, or 0 to erase. */
  onPress: (number: number) => void;
}

/** A click on a button leaves the focus on the board, so that the keys go on working there. */
export function keepFocus(event: MouseEvent) {
  event.preventDefault();
}

export function Pad({ board: { size, cells }, across, notes, onPress }: Props) {
  const keys = size + 1;
  const usual = Math.ceil(keys / Math.max(size <= 4 ? 1 : 2, Math.ceil(keys / 9)));
  const each = cells.filter(({ gap }) => !gap).length / size;
  const isSpent = (number: number) => cells.filter(({ digit }) => digit === number).length >= each;
  return (
    <div
      class={notes ? "pad noting" : "pad"}
      role="group"
      aria-label={notes ? "Notes pad" : "Number pad"}
      style={{ "--across": across ?? usual }}
      onMouseDown={keepFocus}
    >
      {Array.from({ length: size }, (_, index) => index + 1).map((number) => (
        <button
          key={number}
          class={isSpent(number) ? "spent" : undefined}
          aria-pressed={notes?.includes(number)}
          aria-description={isSpent(number) ? "all placed" : undefined}
          onClick={onPress.bind(null, number)}
        >
          {number}
        </button>
      ))}
      <button aria-label="Erase" onClick={onPress.bind(null, 0)}>
        <Icon name="erase" />
      </button>
    </div>
  );
}
