// One file with all games, notes and progress, out and in.

import { call, upload } from "../api.js";
import { oneAtATime } from "../clicks.js";
import { button, download, filePicker, html, row } from "../dom.js";
import { clearNotices } from "../notices.js";
import { boardsToBackUp, restoreBoards } from "../study/backed-up.js";
import { say } from "../texts.js";

/** @import { BackupPiece } from "../actions.js" */

/** It comes in pieces, since it may be longer than a string can be. */
export async function saveBackup() {
  /** @type {Blob[]} */
  const pieces = [];
  // A request that is sent again begins with the first piece again.
  const keep = (/** @type {BackupPiece} */ { piece, text }) =>
    pieces.splice(piece, Infinity, new Blob([text]));
  const last = await call("backup", undefined, { inPieces: true, boards: boardsToBackUp() }, keep);
  keep(last);
  download({ name: last.name, text: new Blob(pieces) });
}

/** @param {() => unknown} restored */
export function backup(restored) {
  const outcome = html("p", { class: "message", "aria-live": "polite" });
  const restore = oneAtATime(async (/** @type {File} */ file) => {
    clearNotices();
    outcome.textContent = "";
    const { summary, boards } = await upload("restore", {}, file);
    restoreBoards(boards);
    outcome.textContent = summary;
    restored();
  });
  return html(
    "details",
    { class: "card backup" },
    html("summary", {}, say("backup")),
    html("small", {}, say("backup-help")),
    row(button(say("back-up"), oneAtATime(saveBackup)), ...filePicker(say("restore-backup"), restore)),
    outcome,
  );
}
