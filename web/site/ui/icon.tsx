const PATHS = {
  back: "M15 5l-7 7 7 7",
  check: "M4 13l5 5L20 6",
  close: "M6 6l12 12M18 6L6 18",
  colour: "M12 3c3 5 6 8 6 12a6 6 0 0 1-12 0c0-4 3-7 6-12z",
  corner: "M3 3h18v18H3zM7 7h1v1H7zM16 7h1v1h-1zM7 16h1v1H7z",
  digit: "M3 3h18v18H3zM8.5 7.5h7l-4.5 9.5",
  erase: "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6",
  forward: "M9 5l7 7-7 7",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  more: "M4 12a1 1 0 1 0 0-.1M11 12a1 1 0 1 0 0-.1M18 12a1 1 0 1 0 0-.1",
  note: "M3 3h18v18H3zM8 11.5v1M12 11.5v1M16 11.5v1",
  pause: "M8 5v14M16 5v14",
  play: "M7 5l12 7-12 7z",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  select: "M4 4h8v8h8v8H4zM18 3v6M15 6h6",
  theme: "M12 4a8 8 0 0 0 0 16 8 8 0 0 0 0-16v16M12 8h6M12 12h8M12 16h6",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
  up: "M5 15l7-7 7 7",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
