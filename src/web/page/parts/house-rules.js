// The fields for the house rules of a race.

import { field, html, select } from "../dom.js";
import { say } from "../texts.js";

/** @import { Setup, VariantChoice } from "../actions.js" */

/** @typedef {VariantChoice["rules"]} Rules */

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
  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.settings = setup.houseRules.map(({ field: name, key, words }) => {
      const choices = words.map((word) => ({ name: word, title: say(`${key}-${word}`) }));
      const input = words.length ? select(choices, "") : wholeNumber(0, setup.greatestSetting);
      const help = html("small");
      const explain = () =>
        (help.textContent = say(words.length ? `${key}-${input.value}-help` : `${key}-help`));
      input.addEventListener("change", explain);
      return {
        name,
        input,
        explain,
        box: html("div", { "data-setting": name }, field(say(key), input), help),
      };
    });
    const boxes = this.settings.map(({ box }) => box);
    this.element = html(
      "details",
      { class: "house-rules" },
      html("summary", {}, say("house-rules")),
      ...boxes,
    );
  }

  /** Offers the rules that a variant has. Those that are not `given` are its own.
   * @param {string} variant @param {Rules} given */
  show(variant, given = {}) {
    const { variants } = this.setup;
    const { rules } = variants.find(({ name }) => name === variant) ?? variants[0];
    this.own = rules;
    for (const { name, input, explain, box } of this.settings) {
      box.hidden = input.disabled = rules[name] === undefined;
      input.value = String(given[name] ?? rules[name]);
      input.setCustomValidity("");
      explain();
    }
    this.element.hidden = this.settings.every(({ box }) => box.hidden);
  }

  /** Shows the first field that is wrong, if there is one. */
  check() {
    return this.settings.every(({ input }) => input.reportValidity());
  }

  /** Those that differ from the variant's own.
   * @returns {Rules} */
  get chosen() {
    const changed = this.settings.filter(
      ({ name, input }) => !input.disabled && input.value !== String(this.own?.[name]),
    );
    return Object.fromEntries(
      changed.map(({ name, input }) => [
        name,
        input instanceof HTMLInputElement ? input.valueAsNumber : input.value,
      ]),
    );
  }
}
