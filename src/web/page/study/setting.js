// The game, the position and the house rules of a free board, and the way back to earlier ones.

import { linkTo } from "../address.js";
import { call } from "../api.js";
import { field, html, select } from "../dom.js";
import { HouseRules } from "../parts/house-rules.js";
import { say } from "../texts.js";
import { sheets } from "./sheets.js";

/** @import { FullGameSpec, PositionView, Setup } from "../actions.js" */
/** @import { ViewContext } from "../address.js" */
/** @import { Sheet } from "./sheets.js" */

/** @param {FullGameSpec} line @param {Setup} setup */
function withoutRules(line, { houseRules }) {
  const bare = { ...line };
  houseRules.forEach(({ field: name }) => delete bare[name]);
  return bare;
}

/** @param {Sheet} sheet @param {Setup} setup */
function describe({ line, nodes, at }, { variants, language }) {
  const when = new Date(Number(at)).toLocaleString(language, { dateStyle: "short", timeStyle: "short" });
  return [when, variants.find(({ name }) => name === line.variant)?.title, nodes[1]?.text ?? line.fen].join(
    " · ",
  );
}

export class Setting {
  #fen = html("input", { spellcheck: "false", class: "fen" });
  /** The position that was last drawn. The field is left alone until that changes, as the user may be typing. */
  #drawnFen = "";

  /** @param {string} key @param {FullGameSpec} line @param {ViewContext} context
   * @param {(line: FullGameSpec) => Promise<void>} changeRules It refuses those that would have ended a line sooner. */
  constructor(key, line, { setup, signal }, changeRules) {
    const variant = select(setup.variants, line.variant);
    const rules = new HouseRules(setup);
    const others = sheets().filter(([other, { seen }]) => other !== key && !seen);
    const choices = others.map(([name, sheet]) => ({ name, title: describe(sheet, setup) }));
    const earlier = select([{ name: "", title: "…" }, ...choices], "");
    /** @type {(line: Partial<FullGameSpec>) => Promise<PositionView>} */
    const checked = (line) => call("board", signal, { line });
    this.line = line;
    this.rules = rules;

    // A position that has been set up goes along, if the new game has room for it.
    variant.addEventListener("change", async () => {
      const isSetUp = (await checked({ variant: line.variant })).fen !== line.fen;
      const carried = isSetUp && (await checked({ variant: variant.value, fen: line.fen }).catch(() => null));
      if (!signal.aborted)
        location.hash = linkTo("analysis", carried ? carried.line : { variant: variant.value });
    });
    this.#fen.addEventListener("change", async () => {
      location.hash = linkTo("analysis", (await checked({ ...this.line, fen: this.#fen.value })).line);
    });
    rules.element.addEventListener("change", async () => {
      try {
        if (rules.check()) await changeRules({ ...withoutRules(this.line, setup), ...rules.chosen });
      } finally {
        if (rules.check()) rules.show(line.variant, this.line);
      }
    });
    earlier.addEventListener("change", () => {
      if (earlier.value) location.hash = `#/analysis/${earlier.value}`;
    });
    rules.show(line.variant, line);
    this.element = html(
      "div",
      { class: "card" },
      field(say("variant"), variant),
      field(say("position"), this.#fen),
      rules.element,
      others.length > 0 && field(say("earlier"), earlier),
    );
  }

  /** @param {FullGameSpec} line @param {string} fen That of the position on the board. */
  draw(line, fen) {
    if (line !== this.line) this.rules.show(line.variant, line);
    if (fen !== this.#drawnFen) this.#fen.value = fen;
    this.line = line;
    this.#drawnFen = fen;
  }
}
