// Forwards and back through the steps of a solution.

import { Icon } from "../ui/icon.tsx";
import type { Analysis } from "./analysis.ts";

export function Steps({ analysis }: { analysis: Analysis }) {
  const total = analysis.grade.value?.steps ?? 0;
  const step = analysis.view.value === "steps" ? analysis.step.value : null;
  const isSolved = analysis.view.value === "solution";
  const ending = analysis.outcome.value?.status === "unique" ? "Solved" : "One of the solutions";
  if (total === 0) return null;
  return (
    <section class="steps" aria-label="Steps">
      <div class="stepper">
        <button
          aria-label="Step back"
          aria-disabled={step?.index === 0}
          onClick={analysis.stepBy.bind(analysis, -1)}
        >
          <Icon name="back" />
        </button>
        <input
          type="range"
          aria-label="Step"
          min={1}
          max={total + 1}
          value={(isSolved ? total : (step?.index ?? 0)) + 1}
          onInput={({ currentTarget }) => {
            analysis.showStep(currentTarget.valueAsNumber - 1);
          }}
        />
        <button
          aria-label="Step forward"
          aria-disabled={isSolved}
          onClick={analysis.stepBy.bind(analysis, 1)}
        >
          <Icon name="forward" />
        </button>
      </div>
      <div aria-live="polite" aria-atomic="true">
        <h2>
          {isSolved ? ending : step?.title}{" "}
          <small>{step && `Step ${step.index + 1} of ${total}`}</small>
        </h2>
        {step && <p>{step.text}</p>}
      </div>
      {!!step?.details.length && (
        <details>
          <summary>Link by link</summary>
          {step.details.map((line, at) => (
            <p key={at}>{line}</p>
          ))}
        </details>
      )}
    </section>
  );
}
