// The words of the page, which the server sends in the chosen language.

/** @type {Record<string, string>} */
let texts = { offline: document.getElementById("notices")?.dataset.offline ?? "", close: "×" };

/** @param {Setup} setup */
export function adoptTexts(setup) {
  texts = setup.texts;
  document.documentElement.lang = setup.language;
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
