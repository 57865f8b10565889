// The masthead, and the page that the address names.

import "./app.css";

import type { ComponentType } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { isMaking } from "./make/busy.ts";
import { PlayPage } from "./play/page.tsx";
import { type Route, route } from "./router.ts";
import { storageFails } from "./store/storage.ts";
import { switchTheme } from "./theme.ts";
import { keepFocusIn } from "./ui/focus.ts";
import { Icon } from "./ui/icon.tsx";
import { lazy } from "./ui/lazy.tsx";
import { Notice } from "./ui/notice.tsx";

interface Page {
  title: string;
  /** The address of the link in the masthead that it belongs under. */
  section: string;
  Content: ComponentType<{ route: Route }>;
}

const SECTIONS = { Play: "#/", Solve: "#/solve", Make: "#/make", Games: "#/games", Help: "#/help" };

// The first board waits for none of these.
const NewGamePage = lazy(async () => (await import("./pages/new-game.tsx")).NewGamePage);
const SolvePage = lazy(async () => (await import("./solve/page.tsx")).SolvePage);
const MakePage = lazy(async () => (await import("./make/page.tsx")).MakePage);
const GamesPage = lazy(async () => (await import("./pages/games.tsx")).GamesPage);
const HelpPage = lazy(async () => (await import("./pages/help.tsx")).HelpPage);

const PAGES = new Map<string, Page>([
  ["play", { title: "Play", section: SECTIONS.Play, Content: PlayPage }],
  ["daily", { title: "Today’s puzzle", section: SECTIONS.Play, Content: PlayPage }],
  ["new", { title: "New game", section: SECTIONS.Play, Content: NewGamePage }],
  ["solve", { title: "Solve", section: SECTIONS.Solve, Content: SolvePage }],
  ["make", { title: "Make", section: SECTIONS.Make, Content: MakePage }],
  ["games", { title: "Your games", section: SECTIONS.Games, Content: GamesPage }],
  ["help", { title: "Help", section: SECTIONS.Help, Content: HelpPage }],
  ["cut", deadEnd("This link has been cut short", "Its puzzle is not whole. Ask for it again.")],
]);

const NOT_FOUND = deadEnd("No such page", "The address may have been cut short.");

function deadEnd(title: string, cause: string): Page {
  const Content = () => (
    <Notice title={title}>
      {cause} <a href="#/daily">Play today’s puzzle</a> instead.
    </Notice>
  );
  return { title, section: "", Content };
}

export function App() {
  const { page, visit } = route.value;
  const { title, section, Content } = PAGES.get(page) ?? NOT_FOUND;
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    if (main.current) keepFocusIn(main.current);
  }, []);

  useEffect(() => {
    document.title = `${title} · Sudoku`;
    // A screen reader starts each new page at its top, as it would after a real load.
    if (visit > 0) main.current?.focus({ preventScroll: true });
  }, [title, visit]);

  return (
    <>
      <header class="masthead">
        <a class="name" href="#/daily" aria-label="Sudoku: today’s puzzle">
          Sudoku
        </a>
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([name, href]) => (
            <a key={name} href={href} aria-current={href === section ? "page" : undefined}>
              {name}
              {href === SECTIONS.Make && isMaking.value && (
                <i class="busy" role="img" aria-label="at work" />
              )}
            </a>
          ))}
        </nav>
        <button class="quiet theme" aria-label="Switch light and dark" onClick={switchTheme}>
          <Icon name="theme" />
        </button>
        {storageFails.value && (
          <p class="warning" role="alert">
            This browser’s storage is full or blocked. You can play on, but to keep a game,{" "}
            <a href="#/games">export it</a>.
          </p>
        )}
      </header>
      <main ref={main} tabIndex={-1} aria-label={title}>
        <Content key={visit} route={route.value} />
      </main>
    </>
  );
}
