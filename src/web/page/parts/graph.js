// White's winning chances, drawn: as a bar for one position, and as a graph over a game.

import { fill, html, svg } from "../dom.js";
import { decimal, say } from "../texts.js";

const [WIDTH, HEIGHT] = [400, 44];
export const CERTAIN = 1000;

/** @param {BestLine} line */
export function scoreText({ lead, provenIn }) {
  const size = provenIn === null ? decimal(Math.abs(lead) / 100) : `#${provenIn}`;
  return size === decimal(0) ? size : `${lead < 0 ? "−" : "+"}${size}`;
}

/** White's chances at the start and after each move, with hindsight. A search sees more as the end nears,
 * so the later figure holds back across every best move, and only a worse move can make a step.
 * @param {Rating[]} ratings */
export function chancesOf(ratings) {
  const chances = [ratings.at(-1)?.chances[1] ?? CERTAIN / 2];
  for (const {
    side,
    verdict,
    chances: [best],
  } of ratings.toReversed()) {
    const after = chances[chances.length - 1];
    chances.push(verdict === "best" ? after : (side === "white" ? Math.max : Math.min)(after, best));
  }
  return chances.reverse();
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

  /** @param {Rating[]} ratings @param {number} current */
  draw(ratings, current) {
    const x = (/** @type {number} */ ply) => (ply / this.plies) * WIDTH;
    const chances = chancesOf(ratings);
    const y = (/** @type {number} */ ply) => 4 + (1 - chances[ply] / CERTAIN) * (HEIGHT - 8);
    const curve = chances.map((_, ply) => `${x(ply)},${y(ply)}`).join(" ");
    const end = x(ratings.length);
    const slips = ratings.filter(({ verdict }) => verdict === "mistake" || verdict === "blunder");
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
