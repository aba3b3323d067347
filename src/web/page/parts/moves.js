// The moves of a game as a numbered list, and the buttons that step through it.

import { bar, button, fill, html } from "../dom.js";
import { say } from "../texts.js";

/** A long chain may break between its hops.
 * @param {string} text */
function breakable(text) {
  return html("span", {}, ...text.split(/(?<=[:x])/).flatMap((hop) => [hop, html("wbr")]));
}

export class MoveList {
  element = html("ol", { class: "moves", "aria-label": say("moves") });
  /** @type {HTMLElement[]} */
  #entries = [];

  /** @param {((plies: number) => void) | null} onSelect */
  constructor(onSelect = null) {
    this.onSelect = onSelect;
  }

  /** @param {Position} position @param {string[]} moves */
  list({ firstNumber, opensSecond }, moves) {
    const { onSelect } = this;
    // The arrow keys step through the list, so Tab passes over it.
    this.#entries = moves.map((text, index) =>
      onSelect
        ? button(breakable(text), () => onSelect(index + 1), { class: "move", tabindex: -1 })
        : html("span", { class: "move" }, breakable(text)),
    );
    const halves =
      opensSecond && moves.length ? [html("span", { class: "gap" }, "…"), ...this.#entries] : this.#entries;
    const pairs = Array.from({ length: Math.ceil(halves.length / 2) }, (_, index) =>
      html(
        "li",
        {},
        html("span", { class: "number" }, String(firstNumber + index)),
        ...halves.slice(2 * index, 2 * index + 2),
      ),
    );
    fill(this.element, ...pairs);
  }

  /** @param {number} plies */
  highlight(plies) {
    this.#entries.forEach((entry, index) => entry.classList.toggle("current", index + 1 === plies));
    // Only the list scrolls, never the page.
    requestAnimationFrame(() => {
      this.element.scrollTop = (this.#entries[plies - 1]?.offsetTop ?? 0) - this.element.clientHeight / 2;
    });
  }

  /** An author's mark stands apart from the coach's.
   * @param {Rating} rating @param {string} authors */
  annotate({ ply, played, mark, verdict }, authors) {
    const own = authors && html("small", { title: say("author") }, ` (${authors.trim()})`);
    this.#entries[ply - 1]?.replaceChildren(breakable(played.text + mark), own);
    this.#entries[ply - 1]?.setAttribute("data-verdict", verdict);
  }
}

/** Buttons and keys that call `step` with the plies to go forward or back.
 * @type {(step: (plies: number) => void, flip: () => void, signal: AbortSignal) => HTMLElement} */
export function stepper(step, flip, signal) {
  const controls = [
    { sign: "«", key: "Home", plies: -Infinity, title: say("to-start") },
    { sign: "‹", key: "ArrowLeft", plies: -1, title: say("back") },
    { sign: "›", key: "ArrowRight", plies: 1, title: say("forward") },
    { sign: "»", key: "End", plies: Infinity, title: say("to-end") },
  ];
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
    const control = controls.find(({ key }) => key === event.key);
    if (!control || isTyping || event.defaultPrevented || event.altKey || !element.checkVisibility()) return;
    event.preventDefault();
    step(control.plies);
  };
  const signs = controls.map(({ sign, plies, title }) => signButton(sign, title, () => step(plies)));
  const element = bar(...signs, signButton("⇅", say("flip"), flip));
  addEventListener("keydown", onKey, { signal });
  return element;
}

/** @type {(sign: string, title: string, action: () => void) => HTMLButtonElement} */
export function signButton(sign, title, action) {
  return button(sign, action, { class: "sign", title, "aria-label": title, "data-repeats": true });
}
