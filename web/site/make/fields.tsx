// The fields of the Make page.

import type { Menus } from "../engine/types.ts";
import { Choices, SizeOptions } from "../ui/menus.tsx";

const MOST_PUZZLES = 10_000;

const SYMMETRIES = {
  none: "None",
  rotate180: "Half turn",
  rotate90: "Quarter turn",
  mirror: "Mirror",
  diagonal: "Diagonal",
};

const PAPERS = { a4: "A4", letter: "Letter", a5: "A5", legal: "Legal", "6x9in": "6 × 9 in" };

export function PuzzleFields({ menus }: { menus: Menus }) {
  const levels = Object.fromEntries(menus.levels.map(({ name, title }) => [name, title]));
  return (
    <>
      <div class="fields">
        <label>
          Count
          <input name="count" type="number" required min={1} max={MOST_PUZZLES} defaultValue="12" />
        </label>
        <Select label="Level" name="level" options={{ any: "Any", ...levels }} />
        <label>
          Size
          <select name="size">
            <SizeOptions sizes={menus.new_sizes} chosen="9" brief />
          </select>
        </label>
        <Select label="Symmetry" name="symmetry" options={SYMMETRIES} />
        <label>
          Seed
          <input
            name="seed"
            inputMode="numeric"
            pattern="\d+"
            placeholder="Random"
            autocomplete="off"
          />
        </label>
      </div>
      <Choices
        legend="Variants"
        name="variants"
        type="checkbox"
        choices={menus.variants}
        chosen={[]}
        brief
      />
    </>
  );
}

export function BookFields() {
  return (
    <fieldset>
      <legend>For a book</legend>
      <div class="fields">
        <label class="wide">
          Title
          <input name="title" placeholder="Sudoku" maxLength={200} autocomplete="off" />
        </label>
        <Select label="Paper" name="paper" options={PAPERS} />
        <label>
          On a page
          <select name="per-page">
            <option value="">What fits</option>
            {[1, 2, 4, 6].map((count) => (
              <option key={count}>{count}</option>
            ))}
          </select>
        </label>
      </div>
      <label class="tick">
        <input type="checkbox" name="solutions" defaultChecked /> Solutions at the back
      </label>
    </fieldset>
  );
}

function Select({
  label,
  name,
  options,
}: {
  label: string;
  name: string;
  options: Record<string, string>;
}) {
  return (
    <label>
      {label}
      <select name={name}>
        {Object.entries(options).map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}
