// The course or the puzzles, with what is solved.

import { call } from "../api.js";
import { html, linkButton } from "../dom.js";
import { say } from "../texts.js";

/** @param {Visit} visit */
export async function exercisesView({ name, signal }) {
  /** @type {{ exercises: Entry[] }} */
  const { exercises } = await call(name, signal);
  const solved = exercises.filter((exercise) => exercise.solved).length;
  const next = exercises.find((exercise) => !exercise.solved);

  /** @param {Entry} entry */
  const tile = ({ id, number, title, solved }) =>
    html(
      "a",
      { class: solved ? "card tile solved" : "card tile", href: `#/${name}/${id}` },
      html(
        "span",
        { class: "badge", role: solved && "img", "aria-label": solved && say("solved") },
        solved ? "✓" : String(number),
      ),
      title,
    );
  const sections = [...Map.groupBy(exercises, ({ group }) => group)].map(([group, entries]) =>
    html("section", {}, html("h2", {}, group), html("div", { class: "tiles" }, ...entries.map(tile))),
  );
  const progress = html(
    "div",
    { class: "card standing" },
    html("strong", {}, `${solved} / ${exercises.length}`),
    html("progress", { max: exercises.length, value: solved, "aria-label": say("progress") }),
    next && linkButton(solved ? say("resume") : say("begin"), `#/${name}/${next.id}`, "primary"),
  );
  return html("div", { class: "page" }, html("h1", {}, say(name)), progress, ...sections);
}
