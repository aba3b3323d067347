// Has the site kept for use offline, says when it is, and lets a new version take over when nothing is under way.
// `../bundle/service-worker.js` is the other side of this.

import { html, pause } from "./dom.js";
import { firstGame } from "./downloads.js";
import { say } from "./texts.js";
import { whenLanguageChanges } from "./words.js";

/** The first game has the line and the processor to itself for so long, before the other nets are fetched. */
const HEAD_START_MILLISECONDS = 3000;
const RETRY_MILLISECONDS = 60_000;

/** A page that is not served securely has none.
 * @type {ServiceWorkerContainer | undefined} */
const serviceWorker = navigator.serviceWorker;
const line = html("footer", { class: "offline-state", role: "status" });

/** Whether every file is kept, once the service worker has said.
 * @type {boolean | null} */
let isWhole = null;
let isUpdating = false;

function draw() {
  if (isWhole !== null) line.textContent = isWhole ? say("offline-whole") : say("offline-partly");
}

/** An installation that has failed, as during an upload, begins again. */
async function register() {
  await firstGame;
  return serviceWorker?.register("service-worker.js").catch(() => undefined);
}

/** Has whatever is missing fetched. Any page of the host may have emptied the cache. */
async function complete() {
  const registration = await register();
  if (isWhole === null) await pause(HEAD_START_MILLISECONDS);
  registration?.active?.postMessage("complete");
}

export async function lookForUpdate() {
  const registration = await register();
  if (registration?.active) await registration.update().catch(() => {});
}

/** @param {() => boolean} isStillAtRest */
export async function updateAtRest(isStillAtRest) {
  const waiting = (await register())?.waiting;
  if (waiting && isStillAtRest()) {
    isUpdating = true;
    waiting.postMessage("take-over");
  } else {
    complete();
    lookForUpdate();
  }
}

if (serviceWorker) {
  serviceWorker.addEventListener("controllerchange", () => (isUpdating ? location.reload() : complete()));
  serviceWorker.onmessage = ({ data }) => {
    isWhole = data.isWhole;
    draw();
  };
  addEventListener("online", complete);
  document.addEventListener("visibilitychange", () => document.hidden || complete());
  setInterval(() => isWhole || complete(), RETRY_MILLISECONDS);
  whenLanguageChanges(draw);
  document.body.append(line);
  complete();
}
