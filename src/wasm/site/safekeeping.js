// Asks the browser to keep the player's data for good, and warns if it will not.

import { oneAtATime } from "./clicks.js";
import { button, fill, html, row } from "./dom.js";
import { saveBackup } from "./parts/backup.js";
import { recall, remember } from "./preferences.js";
import { say } from "./texts.js";
import { whenLanguageChanges } from "./words.js";

/** After one of these there is something to lose, as there is after a move. */
const SAVING_ACTIONS = ["import", "restore", "save-study", "keep-result"];
/** A warning that has been answered comes back after a month. */
const QUIET_MILLISECONDS = 30 * 24 * 3600 * 1000;

const warning = html("aside", { class: "card at-risk", role: "status", hidden: true });

/** The browser's offer to install the site, if it has made one.
 * @type {WindowEventMap["beforeinstallprompt"] | null} */
let offer = null;
let hasAsked = false;

function draw() {
  const install = async () => {
    await offer?.prompt();
    offer = null;
    draw();
  };
  const backUp = async () => {
    await saveBackup();
    dismiss();
  };
  fill(
    warning,
    html("p", {}, say("at-risk")),
    !offer && html("small", {}, say("install-help")),
    row(
      offer && button(say("install"), install),
      button(say("back-up"), oneAtATime(backUp)),
      button(say("later"), dismiss),
    ),
  );
}

function dismiss() {
  remember("warned", String(Date.now()));
  warning.hidden = true;
}

/** @param {boolean} isKept */
function warnUnless(isKept) {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const isQuiet = Date.now() - Number(recall("warned")) < QUIET_MILLISECONDS;
  warning.hidden = isKept || isInstalled || isQuiet;
  if (!warning.hidden) draw();
}

/** Called with each request that has been carried out.
 * @param {{ action: string, change?: string }} request */
export function noteSaved({ action, change }) {
  if (change === "move" || SAVING_ACTIONS.includes(action)) askToKeep();
}

async function askToKeep() {
  if (hasAsked) return;
  hasAsked = true;
  const isKept = Boolean(await navigator.storage?.persist?.().catch(() => false));
  remember("at-risk", isKept ? null : "yes");
  // Below the view, where it moves no control.
  document.body.append(warning);
  warnUnless(isKept);
}

/** On the form for a new game, the warning stands at the top. */
export function warnAtRest() {
  document.querySelector("main")?.prepend(warning);
  warnUnless(!recall("at-risk"));
}

// A note is kept without a request.
addEventListener(
  "input",
  ({ target }) => target instanceof Element && target.closest(".notes") && askToKeep(),
);
addEventListener("beforeinstallprompt", (event) => {
  offer = event;
  if (!warning.hidden) draw();
});
addEventListener("appinstalled", () => (warning.hidden = true));
whenLanguageChanges(() => warning.hidden || draw());
