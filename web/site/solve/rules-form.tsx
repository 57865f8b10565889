// The puzzle's rules as text, to be edited.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

import { engine } from "../engine/client.ts";
import { fieldsOf } from "../ui/menus.tsx";
import { complaint } from "../ui/words.ts";
import { draft } from "./draft.ts";

const EXAMPLES = [
  [".Shape~6x6", "The size. Without it, 9×9"],
  [".Cage~10~R1C1~R1C2", "A killer cage. R1C2 is row 1, column 2"],
  [".Thermo~R2C1~R2C2~R2C3", "From its bulb. Likewise Arrow, Renban, RegionSumLine"],
  [".Whisper~5~R3C1~R3C2", "Neighbours differ by 5 or more"],
  [".BlackDot~R4C1~R4C2", "Likewise WhiteDot, X, V, GreaterThan"],
  [".Sandwich~12~R5", "A clue outside row 5"],
  [".~R6C1_2_4_6_8", "A cell that holds one of these"],
  [".AntiKnight", "Likewise AntiKing, Windoku, NoBoxes, Diagonal~1"],
] as const;

export function RulesForm({ items }: { items: string }) {
  const refusal = useSignal<string | null>(null);
  const field = useRef<HTMLTextAreaElement>(null);

  // What is being typed stays, until the rules themselves change.
  useLayoutEffect(() => {
    if (field.current) field.current.value = items;
    refusal.value = null;
  }, [items, refusal]);

  const apply = async (text: string) => {
    const sheet = draft.current.value?.sheet;
    if (!sheet) return;
    refusal.value = null;
    try {
      const ruled = await engine.withRules(sheet, text);
      // A digit may have been typed meanwhile.
      if (draft.current.value?.sheet === sheet) draft.edit(ruled);
      else await apply(text);
    } catch (error) {
      refusal.value = complaint(error).text;
    }
  };

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void apply(fieldsOf(event.currentTarget)("items"));
      }}
    >
      <label>
        Rules as text, an item on each line
        <textarea
          ref={field}
          name="items"
          rows={Math.min(10, items.split("\n").length + 2)}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
            if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
          }}
        />
      </label>
      <button>Apply the rules</button>
      {refusal.value && (
        <div class="messages" role="alert">
          <p class="bad">{refusal.value}</p>
        </div>
      )}
      <details>
        <summary>How to write a rule</summary>
        <p class="aside">The items are those of Interactive Sudoku Solver. For example:</p>
        <dl>
          {EXAMPLES.map(([item, meaning]) => (
            <div key={item}>
              <dt>{item}</dt>
              <dd class="aside">{meaning}</dd>
            </div>
          ))}
        </dl>
      </details>
    </form>
  );
}
