// The fields for the house rules of a race.

import { field, html, select } from "../dom.js";
import { say } from "../texts.js";

/** @type {(least: number, most: number, attributes?: Record<string, string | number>) => HTMLInputElement} */
export function wholeNumber(least, most, attributes = {}) {
  const input = html("input", { type: "number", min: least, max: most, required: true, ...attributes });
  // The browser would name the fault in its own language, and not at all in a folded section.
  input.addEventListener("invalid", () => {
    input.closest("details")?.setAttribute("open", "");
    input.setCustomValidity(`${say("bad-number")} ${least}–${most}`);
  });
  input.addEventListener("input", () => input.setCustomValidity(""));
  return input;
}

export class HouseRules {
  #finishHelp = html("small");

  /** @param {Setup} setup */
  constructor(setup) {
    const number = () => wholeNumber(0, setup.greatestSetting);
    const finishes = setup.finishes.map((name) => ({ name, title: say(`finish-${name}`) }));
    this.setup = setup;
    this.fields = {
      homeDeadline: number(),
      moveLimit: number(),
      mirrorLimit: number(),
      finish: select(finishes, ""),
    };
    this.fields.finish.addEventListener("change", () => this.#explainFinish());
    /** @type {(name: keyof Rules, label: string, help: HTMLElement) => HTMLElement} */
    const setting = (name, label, help) =>
      html("div", { "data-setting": name }, field(label, this.fields[name]), help);
    this.element = html(
      "details",
      { class: "house-rules" },
      html("summary", {}, say("house-rules")),
      setting("finish", say("finish"), this.#finishHelp),
      setting("homeDeadline", say("home-deadline"), html("small", {}, say("home-deadline-help"))),
      setting("moveLimit", say("move-limit"), html("small", {}, say("move-limit-help"))),
      setting("mirrorLimit", say("mirror-limit"), html("small", {}, say("mirror-limit-help"))),
    );
  }

  /** Offers the rules that a variant has. Those that are not `given` get what suits it.
   * @param {string} variant @param {Partial<Rules>} given */
  show(variant, given = {}) {
    const { variants, finishes } = this.setup;
    const { race, homeRule, homeDeadline } = variants.find(({ name }) => name === variant) ?? variants[0];
    const values = { homeDeadline, moveLimit: 0, mirrorLimit: 0, finish: finishes[0], ...given };
    this.element.hidden = !race;
    for (const [name, input] of Object.entries(this.fields)) {
      input.value = String(values[/** @type {keyof Rules} */ (name)]);
      input.setCustomValidity("");
      input.closest("div")?.toggleAttribute("hidden", !homeRule && name !== "moveLimit");
    }
    this.#explainFinish();
  }

  /** Shows the first field that is wrong, if there is one. */
  check() {
    return Object.values(this.fields).every((input) => input.reportValidity());
  }

  /** @returns {Rules} */
  get chosen() {
    const { homeDeadline, moveLimit, mirrorLimit, finish } = this.fields;
    return {
      homeDeadline: homeDeadline.valueAsNumber,
      moveLimit: moveLimit.valueAsNumber,
      mirrorLimit: mirrorLimit.valueAsNumber,
      finish: finish.value,
    };
  }

  #explainFinish() {
    this.#finishHelp.textContent = say(`finish-${this.fields.finish.value}-help`);
  }
}
