// What the site says. Screen readers announce each change.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Message } from "../engine/types.ts";
import type { Job } from "./job.ts";
import { figure } from "./words.ts";

/** Work that ends sooner than this is never mentioned. */
const UNNOTICED_MS = 250;

interface Props {
  job: Job;
  messages?: (Message | null | undefined)[];
  children?: ComponentChildren;
}

/** Some messages, and then what `job` is doing or why it failed. */
export function Messages({ job, messages = [], children }: Props) {
  const said = [...messages, job.failure.value].filter((message) => !!message);
  return (
    <div class="messages" role="status">
      {said.map((message) => (
        // A new element makes a screen reader say even the same words again.
        <p key={message} class={message.tone}>
          {message.text}
        </p>
      ))}
      {children}
      {job.task.value !== null && <Waiting job={job} />}
    </div>
  );
}

function Waiting({ job }: { job: Job }) {
  const [noticed, setNoticed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setNoticed, UNNOTICED_MS, true);
    return () => {
      clearTimeout(timer);
    };
  }, []);
  if (!noticed) return null;
  const progress = job.progress.value;
  return (
    <div class="waiting">
      <span>{job.task.value}…</span>
      <span aria-live="off">
        {progress && `${figure(progress.done)} of ${figure(progress.total)}`}
        <progress
          aria-label="Progress"
          value={progress ? progress.done / progress.total : undefined}
          key={!progress}
        />
      </span>
      <button type="button" onClick={job.cancel.bind(job)}>
        Cancel
      </button>
    </div>
  );
}
