// Parts of the site that are downloaded only once they are wanted.

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { Notice } from "./notice.tsx";
import { NOT_DOWNLOADED } from "./words.ts";

/** A page that shows what `load` gives, and is blank until then. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const loaded = signal<ComponentType<Props> | null>(null);
  return function Lazy(props: Props) {
    useLayoutEffect(() => {
      load().then(
        (Page) => (loaded.value = Page),
        () => (loaded.value = NotLoaded),
      );
    }, []);
    const Page = loaded.value;
    return Page && <Page {...props} />;
  };
}

/** A browser remembers that a script failed, so only a reload tries it again. */
function NotLoaded() {
  return (
    <Notice title="This page did not arrive">
      {NOT_DOWNLOADED} <button onClick={location.reload.bind(location)}>Reload</button>
    </Notice>
  );
}
