// Speaks until the program has come, which has all other texts. It is put into the page itself, so that it runs
// even when no other file can be had.

/* global TEXTS, FILES */

const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));
const [words, progress, retry] = /** @type {HTMLElement[]} */ ([...loading.children]);

function chosenLanguage() {
  try {
    return localStorage.getItem("ugolki-language") ?? "";
  } catch {
    return "";
  }
}

const wanted = [chosenLanguage(), ...navigator.languages].map((code) => code.split("-")[0]);
const language = wanted.find((code) => Object.hasOwn(TEXTS, code)) ?? "en";
const texts = TEXTS[language];
document.documentElement.lang = language;
words.textContent = texts.loading;
progress.ariaLabel = texts.loading;
retry.textContent = texts["try-again"];

// The error of a script's element does not bubble.
addEventListener(
  "error",
  ({ target }) => {
    if (target instanceof HTMLLinkElement) return;
    words.textContent = texts["not-loaded"];
    progress.hidden = true;
    retry.hidden = false;
  },
  true,
);

// A reload alone would take the browser's word for a file that was missing during an upload.
retry.addEventListener("click", async () => {
  words.textContent = texts.loading;
  progress.hidden = false;
  retry.hidden = true;
  await Promise.allSettled(FILES.map(async (file) => (await fetch(file, { cache: "no-cache" })).blob()));
  location.reload();
});
