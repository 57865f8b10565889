// The pad, and beside it the choice of what it enters.

import { Pad, keepFocus } from "../board/pad.tsx";
import { COLOURS, Colours } from "../board/pencil.tsx";
import type { BoardView, CellView } from "../engine/types.ts";
import { Icon } from "../ui/icon.tsx";
import { capitalised } from "../ui/words.ts";

/** Under the library's names for them: each mode's label, and what is said when it is chosen. */
export const MODES = {
  digit: ["Number", "Numbers go in for real."],
  corner: ["Corner", "Numbers go in the corners, as notes."],
  note: ["Centre", "Numbers go in the centre, as notes."],
  colour: ["Colour", "The keys 1 to 9 colour the cells."],
} as const;

export type Mode = keyof typeof MODES;

export const MODE_ORDER = Object.keys(MODES) as Mode[];

/** The library's command for a key of the pad, or 0 to erase, in some cells. */
export function editOf(mode: Mode, key: number, cells: CellView[]): string {
  const names = cells.map(({ name }) => name).join(",");
  if (key === 0) return `erase ${names} ${mode}`;
  if (mode === "colour") return `colour ${names} ${COLOURS[key - 1] ?? ""}`;
  return `${mode === "digit" ? "put" : mode} ${names} ${key}`;
}

export function rowsOfKeys({ size }: BoardView): number {
  return Math.max(2, Math.round(Math.sqrt((size + 1) / 2.2)));
}

interface Props {
  board: BoardView;
  selected: CellView[];
  mode: Mode;
  onMode: (mode: Mode) => void;
  onPress: (key: number) => void;
}

export function Keypad({ board, selected, mode, onMode, onPress }: Props) {
  const holes = selected.filter(({ digit }) => digit === null);
  const notes = inAll(holes.map((cell) => (mode === "corner" ? (cell.corners ?? []) : cell.notes)));
  return (
    <div class="keypad" data-mode={mode}>
      {mode === "colour" ? (
        <Palette selected={selected} onPress={onPress} />
      ) : (
        <Pad
          board={board}
          across={Math.ceil((board.size + 1) / rowsOfKeys(board))}
          notes={mode === "digit" ? undefined : notes}
          onPress={onPress}
        />
      )}
      <div class="modes" role="group" aria-label="What the pad enters" onMouseDown={keepFocus}>
        {MODE_ORDER.map((each) => (
          <button key={each} aria-pressed={each === mode} onClick={onMode.bind(null, each)}>
            <Icon name={each} /> {MODES[each][0]}
          </button>
        ))}
      </div>
    </div>
  );
}

function Palette({ selected, onPress }: Pick<Props, "selected" | "onPress">) {
  const pressed = inAll(selected.map(({ colours }) => colours ?? []));
  return (
    <div class="pad palette" role="group" aria-label="Colour pad" onMouseDown={keepFocus}>
      {COLOURS.map((colour, index) => (
        <button
          key={colour}
          aria-label={capitalised(colour)}
          title={`${capitalised(colour)} (${index + 1})`}
          aria-pressed={pressed.includes(colour)}
          onClick={onPress.bind(null, index + 1)}
        >
          <Colours colours={[colour]} />
          {pressed.includes(colour) && <Icon name="check" />}
        </button>
      ))}
      <button aria-label="Erase" onClick={onPress.bind(null, 0)}>
        <Icon name="erase" />
      </button>
    </div>
  );
}

function inAll<Item>(lists: Item[][]): Item[] {
  return lists[0]?.filter((item) => lists.every((list) => list.includes(item))) ?? [];
}
