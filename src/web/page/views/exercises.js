// The course or the puzzles, with what is solved.

import { call } from "../api.js";
import { html, linkButton } from "../dom.js";
import { say } from "../texts.js";

/** @param {Visit} visit */
export async function exercisesView({ name, signal }) {
  /** @type {{ exercises: Tile[] }} */
  const { exercises } = await call(name, signal);

  /** @param {Tile} tile */
  const tile = ({ id, number, title, solved }) =>
    html(
      "a",
      { class: solved ? "card tile solved" : "card tile", href: `#/${name}/${id}` },
      html("span", { class: "badge" }, String(number)),
      title,
      solved && html("span", { class: "tick", role: "img", "aria-label": say("solved") }, "✓"),
    );

  /** Each game has a count of its own.
   * @param {[string, Tile[]]} part */
  const ofGame = ([variant, tiles]) => {
    const solved = tiles.filter((each) => each.solved).length;
    const next = tiles.find((each) => !each.solved);
    const progress = html(
      "div",
      { class: "card standing" },
      html("strong", {}, `${variant}: ${solved} / ${tiles.length}`),
      html("progress", { max: tiles.length, value: solved, "aria-label": say("progress") }),
      next && linkButton(solved ? say("resume") : say("begin"), `#/${name}/${next.id}`, "primary"),
    );
    const sections = [...Map.groupBy(tiles, ({ group }) => group)].map(([group, members]) =>
      html("section", {}, html("h2", {}, group), html("div", { class: "tiles" }, ...members.map(tile))),
    );
    return [progress, ...sections];
  };
  const parts = [...Map.groupBy(exercises, ({ variant }) => variant)].flatMap(ofGame);
  return html("div", { class: "page" }, html("h1", {}, say(name)), ...parts);
}
