// The first puzzle of each chapter that was made.

import { useSignal } from "@preact/signals";

import { Board } from "../board/board.tsx";
import { Rules } from "../board/rules.tsx";
import { Select } from "../ui/menus.tsx";
import type { Made } from "./work.ts";

export function Preview({ made: { chapters } }: { made: Made }) {
  const picked = useSignal("0");
  const at = Math.min(Number(picked.value), chapters.length - 1);
  const first = chapters[at]?.first;
  if (!first) return null;
  return (
    <figure>
      <figcaption>
        {chapters.length === 1 ? (
          "The first puzzle"
        ) : (
          <Select
            label="The first puzzle of"
            options={chapters.map(({ title }, at) => [String(at), `${at + 1}. ${title}`])}
            value={String(at)}
            onChoose={(value) => (picked.value = value)}
          />
        )}
      </figcaption>
      <div>
        <Board {...first} />
        <Rules {...first} />
      </div>
    </figure>
  );
}
