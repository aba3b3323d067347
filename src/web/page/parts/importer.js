// The way in for games from elsewhere, and the report on what became of them.

import { upload } from "../api.js";
import { oneAtATime } from "../clicks.js";
import { ask, button, field, filePicker, fill, html, row, select } from "../dom.js";
import { clearNotices, notify } from "../notices.js";
import { draft, keepDraft } from "../preferences.js";
import { say } from "../texts.js";
import { HouseRules } from "./house-rules.js";

/** @import { ImportProgress, Imported, Reply, Setup } from "../actions.js" */

// An import outlasts its view, and reports to whichever has taken its place.
const outcome = html("div", { class: "outcome", "aria-live": "polite" });
/** @type {(report: Imported) => unknown} */
let tell = () => {};

/** @param {Imported & Reply} report */
function describe({ summary, notices = [], faults }) {
  return html(
    "div",
    { class: faults.length ? "message warning" : "message" },
    html("strong", {}, summary),
    ...notices.map((notice) => html("p", {}, notice)),
    faults.length > 0 &&
      html("ul", { class: "faults", tabindex: 0 }, ...faults.map((fault) => html("li", {}, fault))),
  );
}

/** `imported` is called after each import.
 * @type {(setup: Setup, imported: (report: Imported) => unknown) => HTMLElement} */
export function importer(setup, imported) {
  const label = say("paste-pdn");
  const text = html("textarea", { rows: 4, spellcheck: "false", "aria-label": label, placeholder: label });

  const variant = select([{ name: "", title: say("guess") }, ...setup.variants], "");
  const rules = new HouseRules(setup);
  const showRules = () => rules.show(variant.value);

  const send = oneAtATime(async (/** @type {Blob} */ pdn, /** @type {() => void} */ taken) => {
    if (!rules.check()) return;
    const fields = { rules: { ...rules.chosen, variant: variant.value || undefined } };
    const progress = html("progress", { "aria-label": say("import") });
    clearNotices();
    fill(outcome, progress);
    const onReport = (/** @type {ImportProgress} */ { done }) => (progress.value = done);
    try {
      let report = await upload("import", { ...fields, careful: true }, pdn, onReport);
      if ("question" in report) {
        report.notices?.forEach(notify);
        if (!(await ask(report.question, say("import"), say("cancel")))) return;
        report = await upload("import", fields, pdn, onReport);
      }
      // Only a careful import has a question.
      if ("question" in report) return;
      fill(outcome, describe(report));
      if (report.faults.length === 0) taken();
      tell(report);
    } finally {
      progress.remove();
    }
  });
  const write = (/** @type {string} */ pdn) => keepDraft("pdn", (text.value = pdn));

  tell = imported;
  if (!outcome.querySelector("progress")) fill(outcome);
  text.value = draft("pdn") ?? "";
  text.addEventListener("input", () => keepDraft("pdn", text.value));
  variant.addEventListener("change", showRules);
  showRules();
  return html(
    "details",
    { class: "card importer", open: text.value !== "" || outcome.hasChildNodes() },
    html("summary", {}, say("import-games")),
    text,
    field(say("variant"), variant),
    rules.element,
    html("small", {}, say("import-help")),
    row(
      ...filePicker(say("choose-file"), (file) => send(file, () => {})),
      button(say("import"), () => send(new Blob([text.value]), () => write("")), { class: "primary" }),
    ),
    outcome,
  );
}
