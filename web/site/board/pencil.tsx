// What a player adds to a cell besides its digit: centre notes, corner notes and colours.

import "./pencil.css";

import type { Colour } from "../engine/types.ts";

/** In the order of the keys 1 to 9. */
export const COLOURS = [
  "red",
  "orange",
  "yellow",
  "green",
  "teal",
  "blue",
  "purple",
  "pink",
  "grey",
] as const satisfies Colour[];

/** The width of a figure, as a share of its height. */
const FIGURE = 0.62;

interface Props {
  centre: number[];
  corners: number[];
  /** The largest number of the board. */
  largest: number;
}

/** Centre notes run through the middle. Corner notes spread along the top and the bottom. */
export function Pencil({ centre, corners, largest }: Props) {
  if (centre.length + corners.length === 0) return null;
  // Where there is a 12, it must not look like a 1 and a 2.
  const gap = largest > 9 ? " " : "";
  const top = Math.max(2, Math.ceil(corners.length / 2));
  const edges = [corners.slice(0, top), corners.slice(top)];
  const edgeSize = Math.min(0.27, ...edges.map((edge) => fitting(edge.join(gap))));
  const { lines, size } = wrapped(centre, gap, corners.length > 0 ? 0.9 - 2 * edgeSize : 0.86);
  return (
    <span class="pencil">
      {edges.map((edge, at) => (
        <span key={at} class="corners" style={{ fontSize: typeOf(edgeSize) }}>
          {edge.map((note) => (
            <span key={note} data-text={note} />
          ))}
        </span>
      ))}
      <span class="centre" data-spaced={!!gap || undefined} style={{ fontSize: typeOf(size) }}>
        {lines.map((line) => line.join(" ")).join("\n")}
      </span>
    </span>
  );
}

/** On a large board, notes stay small beside the numbers. */
function typeOf(size: number) {
  return `min(${size}em, 0.25rem + 0.2em)`;
}

/** Notes in as many lines as make them largest, within a `height` in cells. */
function wrapped(notes: number[], gap: string, height: number) {
  const layouts = [1, 2, 3, 4, 5].map((count) => {
    const each = Math.ceil(notes.length / count);
    const lines = Array.from({ length: count }, (_, line) =>
      notes.slice(line * each, (line + 1) * each),
    );
    return {
      lines,
      size: Math.min(0.32, height / count, ...lines.map((line) => fitting(line.join(gap)))),
    };
  });
  return layouts.reduce((best, next) => (next.size > best.size ? next : best));
}

/** The size of type, in cells, at which `text` fills a cell's width. A space is narrower than a figure. */
function fitting(text: string) {
  return 0.84 / (FIGURE * (text.length - (text.split(" ").length - 1) / 4));
}

/** Several colours share the cell. Each has a notch in its own place, for those who see them alike. */
export function Colours({ colours }: { colours: Colour[] }) {
  return (
    <span class="colours">
      {colours.map((colour) => (
        <span
          key={colour}
          style={{ "--tint": `var(--tint-${colour})`, "--place": COLOURS.indexOf(colour) }}
        />
      ))}
    </span>
  );
}
