// Givens that would leave the draft one solution, on offer.

import { counted } from "../ui/words.ts";
import type { Analysis } from "./analysis.ts";
import { draft } from "./draft.ts";

export function Finish({ analysis }: { analysis: Analysis }) {
  const offer = analysis.offer.value;
  const added = offer?.board.cells.filter(({ placed }) => placed) ?? [];
  const isSearching = analysis.job.task.value !== null;
  return (
    <section class="finish" aria-label="Finish">
      <div class="actions">
        <button
          class="primary"
          aria-disabled={!offer}
          onClick={() => {
            if (offer) draft.edit({ digits: offer.digits });
          }}
        >
          Add the givens
        </button>
        <button
          aria-disabled={isSearching}
          onClick={() => {
            if (!isSearching) analysis.findOffer();
          }}
        >
          Find others
        </button>
      </div>
      <p aria-live="polite">
        {offer &&
          `With ${counted(added.length, "more given")}, there is exactly one solution: ` +
            `${added.map(({ name, placed }) => `${placed} in ${name}`).join(", ")}.`}
      </p>
    </section>
  );
}
