// The buttons under the pad, and the rarer ones that a phone keeps in a menu.

import { keepFocus } from "../board/pad.tsx";
import type { GameView } from "../engine/types.ts";
import { address } from "../router.ts";
import { exportGame } from "../store/transfer.ts";
import { Icon, type IconName } from "../ui/icon.tsx";
import type { Controls } from "./controls.ts";
import { clearingNotes } from "./keys.ts";
import type { Session } from "./session.ts";

interface Props {
  session: Session;
  view: GameView;
  controls: Controls;
}

export function Tools({ session, view, controls }: Props) {
  const obey = (command: string) => session.obey.bind(session, command);
  // A disabled button would drop the focus. This one says that there is nothing to do.
  const tool = (label: string, command: IconName, isIdle = false) => (
    <button aria-disabled={isIdle} onClick={obey(command)}>
      <Icon name={command} /> {label}
    </button>
  );
  const item = (label: string, onClick: () => void, isPressed?: boolean) => (
    <button
      popovertarget="more"
      popovertargetaction="hide"
      aria-pressed={isPressed}
      onClick={onClick}
    >
      {label}
    </button>
  );
  return (
    <>
      <div class="tools" role="group" aria-label="Tools" onMouseDown={keepFocus}>
        {tool("Undo", "undo", !view.can_undo)}
        {tool("Redo", "redo", !view.can_redo)}
        <button
          aria-pressed={controls.selection.isAdding.value}
          onClick={controls.toggleAdding.bind(controls)}
        >
          <Icon name="select" /> Select
        </button>
        {tool("Hint", "hint")}
        {tool("Check", "check")}
        <button class="opens-more" popovertarget="more">
          <Icon name="more" /> More
        </button>
      </div>
      <div id="more" class="more" popover="auto" role="group" aria-label="More tools">
        {item("Fill in notes", obey("fill-notes"))}
        {item("Clear notes", obey(clearingNotes(view)))}
        {item("Clear colours", obey("clear-colours"))}
        {item("Restart", obey("restart"))}
        {item("Reveal solution", obey("offer-reveal"))}
        {item("Share puzzle", () => void share(session))}
        {item("Export game", exportGame.bind(null, session.id))}
        {item("Warn of wrong numbers", obey(view.warns ? "warn off" : "warn on"), view.warns)}
      </div>
    </>
  );
}

/** What is on offer once the puzzle is solved. */
export function Ending({ session }: { session: Session }) {
  return (
    <div class="actions ending">
      <a class="button primary" href="#/new">
        Play another
      </a>
      <a class="button" href="#/games">
        Best times
      </a>
      <button onClick={() => void share(session)}>Share puzzle</button>
    </div>
  );
}

async function share(session: Session) {
  const text = session.setting.value?.text;
  const level = session.shown.value?.view.level;
  if (!text) return;
  const link = new URL(address("play", text, { level }), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    session.say({ tone: "good", text: "A link to this puzzle is copied, ready to paste." });
  } catch {
    session.say({ tone: "neutral", text: `Copy this link to share the puzzle: ${link}` });
  }
}
