import type { BoardView, Setting } from "../engine/types.ts";

/** A puzzle's rules in words, as they stand under a printed puzzle. */
export function Rules({ board, setting }: { board: BoardView; setting: Setting | undefined }) {
  const rules = new Set([...board.rules, ...(setting?.marks?.listed ?? [])]);
  if (board.cells.some(({ allowed }) => allowed)) {
    rules.add("A cell with small bold digits holds one of them.");
  }
  if (rules.size === 0) return null;
  return (
    <ul class="rules" aria-label="Rules">
      {[...rules].map((rule) => (
        <li key={rule}>{rule}</li>
      ))}
    </ul>
  );
}
