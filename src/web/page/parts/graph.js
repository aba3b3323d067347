// White's winning chances, drawn: as a bar for one position, and as a graph over a game.

import { fill, html, svg } from "../dom.js";
import { decimal, say } from "../texts.js";

/** @import { LineView, RatingView } from "../actions.js" */

const WIDTH = 400;
const HEIGHT = 44;
const CERTAIN = 1000;

/** @param {LineView} line */
export function scoreText({ lead, provenIn, bound }) {
  const size = provenIn === null ? decimal(Math.abs(lead) / 100) : `#${provenIn}`;
  const score = size === decimal(0) ? size : `${lead < 0 ? "−" : "+"}${size}`;
  return bound === null ? score : `${bound === "lower" ? "≥" : "≤"}${score}`;
}

export class Bar {
  #white = html("div");
  element = html(
    "div",
    { class: "bar", role: "meter", "aria-label": say("evaluation"), "aria-valuenow": 50 },
    this.#white,
  );

  /** @param {LineView} line */
  show(line) {
    const percent = Math.round((100 * line.chances) / CERTAIN);
    this.#white.style.height = `${percent}%`;
    this.element.ariaValueNow = String(percent);
    this.element.ariaValueText = scoreText(line);
  }
}

export class Graph {
  element = svg("svg", {
    class: "graph",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": say("white-chances"),
  });

  /** @param {number} plies @param {(plies: number) => void} onSelect */
  constructor(plies, onSelect) {
    this.plies = Math.max(1, plies);
    this.element.addEventListener("click", (event) => {
      const { left, width } = this.element.getBoundingClientRect();
      onSelect(Math.round(((event.clientX - left) / width) * plies));
    });
  }

  /** @param {number[]} chances At the start, and after each move. @param {RatingView[]} ratings @param {number} current */
  draw(chances, ratings, current) {
    const x = (/** @type {number} */ ply) => (ply / this.plies) * WIDTH;

    const y = (/** @type {number} */ ply) => 4 + (1 - chances[ply] / CERTAIN) * (HEIGHT - 8);
    const curve = chances.map((_, ply) => `${x(ply)},${y(ply)}`).join(" ");
    const end = x(Math.max(chances.length - 1, 0));
    const slips = ratings.filter(({ mark, ply }) => mark && ply < chances.length);
    fill(
      this.element,
      svg("rect", { class: "black", width: end, height: HEIGHT }),
      svg("polygon", { class: "white", points: `0,${HEIGHT} ${curve} ${end},${HEIGHT}` }),
      svg("path", { class: "level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
      svg("path", { class: "now", d: `M${x(current)} 0V${HEIGHT}` }),
      ...slips.map(({ ply, verdict }) =>
        svg("circle", { cx: x(ply), cy: y(ply), r: 3, "data-verdict": verdict }),
      ),
    );
  }
}
