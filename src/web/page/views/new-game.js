// The choices for a new game, beside the board on which it will be played. Each is remembered at once.

import { lineOf } from "../address.js";
import { call, change, newestOnly } from "../api.js";
import { Board } from "../board/board.js";
import { oneAtATime } from "../clicks.js";
import { field, html, radios, select, table } from "../dom.js";
import { HouseRules, wholeNumber } from "../parts/house-rules.js";
import { recall, recallObject, remember } from "../preferences.js";
import { say } from "../texts.js";

/** @import { GameEntry, Setup, Side } from "../actions.js" */
/** @import { ViewContext } from "../address.js" */

const LONGEST_CLOCK = 180;
const KEPT = ["level", "skill", "side", "clock", "minutes", "increment", "variant"];

/** The named levels are points on the scale of skill, so each of the two controls sets the other.
 * @param {Setup} setup @param {string[]} ratings */
function opponent({ levels }, ratings) {
  const people = [...levels, { name: "", title: say("two-people") }];
  const kept = recall("skill") ?? (levels.find(({ name }) => name === recall("level")) ?? levels[0]).skill;
  // The skill comes before the name, which may have moved since it was remembered.
  const level = levels.find(({ skill }) => skill === Number(kept))?.name ?? "other";
  const named = radios("level", say("opponent"), people, recall("level") === "" ? "" : level);
  const skill = html("input", {
    type: "range",
    name: "skill",
    min: 0,
    max: levels.at(-1)?.skill,
    value: kept,
  });
  const reading = html("output", {});
  const rating = html("small", { class: "engine-rating" });
  const showSkill = () => {
    reading.value = skill.value;
    rating.textContent = ratings[skill.valueAsNumber] ?? "";
    rating.hidden = named.querySelector("[value='']:checked") !== null;
  };
  const buttons = [...named.querySelectorAll("input")];
  named.addEventListener("change", () => {
    skill.value = `${levels[buttons.findIndex(({ checked }) => checked)]?.skill ?? skill.value}`;
    showSkill();
  });
  skill.addEventListener("input", () => {
    buttons.forEach((each, index) => (each.checked = levels[index]?.skill === skill.valueAsNumber));
    showSkill();
  });
  showSkill();
  const scale = field(say("skill"), skill);
  scale.append(reading);
  return [named, scale, rating];
}

/** @param {Setup} setup */
function sideAndClock(setup) {
  const sides = [
    ...["white", "black"].map((name) => ({ name, title: say(name) })),
    { name: "", title: say("random") },
  ];
  const clocks = setup.clocks.map(({ name, minutes, increment }) => ({
    name,
    title: say(`clock-${name}`),
    note: `${minutes} + ${increment}`,
  }));
  return [
    radios("side", say("your-side"), sides, recall("side") ?? "white"),
    radios(
      "clock",
      say("clock"),
      [{ name: "", title: say("clock-none") }, ...clocks, { name: "own", title: say("clock-own") }],
      recall("clock") ?? "",
    ),
    ownClock(),
  ];
}

/** It counts only while it is chosen. */
function ownClock() {
  const part = (/** @type {string} */ name, /** @type {number} */ least, /** @type {number} */ usual) =>
    field(
      say(`clock-${name}`),
      wholeNumber(least, LONGEST_CLOCK, { name, value: Number(recall(name) ?? usual) || least }),
    );
  return html("fieldset", { class: "own-clock" }, part("minutes", 1, 5), part("increment", 0, 3));
}

/** @param {GameEntry[]} games */
function unfinishedGame(games) {
  const game = games.find(({ plies }) => plies > 0);
  const players = game && html("span", {}, `${game.variant} · ${game.players.white} – ${game.players.black}`);
  return (
    game &&
    html("a", { class: "card resume", href: `#/game/${game.id}` }, html("strong", {}, say("resume")), players)
  );
}

/** @param {ViewContext} context */
export async function newGameView({ argument, setup, signal }) {
  const usual = setup.variants.find(({ name }) => name === recall("variant")) ?? setup.variants[0];
  const given = lineOf(argument, setup);
  const [start, { games }, { ratings }] = await Promise.all([
    call("board", signal, { line: given ?? { variant: usual.name } }),
    call("games", signal, { shelf: "own", result: "*", limit: 50 }),
    call("scale", signal, {}),
  ]);
  const board = new Board({ position: start, viewer: "white" });
  const variant = select(setup.variants, start.line.variant, { name: "variant" });
  const rules = new HouseRules(setup);
  const inForce = html("small", { class: "rules" });
  const form = html(
    "form",
    { class: "card" },
    html("h1", {}, say("new-game")),
    field(say("variant"), variant),
    ...opponent(setup, ratings),
    ...sideAndClock(setup),
    html("button", { class: "primary large" }, say("start")),
    rules.element,
    inForce,
  );
  const chosen = (/** @type {string} */ name) => new FormData(form).get(name)?.toString();
  const isGiven = () => given !== null && variant.value === start.line.variant;
  const line = () => ({ variant: variant.value, fen: isGiven() ? start.fen : undefined, ...rules.chosen });
  const showRules = () =>
    rules.show(variant.value, isGiven() ? start.line : (recallObject(`rules-${variant.value}`) ?? {}));
  const newest = newestOnly(signal);

  async function preview() {
    const viewer = chosen("side") === "black" ? "black" : "white";
    const player = chosen("level") === "" ? null : viewer;
    board.set({ position: board.position, viewer, player });
    const own = /** @type {HTMLFieldSetElement} */ (form.querySelector(".own-clock"));
    own.hidden = own.disabled = chosen("clock") !== "own";
    if (form.querySelector(":invalid")) return;
    if (!isGiven()) remember(`rules-${variant.value}`, JSON.stringify(rules.chosen));
    const position = await call("board", newest(), { line: line() });
    inForce.textContent = [position.goal, position.rules].join(" ").trim();
    board.set({ position, viewer, player });
  }

  const begin = oneAtATime(async () => {
    const skill = chosen("level") === "" ? null : Number(chosen("skill"));
    const { game } = await change("new-game", {
      line: line(),
      skill,
      side: /** @type {Side | ""} */ (chosen("side")) || null,
      clock:
        chosen("clock") === "own" ? `${chosen("minutes")}+${chosen("increment")}` : chosen("clock") || null,
    });
    if (signal.aborted) return;
    form.inert = true;
    location.hash = `#/game/${game}`;
  });
  variant.addEventListener("change", showRules);
  form.addEventListener("change", () => {
    KEPT.forEach((name) => remember(name, chosen(name) ?? (name === "level" ? "other" : recall(name))));
    preview();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    begin();
  });
  showRules();
  await preview();
  board.element.inert = true;
  return table("new", { heading: [unfinishedGame(games), form], stage: [board.element] });
}
