// The moves of a game as a numbered list with their side lines, and the buttons that step through it.

import { bar, button, fill, html, signButton } from "../dom.js";
import { say } from "../texts.js";

/** @import { PositionView } from "../actions.js" */
/** @import { Step } from "../study/tree.js" */

/** A long chain may break between its hops.
 * @param {string} text */
function breakable(text) {
  return html("span", {}, ...text.split(/(?<=[:x])/).flatMap((hop) => [hop, html("wbr")]));
}

/** A step's move number, and whether it is the second half of that move.
 * @param {Step} step @param {PositionView} position Any position of its game. */
function placeOf({ ply }, { firstNumber, opensSecond }) {
  const halves = 2 * firstNumber + Number(opensSecond) - 1 + ply;
  return { number: halves >> 1, isSecond: halves % 2 === 1 };
}

/** Such as `2. c2-d2` or `2… f7-e7`.
 * @type {(step: Step, position: PositionView) => string} */
export function numbered(step, position) {
  const { number, isSecond } = placeOf(step, position);
  return `${number}${isSecond ? "…" : "."} ${step.text}`;
}

export class MoveList {
  element = html("ol", { class: "moves", "aria-label": say("moves") });
  /** The steps that are listed. The buttons stay for as long as these do, so that a press is never lost.
   * @type {Step[]} */
  #steps = [];
  /** @type {Map<Step, HTMLElement>} */
  #entries = new Map();
  /** @type {Step | null} */
  #current = null;

  /** @param {(step: Step) => void} onSelect @param {{ showsVerdicts: boolean }} options */
  constructor(onSelect, { showsVerdicts }) {
    this.onSelect = onSelect;
    this.showsVerdicts = showsVerdicts;
  }

  /** @param {Step} start @param {Step} current @param {PositionView} position */
  draw(start, current, position) {
    const steps = start.all;
    const isSameTree =
      steps.length === this.#steps.length && steps.every((step, place) => step === this.#steps[place]);
    if (!isSameTree) this.#list(start, position);
    this.#steps = steps;
    for (const [step, entry] of this.#entries) {
      this.#label(entry, step);
      entry.classList.toggle("current", step === current);
    }
    if (isSameTree && current === this.#current) return;
    this.#current = current;
    requestAnimationFrame(() => this.#scrollTo(current));
  }

  /** Only the list scrolls, never the page, and only for a move that is out of sight.
   * @param {Step} step */
  #scrollTo(step) {
    const { offsetTop = 0, offsetHeight = 0 } = this.#entries.get(step) ?? {};
    const { scrollTop, clientHeight } = this.element;
    if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + clientHeight)
      this.element.scrollTop = offsetTop - clientHeight / 2;
  }

  /** @param {Step} start @param {PositionView} position */
  #list(start, position) {
    this.#entries = new Map();
    /** @type {HTMLElement[]} */
    const rows = [];
    for (const step of start.onward.slice(1)) {
      const { number, isSecond } = placeOf(step, position);
      if (!isSecond || !rows.at(-1)?.matches(".pair")) {
        const gap = isSecond && html("span", { class: "gap" }, "…");
        rows.push(html("li", { class: "pair" }, html("span", { class: "number" }, String(number)), gap));
      }
      rows.at(-1)?.append(this.#entry(step, "move"));
      const asides = this.#asides(step, position);
      if (asides.length > 0) rows.push(html("li", { class: "asides" }, ...asides));
    }
    fill(this.element, ...rows);
  }

  /** The lines that could have been played in place of a step.
   * @param {Step} step @param {PositionView} position @returns {HTMLElement[]} */
  #asides(step, position) {
    const others = step.parent?.children[0] === step ? step.parent.children.slice(1) : [];
    return others.map((first) => {
      const parts = first.onward.flatMap((each) => {
        const { number, isSecond } = placeOf(each, position);
        const label = isSecond ? each === first && `${number}…` : `${number}.`;
        const asides = this.#asides(each, position);
        return [label && html("small", {}, label), this.#entry(each, "aside"), ...asides];
      });
      return html("div", { class: "side-line" }, ...parts);
    });
  }

  /** The arrow keys step through the list, so Tab passes over it.
   * @param {Step} step @param {string} kind */
  #entry(step, kind) {
    const entry = button("", () => this.onSelect(step), { class: kind, tabindex: -1 });
    this.#entries.set(step, entry);
    return entry;
  }

  /** An author's mark stands apart from the coach's.
   * @param {HTMLElement} entry @param {Step} step */
  #label(entry, step) {
    const rating = this.showsVerdicts ? step.rating : null;
    const authors = step.ownMarks;
    const text = step.text + (rating ? rating.mark : authors);
    const apart = rating && authors ? ` (${authors.trim()})` : "";
    if (entry.textContent !== text + apart)
      fill(entry, breakable(text), apart && html("small", { title: say("author") }, apart));
    if (rating && entry.dataset.verdict !== rating.verdict) entry.dataset.verdict = rating.verdict;
    entry.classList.toggle("noted", step.words !== "");
  }
}

/** Buttons and keys that call `step` with the plies to go forward or back.
 * @type {(step: (plies: number) => void, signal: AbortSignal, ...more: HTMLElement[]) => HTMLElement} */
export function stepper(step, signal, ...more) {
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
  const element = bar(...signs, ...more);
  addEventListener("keydown", onKey, { signal });
  return element;
}

/** @type {(flip: () => void) => HTMLElement} */
export function flipButton(flip) {
  return signButton("⇅", say("flip"), flip);
}
