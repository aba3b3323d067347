// The site's own parts stand outside the views, which are drawn again in a new language.

/** @param {() => void} draw */
export function whenLanguageChanges(draw) {
  new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["lang"] });
}
