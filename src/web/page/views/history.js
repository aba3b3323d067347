// The library of games. What is searched for lives in the address, so Back comes to the same list.

import { stayAt } from "../address.js";
import { call, change, newestOnly } from "../api.js";
import { oneAtATime } from "../clicks.js";
import { ask, button, fill, html, linkButton, radios, row, select, signButton } from "../dom.js";
import { backup } from "../parts/backup.js";
import { factsOf, titleOf } from "../parts/facts.js";
import { importer } from "../parts/importer.js";
import { say } from "../texts.js";

/** @import { GameEntry, Shelf } from "../actions.js" */
/** @import { ViewContext } from "../address.js" */
/** @import { Choice } from "../dom.js" */

const PAGE = 50;
/** @type {Shelf[]} */
const KEPT = ["own", "imported", "studies"];
/** @type {Shelf[]} */
const SHELVES = [...KEPT, "removed"];
const RESULTS = {
  "": "any-result",
  "1-0": "white-won",
  "0-1": "black-won",
  "1/2-1/2": "drawn",
  "*": "not-finished",
};
const ORDERS = { added: "last-added", newest: "newest", oldest: "oldest" };

/** @param {ViewContext} context */
export async function historyView(context) {
  const view = new Library(context);
  await view.refresh();
  return view.element;
}

/** @param {Record<string, string>} texts */
function choicesOf(texts) {
  return Object.entries(texts).map(([name, id]) => ({ name, title: say(id) }));
}

class Library {
  #list = html("ul", { class: "games" });
  #range = html("span", { "aria-live": "polite" });
  #previous = signButton("‹", say("previous-page"), () => this.#turn(-PAGE));
  #next = signButton("›", say("next-page"), () => this.#turn(PAGE));
  #all = html("input", { type: "checkbox", "aria-label": say("select-all") });
  #shelveChosen = button(
    "",
    oneAtATime(() => this.#shelve(this.#chosen())),
  );

  /** @param {ViewContext} context */
  constructor({ argument, setup, signal }) {
    const given = new URLSearchParams(argument);
    /** @type {(name: string, label: string, choices: Choice[]) => HTMLElement} */
    const menu = (name, label, choices) =>
      select(choices, given.get(name) ?? "", { name, "aria-label": label });
    const label = say("search");
    const value = given.get("text");
    const shelves = SHELVES.map((name) => ({ name, title: say(`shelf-${name}`), note: "0" }));
    this.newest = newestOnly(signal);
    this.offset = Math.max(0, Number.parseInt(given.get("offset") ?? "") || 0);
    this.filters = html(
      "form",
      { class: "filters", role: "search" },
      radios("shelf", say("history"), shelves, given.get("shelf") ?? ""),
      html("input", { type: "search", name: "text", value, placeholder: label, "aria-label": label }),
      menu("variant", say("variant"), [{ name: "", title: say("any-variant") }, ...setup.variants]),
      menu("result", say("outcome"), choicesOf(RESULTS)),
      menu("order", say("order"), choicesOf(ORDERS)),
    );
    this.filters.addEventListener("submit", (event) => event.preventDefault());
    this.filters.addEventListener("input", () => this.#turn(-Infinity));
    const importing = importer(setup, ({ shelf }) => {
      if (shelf) this.#showWhole(shelf);
      this.#turn(-Infinity);
    });
    this.#all.addEventListener("change", () =>
      this.#boxes().forEach((box) => (box.checked = this.#all.checked)),
    );
    for (const source of [this.#all, this.#list])
      source.addEventListener("change", () => this.#countChosen());
    const pager = html(
      "div",
      { class: "pager spread" },
      this.#all,
      this.#shelveChosen,
      this.#previous,
      this.#range,
      this.#next,
    );
    this.element = html(
      "div",
      { class: "page" },
      html("h1", {}, say("history")),
      importing,
      backup(() => this.#turn(-Infinity)),
      this.filters,
      pager,
      this.#list,
    );
  }

  /** @param {Shelf} name */
  #shelf(name) {
    return /** @type {HTMLInputElement} */ (this.filters.querySelector(`[value="${name}"]`));
  }

  /** No search hides what has just come.
   * @param {Shelf} name */
  #showWhole(name) {
    for (const input of this.filters.querySelectorAll("select, [type=search]"))
      /** @type {HTMLInputElement} */ (input).value = input.getAttribute("name") === "order" ? "added" : "";
    this.#shelf(name).checked = true;
  }

  #boxes() {
    return [...this.#list.querySelectorAll("input")];
  }

  #chosen() {
    return this.#boxes().flatMap(({ checked, value }) => (checked ? [Number(value)] : []));
  }

  #countChosen() {
    const { length } = this.#chosen();
    this.#all.checked = length > 0 && length === this.#boxes().length;
    this.#shelveChosen.disabled = length === 0;
    this.#shelveChosen.textContent = `${this.#shelf("removed").checked ? say("restore") : say("remove")}: ${length}`;
  }

  /** Removes games, or brings them back if they have been.
   * @param {number[]} games */
  async #shelve(games) {
    const removed = !this.#shelf("removed").checked;
    const question = games.length > 1 ? say("remove-many-question") : say("remove-question");
    if (removed && !(await ask(question, say("remove"), say("cancel")))) return;
    await change("shelve", { games, removed });
    await this.refresh();
  }

  /** @param {number} games */
  #turn(games) {
    this.offset = Math.max(0, this.offset + games);
    return this.refresh();
  }

  /** @returns {Promise<void>} */
  async refresh() {
    const signal = this.newest();
    const fields = [...new FormData(this.filters), ["offset", this.offset]].filter(([, value]) => value);
    const query = new URLSearchParams(fields.map((pair) => pair.map(String)));
    const { games, counts } = await call("games", signal, {
      ...Object.fromEntries(query),
      offset: this.offset,
      limit: PAGE,
      begun: true,
    });
    const shelf = SHELVES.find((name) => this.#shelf(name).checked);
    if (!shelf) {
      const filled = KEPT.find((name) => counts[name] > 0);
      this.#shelf(filled ?? "own").checked = true;
      return this.refresh();
    }
    if (games.length === 0 && this.offset > 0) return this.#turn(-Infinity);
    stayAt(`#/history/${query}`, signal);
    SHELVES.forEach((name) =>
      this.#shelf(name).parentElement?.querySelector("small")?.replaceChildren(`${counts[name]}`),
    );
    this.#range.textContent = games.length
      ? `${this.offset + 1}–${this.offset + games.length} / ${counts[shelf]}`
      : "";
    this.#previous.disabled = this.offset === 0;
    this.#next.disabled = this.offset + PAGE >= counts[shelf];
    const isNew = shelf === "own" && !["text", "variant", "result"].some((name) => query.has(name));
    const nothing = isNew
      ? [html("p", {}, say("no-games")), linkButton(say("new-game"), "#/play", "primary")]
      : [html("p", {}, say("no-matches"))];
    fill(
      this.#list,
      ...games.map((game) => this.#entry(game)),
      games.length === 0 && html("li", { class: "empty" }, ...nothing),
    );
    this.#countChosen();
  }

  /** @param {GameEntry} game */
  #entry(game) {
    const { id, shelf, plies, result } = game;
    const shelve = oneAtATime(() => this.#shelve([id]));
    const actions =
      shelf === "removed"
        ? [button(say("restore"), shelve)]
        : [
            !result && shelf !== "studies" && linkButton(say("resume"), `#/game/${id}`),
            linkButton(say("review"), `#/review/${id}`),
            button(say("remove"), shelve),
          ];
    const facts = `${factsOf(game)} · ${say("moves")}: ${Math.ceil(plies / 2)}`;
    return html(
      "li",
      { class: "card game" },
      html("input", { type: "checkbox", value: id, "aria-label": `#${id}` }),
      html("span", { class: "result" }, result?.replaceAll("1/2", "½") ?? (shelf === "studies" ? "✎" : "…")),
      html("div", {}, html("strong", {}, titleOf(game)), html("small", {}, facts)),
      row(...actions),
    );
  }
}
