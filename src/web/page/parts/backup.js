// One file with all games and progress, out and in.

import { call, upload } from "../api.js";
import { oneAtATime } from "../clicks.js";
import { button, download, filePicker, html, row } from "../dom.js";
import { clearNotices } from "../notices.js";
import { say } from "../texts.js";

/** @param {() => unknown} restored */
export function backup(restored) {
  const outcome = html("p", { class: "message", "aria-live": "polite" });
  const restore = oneAtATime(async (/** @type {File} */ file) => {
    clearNotices();
    outcome.textContent = "";
    outcome.textContent = (await upload("restore", {}, file)).summary;
    restored();
  });
  return html(
    "details",
    { class: "card backup" },
    html("summary", {}, say("backup")),
    html("small", {}, say("backup-help")),
    row(
      button(
        say("back-up"),
        oneAtATime(async () => download(await call("backup"))),
      ),
      ...filePicker(say("restore-backup"), restore),
    ),
    outcome,
  );
}
