// A tap does one thing. It never falls through to what it uncovers or brings on screen.

/** A second tap this soon, and this near, was aimed at whatever the first one hit. */
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 24;

const CONTROLS = "button, a, label, summary, [role=gridcell]";

let last: { control: Element; x: number; y: number; time: number } | undefined;
/** Whether the press that is under way is to be ignored. */
let isStray = false;

function controlOf(target: EventTarget | null): Element | null {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/** Whether the press is outside an open menu, which the browser then closes. */
function closesMenu({ target }: PointerEvent): boolean {
  const menu = document.querySelector("[popover=auto]:popover-open");
  return !!menu && !menu.contains(target as Node) && !controlOf(target)?.matches("[popovertarget]");
}

/** Whether it is the second half of a double tap, on a control that has since gone or moved. */
function missesItsMark({ clientX, clientY, timeStamp, target }: MouseEvent): boolean {
  return (
    !!last &&
    timeStamp - last.time < DOUBLE_TAP_MS &&
    Math.hypot(clientX - last.x, clientY - last.y) < DOUBLE_TAP_PIXELS &&
    controlOf(target) !== last.control &&
    controlOf(document.elementFromPoint(last.x, last.y)) !== last.control
  );
}

function ignoreIfStray(event: Event) {
  if (!isStray) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onPress(event: PointerEvent) {
  isStray = closesMenu(event) || missesItsMark(event);
  ignoreIfStray(event);
}

function onClick(event: MouseEvent) {
  // A click by the keyboard, or by a screen reader, has no press.
  if (event.detail === 0) return;
  const control = controlOf(event.target);
  // The page may also have changed while the finger was down.
  isStray ||= missesItsMark(event);
  ignoreIfStray(event);
  if (control && !isStray) {
    last = { control, x: event.clientX, y: event.clientY, time: event.timeStamp };
  }
  isStray = false;
}

export function ignoreStrayTaps() {
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
  // Two taps with a key between them are no double tap.
  addEventListener("keydown", () => (last = undefined), { capture: true });
}
