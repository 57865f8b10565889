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

/** Centre notes run through the middle. Corner notes spread along the top and the bottom. */
export function Pencil({ centre, corners }: { centre: number[]; corners: number[] }) {
  if (centre.length + corners.length === 0) return null;
  const top = Math.max(2, Math.ceil(corners.length / 2));
  const edges = [corners.slice(0, top), corners.slice(top)];
  const edgeSize = Math.min(0.27, ...edges.map((edge) => fitting(edge.join(gapIn(corners)))));
  const { lines, size } = wrapped(centre, corners.length > 0 ? 0.9 - 2 * edgeSize : 0.86);
  return (
    <span class="pencil">
      {edges.map((edge, at) => (
        <span key={at} class="corners" style={{ fontSize: `${edgeSize}em` }}>
          {edge.map((note) => (
            <span key={note}>{note}</span>
          ))}
        </span>
      ))}
      <span class="centre" style={{ fontSize: `${size}em` }}>
        {lines.join("\n")}
      </span>
    </span>
  );
}

/** Notes in as many lines as make them largest, within a `height` in cells. */
function wrapped(notes: number[], height: number) {
  const layouts = [1, 2, 3, 4, 5].map((count) => {
    const each = Math.ceil(notes.length / count);
    const lines = Array.from({ length: count }, (_, line) =>
      notes.slice(line * each, (line + 1) * each).join(gapIn(notes)),
    );
    return { lines, size: Math.min(0.32, height / count, ...lines.map(fitting)) };
  });
  return layouts.reduce((best, next) => (next.size > best.size ? next : best));
}

/** Numbers of two figures would run together. */
function gapIn(notes: number[]) {
  return notes.some((note) => note > 9) ? " " : "";
}

/** The size of type, in cells, at which `text` fills a cell's width. A space is half a figure. */
function fitting(text: string) {
  return 0.86 / (FIGURE * (text.length - (text.split(" ").length - 1) / 2));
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
