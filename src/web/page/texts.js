// The words of the page, which the server sends in the chosen language.

/** @type {Record<string, string>} */
let texts = {};

/** @param {Setup} setup */
export function adoptTexts(setup) {
  texts = setup.texts;
  document.documentElement.lang = setup.language;
}

/** @param {string} id */
export function say(id) {
  return texts[id] ?? id;
}
