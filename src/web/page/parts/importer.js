// The way in for games from elsewhere, and the report on what became of them.

import { upload } from "../api.js";
import { oneAtATime } from "../clicks.js";
import { ask, button, field, fill, html, row, select } from "../dom.js";
import { clearNotices } from "../notices.js";
import { draft, keepDraft } from "../preferences.js";
import { say } from "../texts.js";
import { HouseRules } from "./house-rules.js";

// An import outlasts its view, and reports to whichever has taken its place.
const outcome = html("div", { class: "outcome", "aria-live": "polite" });
/** @type {(report: ImportReport) => unknown} */
let tell = () => {};

/** @param {ImportReport} report */
function describe({ summary, notices, faults }) {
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
 * @type {(setup: Setup, imported: (report: ImportReport) => unknown) => HTMLElement} */
export function importer(setup, imported) {
  const label = say("paste-pdn");
  const text = html("textarea", { rows: 4, spellcheck: "false", "aria-label": label, placeholder: label });
  const file = html("input", { type: "file", hidden: true });
  const variant = select([{ name: "", title: say("guess") }, ...setup.variants], "");
  const rules = new HouseRules(setup);
  const showRules = () => rules.show(variant.value);

  const send = oneAtATime(async (/** @type {Blob} */ pdn, /** @type {() => void} */ taken) => {
    if (!rules.check()) return;
    const choices = Object.entries({ ...rules.chosen, variant: variant.value, progress: true });
    const query = new URLSearchParams(
      choices.flatMap(([name, value]) => (value === "" ? [] : [[name, `${value}`]])),
    );
    const progress = html("progress", { "aria-label": say("import") });
    clearNotices();
    fill(outcome, progress);
    let question = "";
    /** @param {ImportReport | { done: number } | { question: string }} finding */
    const hear = (finding) => {
      if ("done" in finding) return (progress.value = finding.done);
      if ("question" in finding) return ({ question } = finding);
      fill(outcome, describe(finding));
      if (finding.faults.length === 0) taken();
      tell(finding);
    };
    try {
      await upload(`games/import?${query}&ask=true`, pdn, hear);
      if (question && (await ask(question, say("import"), say("cancel"))))
        await upload(`games/import?${query}`, pdn, hear);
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
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    file.value = "";
    if (chosen) await send(chosen, () => {});
  });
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
      button(say("choose-file"), () => file.click()),
      button(say("import"), () => send(new Blob([text.value]), () => write("")), { class: "primary" }),
    ),
    outcome,
    file,
  );
}
