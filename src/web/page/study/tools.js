// The ways out of a study: into the library, a file, a link or a new game.

import { drawAgain, linkTo } from "../address.js";
import { call, change } from "../api.js";
import { oneAtATime } from "../clicks.js";
import { ask, bar, button, choose, download, html, linkButton, toggle } from "../dom.js";
import { showLink } from "../parts/link.js";
import { preference } from "../preferences.js";
import { say } from "../texts.js";
import { dropSheet, rememberStudy, studyOf } from "./sheets.js";

/** @import { OpenedStudy } from "../actions.js" */
/** @import { Study } from "./study.js" */

/** As the application writes one. */
function newIdentity() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
}

export class Tools {
  #withCoach = preference("export-coach", false);
  #playOn = linkButton(say("play-from-here"), "#/play");
  #unsaved = html(
    "div",
    { class: "spread unsaved", hidden: true },
    say("unsaved"),
    button(say("discard"), () => this.#discard()),
  );

  /** @param {Study} study @param {OpenedStudy | null} opened The saved game that it was opened from.
   * @param {HTMLElement[]} more A view's own buttons. */
  constructor(study, opened, ...more) {
    this.study = study;
    this.opened = opened;
    const save = oneAtATime(() => this.#save());
    this.element = html(
      "div",
      { class: "card" },
      this.#unsaved,
      bar(
        button(say("save-study"), save),
        button(
          say("export-study"),
          oneAtATime(() => this.#export()),
        ),
        button(say("share"), () => showLink(study.linked)),
      ),
      opened && toggle(say("with-coach"), this.#withCoach),
      bar(this.#playOn, ...more),
      html("small", { class: "keys" }, say("keys")),
    );
  }

  draw() {
    const { isUnsaved, step, lineSoFar } = this.study;
    this.#unsaved.hidden = !isUnsaved;
    this.#playOn.href = linkTo("play", lineSoFar);
    this.#playOn.inert = step.position?.over ?? false;
  }

  #whole() {
    const { line, nodes, start } = this.study;
    const end = this.study.endOf(start);
    return {
      line,
      nodes,
      ending: this.study.endingAt(end),
      endedAt: end.ply,
      game: this.opened?.game.summary.id,
    };
  }

  async #export() {
    const action = this.opened && this.#withCoach.checked ? "annotated" : "export-study";
    download(await call(action, undefined, this.#whole()));
  }

  async #save() {
    const title = html("input", {
      value: this.opened?.title ?? say("study"),
      "aria-label": say("study-title"),
    });
    const answers = [{ name: "yes", title: say("save-study") }];
    if (!(await choose(say("study-title"), answers, say("cancel"), title))) return;
    const { key, seen } = this.study;
    // It is noted before it is used, so that another tab with this board saves the same study.
    const identity = studyOf(key) ?? newIdentity();
    rememberStudy(key, identity);
    const study = { ...this.#whole(), title: title.value, identity };
    let saved = await change("save-study", { ...study, seen });
    while ("question" in saved) {
      const ways = [
        { name: "copy", title: say("keep-both") },
        { name: "replace", title: say("replace") },
      ];
      const way = await choose(saved.question, ways, say("cancel"));
      if (!way) return;
      saved = await change("save-study", { ...study, seen: saved.seen, copy: way === "copy" });
    }
    rememberStudy(key, saved.identity);
    // What was written while it was being saved stays, as a change that is not saved yet.
    if (this.opened && this.study.nodes === study.nodes) dropSheet(key);
    this.#reopen(`#/review/${saved.game}/${this.study.place}`);
  }

  async #discard() {
    if (!(await ask(say("discard-question"), say("discard"), say("cancel")))) return;
    dropSheet(this.study.key);
    this.#reopen(`#/review/${this.opened?.game.summary.id}`);
  }

  /** Shows a game as it is saved, unless the user has gone elsewhere meanwhile.
   * @param {string} address */
  #reopen(address) {
    if (!this.element.isConnected) return;
    // The address may be the same as before, and the view is to be drawn again all the same.
    history.pushState(null, "", address);
    drawAgain();
  }
}
