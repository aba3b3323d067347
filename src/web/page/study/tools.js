// The ways out of a study: into the library, a file, a link or a new game.

import { linkTo } from "../address.js";
import { call, change } from "../api.js";
import { oneAtATime } from "../clicks.js";
import { ask, bar, button, choose, download, html, linkButton } from "../dom.js";
import { say } from "../texts.js";
import { dropSheet } from "./sheets.js";
import { Step } from "./tree.js";

/** @import { OpenedStudy } from "../actions.js" */
/** @import { Study } from "./study.js" */

export class Tools {
  #playOn = linkButton(say("play-from-here"), "#/play");
  #unsaved = html(
    "div",
    { class: "spread unsaved", hidden: true },
    say("unsaved"),
    button(say("discard"), () => this.#discard()),
  );
  /** The nodes that were last compared with the saved ones.
   * @type {Study["nodes"]} */
  #compared = [];

  /** @param {Study} study @param {OpenedStudy | null} opened The saved game that it was opened from.
   * @param {HTMLElement[]} more A view's own buttons. */
  constructor(study, opened, ...more) {
    this.study = study;
    this.opened = opened;
    this.savedNodes = opened && JSON.stringify(new Step(null).graft(opened.nodes).flat);
    const save = oneAtATime(() => this.#save());
    this.element = html(
      "div",
      { class: "card" },
      this.#unsaved,
      bar(
        button(say("save-study"), save),
        button(say("export-study"), () => this.#export()),
        button(say("share"), () => this.#share()),
      ),
      bar(this.#playOn, ...more),
      html("small", { class: "keys" }, say("keys")),
    );
  }

  draw() {
    const { nodes, step, lineSoFar } = this.study;
    if (this.savedNodes && nodes !== this.#compared)
      this.#unsaved.hidden = JSON.stringify(nodes) === this.savedNodes;
    this.#compared = nodes;
    this.#playOn.href = linkTo("play", lineSoFar);
    this.#playOn.inert = step.position?.over ?? false;
  }

  #whole() {
    const { line, nodes, seen } = this.study;
    return { line, nodes, seen, game: this.opened?.game.summary.id };
  }

  async #export() {
    download(await call("export-study", undefined, this.#whole()));
  }

  async #save() {
    const title = html("input", {
      value: this.opened?.game.summary.event ?? say("study"),
      "aria-label": say("study-title"),
    });
    const answers = [{ name: "yes", title: say("save-study") }];
    if (!(await choose(say("study-title"), answers, say("cancel"), title))) return;
    const { game } = await change("save-study", { ...this.#whole(), title: title.value });
    this.#reopen(`#/review/${game}/${this.study.place}`);
  }

  async #discard() {
    if (await ask(say("discard-question"), say("discard"), say("cancel")))
      this.#reopen(`#/review/${this.opened?.game.summary.id}`);
  }

  /** Shows a game as it is saved.
   * @param {string} address */
  #reopen(address) {
    if (this.opened) dropSheet(this.study.key);
    // The address may be the same as before, and the view is to be drawn again all the same.
    history.pushState(null, "", address);
    dispatchEvent(new HashChangeEvent("hashchange"));
  }

  /** The link holds the line that the board is in, so it needs nothing that is stored here. */
  async #share() {
    const { line, step, viewer } = this.study;
    const shared = { ...line, moves: step.end.moves, ply: step.ply, viewer };
    const link = html("input", {
      value: new URL(linkTo("analysis", shared), location.href).href,
      readonly: true,
      "aria-label": say("share"),
    });
    link.addEventListener("focus", () => link.select());
    const copy = navigator.clipboard ? [{ name: "copy", title: say("copy") }] : [];
    if (await choose(say("share-help"), copy, say("close"), link))
      await navigator.clipboard.writeText(link.value);
  }
}
