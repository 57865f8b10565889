import type { ComponentChildren } from "preact";

/** What stands in for a page that cannot be shown. */
export function Notice({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="page">
      <h1>{title}</h1>
      <p>{children}</p>
    </div>
  );
}
