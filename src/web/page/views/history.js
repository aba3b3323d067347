// Every saved game, and the way in for games from elsewhere.

import { call } from "../api.js";
import { button, fill, html, linkButton, row } from "../dom.js";
import { clearNotices, notify } from "../notices.js";
import { say } from "../texts.js";

/** @param {Summary} game */
function entry({ id, date, variant, players, plies, result }) {
  const facts = [variant, date, `${say("moves")}: ${Math.ceil(plies / 2)}`].filter(Boolean).join(" · ");
  return html(
    "li",
    { class: "card game" },
    html("span", { class: "result" }, result?.replaceAll("1/2", "½") ?? "…"),
    html("div", {}, html("strong", {}, `${players.white} – ${players.black}`), html("small", {}, facts)),
    row(!result && linkButton(say("resume"), `#/game/${id}`), linkButton(say("review"), `#/review/${id}`)),
  );
}

/** @param {(pdn: Blob) => Promise<boolean>} send Says whether every game was taken. */
function importer(send) {
  const text = html("textarea", {
    rows: 5,
    spellcheck: "false",
    "aria-label": say("paste-pdn"),
    placeholder: say("paste-pdn"),
  });
  const file = html("input", { type: "file", hidden: true });
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    file.value = "";
    if (chosen) await send(chosen);
  });
  const sendText = async () => {
    if (await send(new Blob([text.value]))) text.value = "";
  };
  const actions = row(
    button(say("choose-file"), () => file.click()),
    button(say("import"), sendText, { class: "primary" }),
  );
  return html("details", { class: "card" }, html("summary", {}, say("import-games")), text, actions, file);
}

/** @param {Visit} visit */
export async function historyView({ signal }) {
  const list = html("ul", { class: "games" });
  const outcome = html("p", { class: "message", "aria-live": "polite" });

  async function refresh() {
    /** @type {{ games: Summary[] }} */
    const { games } = await call("games", signal);
    const nothing = html(
      "li",
      { class: "empty" },
      html("p", {}, say("no-games")),
      linkButton(say("new-game"), "#/play", "primary"),
    );
    fill(list, ...games.map(entry), games.length === 0 && nothing);
  }

  /** @param {Blob} pdn */
  async function send(pdn) {
    clearNotices();
    fill(outcome);
    /** @type {{ summary: string, faults: string[] }} */
    const { summary, faults } = await call("games/import", signal, pdn);
    faults.forEach(notify);
    await refresh();
    fill(outcome, summary);
    return faults.length === 0;
  }

  await refresh();
  return html("div", { class: "page" }, html("h1", {}, say("history")), importer(send), outcome, list);
}
