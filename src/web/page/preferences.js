// What belongs to this browser. Games and progress are the application's.

import { html } from "./dom.js";

const PREFIX = "ugolki-";

/** A browser that stores nothing gets the defaults next time.
 * @type {<T>(action: () => T) => T | null} */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** Choices that last.
 * @param {string} name */
export function recall(name) {
  return attempt(() => localStorage.getItem(PREFIX + name));
}

/** Says whether it could be kept.
 * @type {(name: string, value: string | null) => boolean} */
export function remember(name, value) {
  const write = () =>
    value === null ? localStorage.removeItem(PREFIX + name) : localStorage.setItem(PREFIX + name, value);
  return attempt(write) !== null;
}

/** @type {(name: string) => any} */
export function recallObject(name) {
  return attempt(() => JSON.parse(recall(name) ?? "null"));
}

/** The rest of each name that begins so.
 * @param {string} start */
export function remembered(start) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice((PREFIX + start).length));
}

/** @type {(name: string, action: () => void, signal: AbortSignal) => void} */
export function whenAnotherTabChanges(name, action, signal) {
  addEventListener("storage", ({ key }) => key === PREFIX + name && action(), { signal });
}

/** A switch that is remembered.
 * @param {string} name */
export function preference(name, isOnAtFirst = true) {
  const box = html("input", {
    type: "checkbox",
    checked: (recall(name) ?? (isOnAtFirst ? "on" : "off")) === "on",
  });
  box.addEventListener("change", () => remember(name, box.checked ? "on" : "off"));
  return box;
}

/** Work under way in this tab, which a reload or a change of language must not lose.
 * @type {(name: string, value: unknown) => void} */
export function keepDraft(name, value) {
  attempt(() => sessionStorage.setItem(PREFIX + name, JSON.stringify(value)));
}

/** @type {(name: string) => any} */
export function draft(name) {
  return attempt(() => JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null"));
}
