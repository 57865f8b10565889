// The fields of the Make page that shape a PDF.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import type { BookOptions } from "../engine/types.ts";
import { MenuOrOther, type Options, Select } from "../ui/menus.tsx";
import { type Bound, Input, Prose, Tick, binder } from "./fields.tsx";

const PAPERS: Options = [
  ["a4", "A4"],
  ["letter", "Letter"],
  ["a5", "A5"],
  ["legal", "Legal"],
  ["5x8in", "5 × 8 in book"],
  ["5.5x8.5in", "5.5 × 8.5 in book"],
  ["6x9in", "6 × 9 in book"],
  ["7x10in", "7 × 10 in book"],
  ["8x10in", "8 × 10 in book"],
  ["8.5x11in", "8.5 × 11 in book"],
];

const FRONT = "# Winter Puzzles\n\nby Ada Lovelace\n\n---\n\n© Ada Lovelace";

const perPage = (...counts: number[]): Options => [
  ["", "What fits"],
  ...counts.map((count) => [String(count), String(count)] as const),
];

export function BookFields({ value: book, onChoose }: Bound<BookOptions>) {
  const bind = binder(book, onChoose);
  // Whatever is set is in view when the page opens.
  const hasMatter = !!(book.front || book.back);
  const hasLayout =
    !!(
      book.per_page ||
      book.solutions_per_page ||
      book.first_number ||
      book.margin ||
      book.gutter
    ) || book.bookmarks;
  return (
    <fieldset class="book">
      <legend>For a book</legend>
      <div class="fields pair">
        <Input label="Title" placeholder="Sudoku" maxLength={200} {...bind("title")} />
        <MenuOrOther
          label="Paper"
          options={PAPERS}
          chosen={book.paper}
          onChoose={bind("paper").onChoose}
          other={{ "aria-label": "Trim size", placeholder: "148x210mm" }}
        />
      </div>
      <div class="ticks">
        <Tick label="Solutions at the back" {...bind("solutions")} />
        <Tick label="Large print" {...bind("large_print")} />
        <Tick label="Easiest first" {...bind("sorted")} />
      </div>
      <Fold title="Front and back matter" isOpen={hasMatter}>
        <p class="aside">
          In Markdown: <code>#</code> starts a heading, and <code>---</code> a new page.
        </p>
        <Prose label="Front matter" placeholder={FRONT} {...bind("front")} />
        <Prose label="Back matter" placeholder="# About this book" {...bind("back")} />
      </Fold>
      <Fold title="Layout" isOpen={hasLayout}>
        <div class="fields">
          <Select
            label="Puzzles on a page"
            options={perPage(1, 2, 4, 6, 9, 12)}
            {...bind("per_page")}
          />
          {book.solutions && (
            <Select
              label="Solutions on a page"
              options={perPage(1, 2, 4, 6, 9, 12, 20)}
              {...bind("solutions_per_page")}
            />
          )}
          <Input label="Margin" placeholder="Such as 15mm" {...bind("margin")} />
          <Input label="Gutter" placeholder="Such as 0.25in" {...bind("gutter")} />
          <Input label="First number" placeholder="1" min={0} max={1e9} {...bind("first_number")} />
        </div>
        <Tick label="Bookmarks in a bound book, for a screen" {...bind("bookmarks")} />
      </Fold>
    </fieldset>
  );
}

interface FoldProps {
  title: string;
  /** Whether it is open at first. */
  isOpen: boolean;
  children: ComponentChildren;
}

function Fold({ title, isOpen, children }: FoldProps) {
  const [open] = useState(isOpen);
  return (
    // A browser cannot point at a wrong field that is folded away.
    <details open={open} onInvalidCapture={({ currentTarget }) => (currentTarget.open = true)}>
      <summary>{title}</summary>
      <div class="folded">{children}</div>
    </details>
  );
}
