// White's lead, drawn: as a bar for one position, and as a graph over a game.

import { fill, html, svg } from "../dom.js";
import { say } from "../texts.js";

const [WIDTH, HEIGHT] = [400, 96];
/** A lead of this size fills about seven eighths. */
const CLEAR_LEAD = 400;

/** White's share of the picture, from 0 to 1.
 * @param {number} lead */
function share(lead) {
  return 0.5 + 0.5 * Math.tanh(lead / CLEAR_LEAD);
}

/** @param {BestLine} line */
export function scoreText({ lead, provenIn }) {
  const size = provenIn === null ? (Math.abs(lead) / 100).toFixed(1) : `#${provenIn}`;
  return size === "0.0" ? size : `${lead < 0 ? "−" : "+"}${size}`;
}

export class Bar {
  #white = html("div");
  element = html(
    "div",
    { class: "bar", role: "meter", "aria-label": say("evaluation"), "aria-valuenow": 50 },
    this.#white,
  );

  /** @param {BestLine} line */
  show(line) {
    const percent = Math.round(100 * share(line.lead));
    this.#white.style.height = `${percent}%`;
    this.element.ariaValueNow = String(percent);
    this.element.ariaValueText = scoreText(line);
  }
}

export class Graph {
  element = svg("svg", {
    class: "graph",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": say("evaluation"),
  });

  /** @param {number} plies @param {(plies: number) => void} onSelect */
  constructor(plies, onSelect) {
    this.plies = Math.max(1, plies);
    this.element.addEventListener("click", (event) => {
      const { left, width } = this.element.getBoundingClientRect();
      onSelect(Math.round(((event.clientX - left) / width) * plies));
    });
  }

  /** @param {Rating[]} ratings @param {number} current */
  draw(ratings, current) {
    const x = (/** @type {number} */ ply) => (ply / this.plies) * WIDTH;
    const y = (/** @type {number} */ lead) => 4 + (1 - share(lead)) * (HEIGHT - 8);
    const curve = ratings.map(({ ply, lead }) => `${x(ply)},${y(lead)}`).join(" ");
    const end = x(ratings.length);
    const slips = ratings.filter(({ verdict }) => verdict === "mistake" || verdict === "blunder");
    fill(
      this.element,
      svg("rect", { class: "black", width: end, height: HEIGHT }),
      svg("polygon", {
        class: "white",
        points: `0,${HEIGHT} 0,${y(ratings[0]?.lead ?? 0)} ${curve} ${end},${HEIGHT}`,
      }),
      svg("path", { class: "level", d: `M0 ${y(0)}H${WIDTH}` }),
      svg("path", { class: "now", d: `M${x(current)} 0V${HEIGHT}` }),
      ...slips.map(({ ply, lead, verdict }) =>
        svg("circle", { cx: x(ply), cy: y(lead), r: 3, "data-verdict": verdict }),
      ),
    );
  }
}
