// The New game page: a name, a level, a size and any variants.

import "./pages.css";

import { claim } from "../play/player.ts";
import { address, go } from "../router.ts";
import * as saves from "../store/saves.ts";
import * as settings from "../store/settings.ts";
import { useJob } from "../ui/job.ts";
import { Choices, SizeField, fieldsOf, randomSeed, useMenus } from "../ui/menus.tsx";
import { Messages } from "../ui/messages.tsx";

const FIELDS = ["player", "level", "size", "variants"] as const;

export function NewGamePage() {
  const job = useJob();
  const menus = useMenus(job);

  const start = (form: HTMLFormElement) =>
    job.run("Making your puzzle", async (engine) => {
      const field = fieldsOf(form);
      for (const name of FIELDS) settings.set(name, field(name));
      const kind = { level: field("level"), size: field("size"), variants: field("variants") };
      const save = await engine.newGame(kind, randomSeed(), settings.player());
      const { setting } = await engine.recall(save);
      for (const game of (await saves.survey(engine)).games) await claim(engine, game);
      go(address("play", setting.text, { level: kind.level }), saves.add(save));
    });

  return (
    <form
      class="page"
      onSubmit={(event) => {
        event.preventDefault();
        void start(event.currentTarget);
      }}
    >
      <div class="title">
        <h1>New game</h1>
        <a href="#/daily">Today’s puzzle</a>
      </div>
      {menus && (
        <>
          <div class="fields">
            <label>
              Your name
              <input
                name="player"
                defaultValue={settings.get("player")}
                placeholder="For your best times"
                maxLength={60}
                autocomplete="nickname"
                onInput={({ currentTarget }) => {
                  settings.set("player", currentTarget.value);
                }}
              />
            </label>
            <SizeField sizes={menus.sizes} chosen={settings.get("size")} />
          </div>
          <Choices
            legend="Level"
            name="level"
            type="radio"
            choices={menus.levels}
            chosen={[settings.get("level")]}
          />
          <Choices
            legend="Variants: none, one or several"
            name="variants"
            type="checkbox"
            choices={menus.variants}
            chosen={settings.get("variants").split(",")}
          />
        </>
      )}
      <div class="submit">
        <Messages job={job} />
        <button class="primary" disabled={!menus}>
          Start
        </button>
      </div>
    </form>
  );
}
