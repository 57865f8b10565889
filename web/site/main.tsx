import "./ui/base.css";
import "./ui/controls.css";

import { render } from "preact";

import { App } from "./app.tsx";
import { engine } from "./engine/client.ts";
import { applyTheme } from "./theme.ts";
import { ignoreStrayTaps } from "./ui/taps.ts";

applyTheme();
ignoreStrayTaps();
render(<App />, document.body);

// The rest of the site is fetched for offline use only once the first module is running. Where that
// cannot be done, as in some private windows, the site still works online.
if (import.meta.env.PROD && "serviceWorker" in navigator) {
  engine
    .menus()
    .then(() => navigator.serviceWorker.register("service-worker.js"))
    .catch(() => undefined);
}
