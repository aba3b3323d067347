// The words of the page, which come with its set-up in the chosen language.

/** @import { Setup } from "./actions.js" */

/** @type {Record<string, string>} */
let texts = { offline: document.getElementById("notices")?.dataset.offline ?? "", close: "×" };

/** @type {string | undefined} */
let code;

/** @param {Setup} setup */
export function adoptTexts(setup) {
  texts = setup.texts;
  document.documentElement.lang = code = setup.language;
}

export function language() {
  return code;
}

/** @param {string} id */
export function say(id) {
  return texts[id] ?? id;
}

/** With one decimal. Browsers do not all know how Kazakh writes it.
 * @param {number} number */
export function decimal(number) {
  return number.toFixed(1).replace(".", say("decimal-sign"));
}
