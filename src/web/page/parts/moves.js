// The moves of a game as a numbered list with their side lines, and the buttons that step through it.

import { bar, button, fill, html } from "../dom.js";
import { marksOf } from "../study/tree.js";
import { say } from "../texts.js";

/** @import { PositionView, RatingView } from "../actions.js" */
/** @import { Step } from "../study/tree.js" */

/** A long chain may break between its hops.
 * @param {string} text */
function breakable(text) {
  return html("span", {}, ...text.split(/(?<=[:x])/).flatMap((hop) => [hop, html("wbr")]));
}

export class MoveList {
  element = html("ol", { class: "moves", "aria-label": say("moves") });
  /** @type {Map<Step, HTMLElement>} */
  #entries = new Map();
  /** The half-moves before the first, by which moves are numbered. */
  #offset = 0;

  /** @param {(step: Step) => void} onSelect */
  constructor(onSelect) {
    this.onSelect = onSelect;
  }

  /** @param {PositionView} position @param {Step} start */
  list({ firstNumber, opensSecond }, start) {
    [this.#entries, this.#offset] = [new Map(), 2 * firstNumber + Number(opensSecond) - 1];
    /** @type {HTMLElement[]} */
    const rows = [];
    for (const step of start.onward.slice(1)) {
      const [{ number, isSecond }, asides] = [this.#place(step), this.#asides(step)];
      if (!isSecond || !rows.at(-1)?.matches(".pair")) {
        const gap = isSecond && html("span", { class: "gap" }, "…");
        rows.push(html("li", { class: "pair" }, html("span", { class: "number" }, String(number)), gap));
      }
      rows.at(-1)?.append(this.#entry(step, "move"));
      if (asides.length > 0) rows.push(html("li", { class: "asides" }, ...asides));
    }
    fill(this.element, ...rows);
  }

  /** @param {Step} step */
  #place({ ply }) {
    return { number: (this.#offset + ply) >> 1, isSecond: (this.#offset + ply) % 2 === 1 };
  }

  /** The lines that could have been played in place of a step.
   * @param {Step} step @returns {HTMLElement[]} */
  #asides(step) {
    const others = step.parent?.children[0] === step ? step.parent.children.slice(1) : [];
    return others.map((first) => {
      const parts = first.onward.flatMap((each) => {
        const { number, isSecond } = this.#place(each);
        const label = isSecond ? each === first && `${number}…` : `${number}.`;
        return [label && html("small", {}, label), this.#entry(each, "aside"), ...this.#asides(each)];
      });
      return html("div", { class: "side-line" }, ...parts);
    });
  }

  /** The arrow keys step through the list, so Tab passes over it.
   * @param {Step} step @param {string} kind */
  #entry(step, kind) {
    const entry = button(breakable(step.text + marksOf(step)), () => this.onSelect(step), {
      class: kind,
      tabindex: -1,
    });
    entry.classList.toggle("noted", step.comment !== "");
    this.#entries.set(step, entry);
    return entry;
  }

  /** @param {Step} current */
  highlight(current) {
    this.#entries.forEach((entry, step) => entry.classList.toggle("current", step === current));
    // Only the list scrolls, never the page.
    requestAnimationFrame(() => {
      this.element.scrollTop = (this.#entries.get(current)?.offsetTop ?? 0) - this.element.clientHeight / 2;
    });
  }

  /** An author's mark stands apart from the coach's.
   * @param {Step | undefined} step @param {RatingView} rating */
  annotate(step, { mark, verdict }) {
    if (!step) return;
    const own =
      step.marks.length > 0 && html("small", { title: say("author") }, ` (${marksOf(step).trim()})`);
    this.#entries.get(step)?.replaceChildren(breakable(step.text + mark), own || "");
    this.#entries.get(step)?.setAttribute("data-verdict", verdict);
  }
}

/** Buttons and keys that call `step` with the plies to go forward or back.
 * @type {(step: (plies: number) => void, flip: (() => void) | null, signal: AbortSignal) => HTMLElement} */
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
    if (
      !control ||
      isTyping ||
      event.defaultPrevented ||
      event.altKey ||
      !element.offsetParent ||
      document.querySelector("dialog")
    )
      return;
    event.preventDefault();
    step(control.plies);
  };
  const signs = controls.map(({ sign, plies, title }) => signButton(sign, title, () => step(plies)));
  const element = bar(...signs, flip && signButton("⇅", say("flip"), flip));
  addEventListener("keydown", onKey, { signal });
  return element;
}

/** @type {(sign: string, title: string, action: () => void) => HTMLButtonElement} */
export function signButton(sign, title, action) {
  return button(sign, action, { class: "sign", title, "aria-label": title, "data-repeats": true });
}
