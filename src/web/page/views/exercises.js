// The course or the puzzles, one part at a time, with what is solved.

import { call } from "../api.js";
import { fill, groups, html, linkButton, radios } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { say } from "../texts.js";

/** @import { ExerciseEntry, ExerciseList } from "../actions.js" */
/** @import { ViewContext } from "../address.js" */

/** @param {ExerciseEntry} exercise @param {string} href */
function drawTile({ number, title, solved }, href) {
  return html(
    "a",
    { class: solved ? "card tile solved" : "card tile", href },
    html("span", { class: "badge" }, String(number)),
    title,
    solved && html("span", { class: "tick", role: "img", "aria-label": say("solved") }, "✓"),
  );
}

/** @param {ViewContext} context */
export async function exercisesView({ name: tab, signal }) {
  const list = () => call("exercises", signal, { lessons: tab === "lessons" });
  const chooser = html("div");
  const shown = html("div", { class: "part" });

  /** @param {[string, ExerciseEntry[]]} part */
  function showPart([title, tiles]) {
    const again = title === say("try-again") ? "/failed-again" : "/again";
    // A puzzle that has been failed begins a new try.
    const link = (/** @type {ExerciseEntry} */ { id, failed }) => `#/${tab}/${id}${failed ? again : ""}`;
    const tile = (/** @type {ExerciseEntry} */ exercise) => drawTile(exercise, link(exercise));
    const solved = tiles.filter((each) => each.solved).length;
    const next = tiles.find((each) => !each.solved);
    const standing = html(
      "div",
      { class: "card standing" },
      html("strong", {}, `${title}: `, html("span", {}, `${solved} / ${tiles.length}`)),
      html("progress", { max: tiles.length, value: solved, "aria-label": say("progress") }),
      next && linkButton(solved ? say("resume") : say("begin"), link(next), "primary"),
    );
    const sections = groups(tiles, ({ group }) => group).map(([group, members]) =>
      html("section", {}, html("h2", {}, group), html("div", { class: "tiles" }, ...members.map(tile))),
    );
    fill(shown, standing, ...sections);
  }

  /** @param {ExerciseList} listing */
  function show({ exercises }) {
    const failed = exercises.filter((each) => each.failed);
    const parts = [...groups(exercises, ({ part }) => part), ...groups(failed, () => say("try-again"))];
    const chosen = () => (parts[Number(recall(`${tab}-part`))] ? Number(recall(`${tab}-part`)) : 0);
    const choices = parts.map(([title, { length }], index) => ({
      name: String(index),
      title,
      note: String(length),
    }));
    const options = radios("part", say(tab), choices, String(chosen()));
    options.addEventListener("change", ({ target }) => {
      const { value } = /** @type {HTMLInputElement} */ (target);
      remember(`${tab}-part`, value);
      showPart(parts[Number(value)]);
    });
    fill(chooser, options);
    showPart(parts[chosen()]);
  }

  /** A game may have been left before its mistakes were found. */
  async function refresh() {
    const listing = await list();
    show(listing);
    if (listing.unreviewed) call("review-game", signal, { game: listing.unreviewed }).then(refresh);
  }

  await refresh();
  return html("div", { class: "page exercises" }, html("h1", {}, say(tab)), chooser, shown);
}
