// The coach's words, in the colour of their verdict.

import { html, linkButton, setText } from "../dom.js";
import { say } from "../texts.js";

/** @typedef {{ text: string, verdict?: string }} Words */

export class Advice {
  element = html("p", { class: "message advice", "aria-live": "polite" });

  /** @param {Words} words */
  draw({ text, verdict = "" }) {
    setText(this.element, text);
    this.element.dataset.verdict = verdict;
  }
}

/** The link to the puzzles that a game's mistakes have become. */
export class LearningLink {
  element = linkButton("", "#/puzzles", "learn");

  /** @param {string[]} mistakes The ids of those puzzles. */
  draw(mistakes) {
    this.element.hidden = mistakes.length === 0;
    this.element.href = `#/puzzles/${mistakes[0] ?? ""}/again`;
    setText(this.element, `${say("learn-from-mistakes")}: ${mistakes.length}`);
  }
}
