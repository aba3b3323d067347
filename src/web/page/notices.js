// Errors and warnings. Each stays until it is dismissed, or the user goes to another view.

import { button, html } from "./dom.js";
import { say } from "./texts.js";

const shelf = /** @type {HTMLElement} */ (document.getElementById("notices"));

/** @param {string} text */
export function notify(text) {
  if (find(text)) return;
  const notice = html("div", { class: "notice" }, html("p", {}, text));
  notice.append(button("×", () => notice.remove(), { "aria-label": say("close") }));
  shelf.append(notice);
}

/** @param {string} text */
export function withdraw(text) {
  find(text)?.remove();
}

/** @param {string} text */
function find(text) {
  return [...shelf.children].find((notice) => notice.firstChild?.textContent === text);
}

export function clearNotices() {
  shelf.replaceChildren();
}
