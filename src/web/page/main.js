// The frame of the page: its header, and the view that the address names.

import { call, changesMade, newestOnly } from "./api.js";
import { holdPressedControl, ignoreSecondClicks } from "./clicks.js";
import { fill, html, linkButton, select, toggle } from "./dom.js";
import { clearNotices, notify } from "./notices.js";
import { preference, recall, remember } from "./preferences.js";
import { adoptTexts, say } from "./texts.js";
import { atRest } from "./transport.js";
import { analysisView } from "./views/analysis.js";
import { exerciseView } from "./views/exercise.js";
import { exercisesView } from "./views/exercises.js";
import { gameView } from "./views/game.js";
import { historyView } from "./views/history.js";
import { newGameView } from "./views/new-game.js";
import { reviewView } from "./views/review.js";

/** @import { Setup } from "./actions.js" */
/** @import { ViewContext } from "./address.js" */

/** Each address, with the tab that it belongs to.
 * @type {Map<string, [string, (context: ViewContext) => Promise<HTMLElement>]>} */
const VIEWS = new Map([
  ["", ["play", newGameView]],
  ["play", ["play", newGameView]],
  ["game", ["play", gameView]],
  ["analysis", ["analysis", analysisView]],
  ["history", ["history", historyView]],
  ["review", ["history", reviewView]],
  ["lessons", ["lessons", (context) => (context.argument ? exerciseView : exercisesView)(context)]],
  ["puzzles", ["puzzles", (context) => (context.argument ? exerciseView : exercisesView)(context)]],
]);
const TABS = ["play", "analysis", "history", "lessons", "puzzles"];
const THEMES = ["auto", "light", "dark"];

const header = /** @type {HTMLElement} */ (document.querySelector("header"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const newestSetup = newestOnly(new AbortController().signal);
let leaving = new AbortController();

/** @param {string} theme */
function useTheme(theme) {
  document.documentElement.dataset.theme = theme;
  remember("theme", theme);
}

/** @param {Setup} setup */
function drawHeader(setup) {
  const language = select(setup.languages, setup.language, { "aria-label": say("language") });
  language.addEventListener("change", () => {
    remember("language", language.value);
    start();
  });
  const themes = THEMES.map((name) => ({ name, title: say(`theme-${name}`) }));
  const theme = select(themes, recall("theme") ?? "auto", { "aria-label": say("theme") });
  theme.addEventListener("change", () => useTheme(theme.value));
  fill(
    header,
    html(
      "a",
      { class: "brand", href: "#/play" },
      html("img", { src: new URL("icon.svg", import.meta.url).href, alt: "" }),
      "ugolki",
    ),
    html("nav", {}, ...TABS.map((tab) => html("a", { href: `#/${tab}` }, say(tab)))),
    html("div", { class: "settings" }, language, theme, toggle(say("sounds"), preference("sound"))),
  );
}

/** @param {Setup} setup */
async function navigate(setup) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [, name = "", argument = "", detail = ""] = location.hash.split("/");
  const [tab, view] = VIEWS.get(name) ?? ["play", () => Promise.reject(new Error(say("not-found")))];
  for (const link of header.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${tab}` ? "page" : null;
  }
  document.title = `${say(tab)} · ugolki`;
  clearNotices();
  document.querySelector("dialog")?.close();
  main.inert = true;
  await changesMade();
  const content = await view({ name, argument, detail, setup, signal }).catch((error) =>
    html("div", { class: "page empty" }, html("p", {}, error.message), linkButton(say(tab), `#/${tab}`)),
  );
  if (signal.aborted) return;
  fill(main, content);
  main.inert = false;
  main.focus({ preventScroll: true });
  scrollTo(0, history.state?.scroll ?? 0);
  if (name === "" || name === "play") atRest();
}

async function start() {
  const setup = await call("setup", newestSetup(), {
    chosen: recall("language"),
    known: [...navigator.languages],
  });
  adoptTexts(setup);
  drawHeader(setup);
  window.onhashchange = () => navigate(setup);
  await navigate(setup);
}

// Views let their requests fail, and the failure is shown here. One that was called off is no failure.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason?.name !== "AbortError") notify(event.reason?.message ?? String(event.reason));
});

// A view is drawn too late for the browser to put the scroll back, so each link notes where it was.
history.scrollRestoration = "manual";
main.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) history.replaceState({ scroll: scrollY }, "");
});

ignoreSecondClicks();
holdPressedControl(main);
useTheme(recall("theme") ?? "auto");
start();
