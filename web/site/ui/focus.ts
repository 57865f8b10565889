// A button such as Cancel or Delete goes once it is pressed, and a browser then drops the focus.

/** How many steps back the focus can go. */
const REMEMBERED = 8;

/** Gives a dropped focus to whatever in `root` had it last and can take it, or else to `root`. */
export function keepFocusIn(root: HTMLElement) {
  let latest: HTMLElement[] = [];
  root.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    latest = [target, ...latest.filter((it) => it !== target)].slice(0, REMEMBERED);
  });
  new MutationObserver(() => {
    if (latest[0]?.isConnected ?? true) return;
    latest = latest.filter((it) => it.isConnected);
    for (const element of [...latest, root]) {
      if (document.activeElement === document.body) element.focus({ preventScroll: true });
    }
  }).observe(root, { childList: true, subtree: true });
}
