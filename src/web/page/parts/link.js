// A link that holds a game, so that it needs nothing that is stored here.

import { linkTo } from "../address.js";
import { call } from "../api.js";
import { choose, html } from "../dom.js";
import { say } from "../texts.js";

/** @import { OpenedStudy, Side } from "../actions.js" */
/** @import { LinkedGame } from "../address.js" */
/** @import { Origin } from "../study/sheets.js" */

/** @param {LinkedGame} game */
export async function showLink(game) {
  const link = html("input", {
    value: new URL(linkTo("analysis", game), location.href).href,
    readonly: true,
    "aria-label": say("share"),
  });
  link.addEventListener("focus", () => link.select());
  const copy = navigator.clipboard ? [{ name: "copy", title: say("copy") }] : [];
  if (await choose(say("share-help"), copy, say("close"), link))
    await navigator.clipboard.writeText(link.value);
}

/** @type {(opened: OpenedStudy) => Origin} */
export function originOf({ game, ending, identity }) {
  return { moves: game.position.line.moves, ending: ending ?? undefined, identity };
}

/** @type {(game: number, ply: number, viewer: Side) => Promise<void>} */
export async function showLinkToGame(game, ply, viewer) {
  const opened = await call("study", undefined, { game });
  await showLink({ ...opened.game.position.line, ...originOf(opened), ply, viewer });
}
