// The Make page: new puzzles as text, CSV or a PDF book.

import "./make.css";

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

import { download } from "../ui/files.tsx";
import { Select, useMenus } from "../ui/menus.tsx";
import { Messages } from "../ui/messages.tsx";
import { BookFields } from "./book.tsx";
import { isMaking } from "./busy.ts";
import { Chapters, titlesOf } from "./chapters.tsx";
import { Input, binder } from "./fields.tsx";
import { clear, edit, form } from "./form.ts";
import { Preview } from "./preview.tsx";
import { type Format, asksFor, drawAgain, file, job, made, make, messages } from "./work.ts";

const FORMATS: Record<Format, string> = { txt: "Text", csv: "CSV", pdf: "PDF book" };

export function MakePage() {
  const menus = useMenus(job);
  const preview = useRef<HTMLElement>(null);
  const previews = useSignal(0);
  const clearings = useSignal(0);
  const { chapters, run, book } = form.value;
  const bind = binder(run, (run) => edit({ run }));

  // On a phone the preview is under the form.
  useEffect(() => {
    if (previews.value > 0) preview.current?.scrollIntoView({ block: "nearest" });
  }, [previews.value]);

  // Enter in a field presses the first button, and so shows the puzzles that there are.
  const submit = async (pressed: string) => {
    if (!menus || isMaking.value) return;
    if (pressed === "others") drawAgain();
    const format = pressed in FORMATS ? (pressed as Format) : null;
    await make(form.value, titlesOf(chapters, menus), format);
    if (format === null && !job.failure.value) previews.value++;
  };

  const startAfresh = () => {
    if (!confirm("Clear the whole form?")) return;
    clear();
    clearings.value++;
  };

  const [shown, saved] = [made.value, file.value];
  const isCurrent = !!shown && asksFor(form.value, shown);
  return (
    <form
      class="make"
      onSubmit={(event) => {
        event.preventDefault();
        void submit(event.submitter?.getAttribute("value") ?? "");
      }}
    >
      <div class="page">
        <div class="title">
          <h1>Make puzzles</h1>
          <button type="button" class="quiet" onClick={startAfresh}>
            Clear form
          </button>
          <p class="aside">Each has exactly one solution, and is yours to print or publish.</p>
        </div>
        {menus && (
          <>
            <Chapters menus={menus} value={chapters} onChoose={(chapters) => edit({ chapters })} />
            <div class="fields">
              <Select
                label="Symmetry"
                options={menus.symmetries.map(({ name, title }) => [name, title])}
                {...bind("symmetry")}
              />
              <Input
                label="Seed"
                inputMode="numeric"
                pattern="\d+"
                title="A whole number"
                placeholder="Random"
                {...bind("seed")}
              />
            </div>
            <BookFields key={clearings.value} value={book} onChoose={(book) => edit({ book })} />
          </>
        )}
        <div class="submit">
          <Messages job={job} messages={messages.value}>
            {saved && (
              <button type="button" class="again" onClick={() => download(saved.name, saved)}>
                Save that file again
              </button>
            )}
          </Messages>
          <div class="actions" role="group" aria-label="Make and download">
            {Object.entries({ preview: "Preview", ...FORMATS }).map(([value, name]) => (
              <button
                key={value}
                value={value}
                class={value === "pdf" ? "primary" : undefined}
                aria-disabled={!menus || isMaking.value}
              >
                {name}
              </button>
            ))}
          </div>
        </div>
      </div>
      <section ref={preview} class="preview" aria-label="Preview" hidden={!shown}>
        {shown && <Preview made={shown} />}
        {!isCurrent && !isMaking.value && (
          <p class="aside">The form now asks for other puzzles than these.</p>
        )}
        {isCurrent && !run.seed && (
          <>
            <p class="aside">
              These go into one text, one CSV and one PDF. A second of any has new puzzles, unless
              you keep these.
            </p>
            <div class="actions">
              <button type="button" onClick={() => bind("seed").onChoose(shown.seed)}>
                Keep these
              </button>
              <button value="others" aria-disabled={isMaking.value}>
                Make others
              </button>
            </div>
          </>
        )}
      </section>
    </form>
  );
}
