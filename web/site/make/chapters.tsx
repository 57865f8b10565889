// The chapters on the Make page: each has a kind, a size, a level and a count.

import type { Choice, Menus } from "../engine/types.ts";
import { Icon } from "../ui/icon.tsx";
import { Select, SizeField } from "../ui/menus.tsx";
import { type Bound, Input, binder } from "./fields.tsx";
import { type Chapter, chapterLike } from "./form.ts";

const MOST_PUZZLES = 10_000;

const titled = (choices: Choice[]) => choices.map(({ name, title }) => [name, title] as const);

export function Chapters({
  menus,
  value: chapters,
  onChoose,
}: Bound<Chapter[]> & { menus: Menus }) {
  const total = chapters.reduce((sum, { count }) => sum + Number(count), 0);
  const isAlone = chapters.length === 1;
  return (
    <>
      {chapters.map((chapter, at) => {
        const bind = binder(chapter, (changed) => onChoose(chapters.with(at, changed)));
        const others = chapters.toSpliced(at, 1);
        const room = Math.max(1, MOST_PUZZLES - total + Number(chapter.count));
        return (
          <fieldset key={chapter.key} class="chapter">
            <legend>{isAlone ? "Puzzles" : `Chapter ${at + 1}`}</legend>
            <div class="order">
              {at > 0 && (
                <button
                  type="button"
                  class="quiet"
                  aria-label={`Move chapter ${at + 1} up`}
                  onClick={() => onChoose(others.toSpliced(at - 1, 0, chapter))}
                >
                  <Icon name="up" />
                </button>
              )}
              {!isAlone && (
                <button
                  type="button"
                  class="quiet"
                  aria-label={`Remove chapter ${at + 1}`}
                  onClick={() => onChoose(others)}
                >
                  <Icon name="close" />
                </button>
              )}
            </div>
            <div class="fields">
              <Kind variants={menus.variants} {...bind("variants")} />
              <SizeField
                sizes={menus.sizes}
                chosen={chapter.size}
                onChoose={bind("size").onChoose}
                brief
              />
              <Select
                label="Level"
                options={[["any", "Any"], ...titled(menus.levels)]}
                {...bind("level")}
              />
              <Input label="Count" required min={1} max={room} {...bind("count")} />
              {!isAlone && (
                <Input
                  label="Heading"
                  wide
                  maxLength={200}
                  placeholder={nameOf(chapter, menus)}
                  {...bind("title")}
                />
              )}
            </div>
          </fieldset>
        );
      })}
      <button
        type="button"
        class="add"
        onClick={() => onChoose([...chapters, chapterLike({ ...chapters.at(-1), title: "" })])}
      >
        Add a chapter
      </button>
    </>
  );
}

/** A menu for each variant that is chosen, and one more. */
function Kind({ variants, value, onChoose }: Bound<string> & { variants: Choice[] }) {
  const chosen = value.split(",").filter(Boolean);
  const slots = [...chosen, ""];
  return slots.map((name, at) => (
    <Select
      key={at}
      label={at === 0 ? "Kind" : "And"}
      options={[
        ["", at === 0 ? "Classic" : "No more rules"],
        ...titled(variants).filter(([it]) => it === name || !chosen.includes(it)),
      ]}
      value={name}
      onChoose={(picked) => onChoose(slots.with(at, picked).filter(Boolean).join(","))}
    />
  ));
}

/** The heading of each chapter. A book of one has none. */
export function titlesOf(chapters: Chapter[], menus: Menus): string[] {
  return chapters.map((it) => (chapters.length === 1 ? "" : it.title.trim() || nameOf(it, menus)));
}

/** Such as `Hard Killer` or `Easy 6×6`. */
function nameOf({ level, size, variants }: Chapter, menus: Menus): string {
  const chosen = [level, ...variants.split(",")];
  const words = [...menus.levels, ...menus.variants].filter(({ name }) => chosen.includes(name));
  const titles = words.map(({ title }) => title);
  return [...titles, ...(size === "9" ? [] : [`${size}×${size}`])].join(" ") || "Classic";
}
