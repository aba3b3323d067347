// One's own words and marks on a move, and the pruning of the tree.

import { ask, bar, button, html } from "../dom.js";
import { say } from "../texts.js";
import { MARKS } from "./tree.js";

/** @import { Step } from "./tree.js" */

export class Notes {
  #words = html("textarea", { rows: 2, "aria-label": say("comment"), placeholder: say("comment") });
  #marks = MARKS.map((mark, index) => button(mark, () => this.#mark(index + 1), { "data-repeats": true }));
  #promote = button(say("make-main"), () => {
    this.step.makeMain();
    this.changed();
  });
  #remove = button(say("delete-line"), () => this.#cut());
  element = html(
    "div",
    { class: "card notes" },
    this.#words,
    bar(...this.#marks),
    bar(this.#promote, this.#remove),
  );

  /** @param {Step} step @param {(step?: Step) => void} changed It gets the step to go on from, if that is another. */
  constructor(step, changed) {
    this.step = step;
    this.changed = changed;
    this.#words.addEventListener("input", () => {
      // A comment of PDN is one line, in braces.
      const { value, selectionStart, selectionEnd } = this.#words;
      this.step.words = value.replaceAll("{", "(").replaceAll("}", ")").replaceAll("\n", " ");
      if (this.step.words !== value) {
        this.#words.value = this.step.words;
        this.#words.setSelectionRange(selectionStart, selectionEnd);
      }
      changed();
    });
  }

  /** @param {Step} step @param {boolean} isFixed Whether it is a move of a saved game, which cannot be deleted. */
  draw(step, isFixed) {
    this.step = step;
    if (this.#words.value !== step.words) this.#words.value = step.words;
    this.#marks.forEach((mark, index) => {
      mark.disabled = !step.parent;
      mark.ariaPressed = String(step.marks.includes(index + 1));
    });
    this.#promote.disabled = step.isMain;
    this.#remove.disabled = !step.parent || isFixed;
  }

  /** A move has one of these six at most, and keeps any other that its author gave it.
   * @param {number} mark */
  #mark(mark) {
    const others = this.step.marks.filter((other) => other > MARKS.length);
    this.step.marks = this.step.marks.includes(mark) ? others : [mark, ...others];
    this.changed();
  }

  async #cut() {
    const { step } = this;
    const isSlight = step.children.length === 0 && !step.words;
    if (!step.parent || !(isSlight || (await ask(say("delete-question"), say("delete-line"), say("cancel")))))
      return;
    // Another tab may have brought a new tree while the question was open.
    if (step !== this.step) return;
    step.remove();
    this.changed(step.parent);
  }
}
