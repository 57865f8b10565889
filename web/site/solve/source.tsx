// The other ways to get a puzzle onto the Solve page: text, a link, a file, or an empty grid.

import type { Engine } from "../engine/client.ts";
import type { Reading } from "../engine/types.ts";
import { readLink } from "../play/find-game.ts";
import { puzzleIn } from "../router.ts";
import { FileButton } from "../ui/files.tsx";
import type { Job } from "../ui/job.ts";
import { isInField, useListener } from "../ui/listener.ts";
import { Choices, SizeField, fieldsOf, useMenus } from "../ui/menus.tsx";
import { type Version, draft } from "./draft.ts";

interface Props {
  reader: Job;
  /** Called once another puzzle is on the grid. */
  onLoad: (isEmpty: boolean) => void;
}

export function Source({ reader, onLoad }: Props) {
  const menus = useMenus(reader);

  const load = (get: (engine: Engine) => Promise<Version>) => {
    scrollTo(0, 0);
    void reader.run("Reading", async (engine) => {
      const version = await get(engine);
      draft.change(version);
      onLoad(!version.sheet.digits.some(Boolean));
    });
  };

  const read = (input: string | File) => {
    load(async (engine) => {
      const ownLink =
        typeof input === "string" && /^\s*https?:\S*#\//.test(input) && puzzleIn(input.trim());
      if (ownLink) return { sheet: await readLink(engine, ownLink) };
      const reading = await engine.read(input);
      return versionOf(
        reading,
        Math.max(
          0,
          reading.records.findIndex((record) => "Ok" in record),
        ),
      );
    });
  };

  useListener("paste", (event) => {
    const input = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text");
    if (input && !isInField(event)) read(input);
  });

  const onSubmit = (use: (field: (name: string) => string) => void) => (event: SubmitEvent) => {
    event.preventDefault();
    use(fieldsOf(event.currentTarget as HTMLFormElement));
  };

  return (
    <>
      <form
        onSubmit={onSubmit((field) => {
          read(field("text"));
        })}
      >
        <label>
          A puzzle in any format, or a link
          <textarea
            name="text"
            rows={3}
            spellcheck={false}
            placeholder="53..7....6..195....98....6."
          />
        </label>
        <div class="actions">
          <button>Read it</button>
          <FileButton
            onFiles={([file]) => {
              if (file) read(file);
            }}
          >
            Open a file
          </FileButton>
        </div>
      </form>
      {menus && (
        <form
          onSubmit={onSubmit((field) => {
            const size = Number(field("size"));
            load(async (engine) => ({ sheet: await engine.blank(size, field("rules")) }));
          })}
        >
          <div class="actions">
            <SizeField sizes={menus.sizes} chosen="9" brief />
            <button>Empty grid</button>
          </div>
          <details>
            <summary>Extra rules for an empty grid</summary>
            <Choices
              legend="Rules"
              name="rules"
              type="checkbox"
              choices={menus.grid_rules}
              chosen={[]}
              brief
            />
          </details>
        </form>
      )}
    </>
  );
}

/** The puzzles of the file or the paste that this one is from, if it has several. */
export function Chooser({ reader }: { reader: Job }) {
  const source = draft.current.value?.source;
  if (!source) return null;
  const { records, more } = source.reading;
  const of = `of ${more ? "the first " : ""}${records.length}`;
  return (
    <select
      aria-label={`Puzzle, ${of}`}
      value={source.index}
      onChange={({ currentTarget: { selectedIndex } }) => {
        void reader.run("Reading", () => {
          draft.change(versionOf(source.reading, selectedIndex));
          return Promise.resolve();
        });
      }}
    >
      {records.map((record, at) => (
        <option key={at} value={at}>
          {at + 1} {"Err" in record ? "(unreadable)" : of}
        </option>
      ))}
    </select>
  );
}

function versionOf(reading: Reading, index: number): Version {
  const record = reading.records[index];
  if (!record || "Err" in record) {
    throw new Error(`that cannot be read: ${record?.Err ?? "it holds no puzzle"}`);
  }
  return { sheet: record.Ok, source: reading.records.length > 1 ? { reading, index } : undefined };
}
