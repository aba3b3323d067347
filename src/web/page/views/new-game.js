// The choices for a new game, beside the board on which it will be played.

import { call, lineOf, newestOnly } from "../api.js";
import { Board } from "../board/board.js";
import { field, html, radios, select, table } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { say } from "../texts.js";

/** The choices that the next game starts with. */
const KEPT = ["level", "side", "clock", "variant"];

/** @param {Setup} setup */
function choices(setup) {
  const people = [...setup.levels, { name: "", title: say("two-people") }];
  const sides = ["white", "black"].map((name) => ({ name, title: say(name) }));
  const clocks = setup.clocks.map(({ name, minutes, increment }) => ({
    name,
    title: say(`clock-${name}`),
    note: `${minutes} + ${increment}`,
  }));
  return [
    radios("level", say("opponent"), people, recall("level") ?? setup.levels[0].name),
    radios(
      "side",
      say("your-side"),
      [...sides, { name: "", title: say("random") }],
      recall("side") ?? "white",
    ),
    radios("clock", say("clock"), [{ name: "", title: say("clock-none") }, ...clocks], recall("clock") ?? ""),
  ];
}

/** @type {(setup: Setup, line: Line) => HTMLElement} */
function houseRules(setup, line) {
  /** @type {(name: "homeDeadline" | "moveLimit" | "mirrorLimit", label: string, help: string) => HTMLElement} */
  const setting = (name, label, help) => {
    const input = html("input", {
      type: "number",
      name,
      min: 0,
      max: setup.greatestSetting,
      value: line[name],
      required: true,
    });
    return html("div", { "data-setting": name }, field(label, input), html("small", {}, help));
  };
  return html(
    "details",
    {},
    html("summary", {}, say("house-rules")),
    setting("homeDeadline", say("home-deadline"), say("home-deadline-help")),
    setting("moveLimit", say("move-limit"), say("move-limit-help")),
    setting("mirrorLimit", say("mirror-limit"), say("mirror-limit-help")),
  );
}

/** @param {Summary[]} games */
function unfinishedGame(games) {
  const game = games.find(({ result, plies }) => !result && plies > 0);
  const players = game && html("span", {}, `${game.variant} · ${game.players.white} – ${game.players.black}`);
  return (
    game &&
    html("a", { class: "card resume", href: `#/game/${game.id}` }, html("strong", {}, say("resume")), players)
  );
}

/** @param {Visit} visit */
export async function newGameView({ argument, setup, signal }) {
  const usual = setup.variants.find(({ name }) => name === recall("variant")) ?? setup.variants[0];
  /** @type {[Position, { games: Summary[] }]} */
  const [start, { games }] = await Promise.all([
    call("position", signal, lineOf(argument) ?? { variant: usual.name }),
    call("games", signal),
  ]);
  const board = new Board(start);
  const variant = select(setup.variants, start.line.variant, { name: "variant" });
  const rules = houseRules(setup, start.line);
  const form = html(
    "form",
    { class: "card" },
    html("h1", {}, say("new-game")),
    field(say("variant"), variant),
    ...choices(setup),
    rules,
    html("button", { class: "primary large" }, say("start")),
  );
  const chosen = (/** @type {string} */ name) => String(new FormData(form).get(name) ?? "");
  const newest = newestOnly(signal);

  async function preview() {
    const { race, homeRule } = setup.variants[variant.selectedIndex];
    rules.hidden = !race;
    for (const setting of rules.querySelectorAll("div"))
      setting.hidden = !homeRule && setting.dataset.setting !== "moveLimit";
    if ((chosen("side") || "white") !== board.geometry.viewer) board.flip();
    if (variant.value !== board.position.line.variant)
      board.show(await call("position", newest(), { variant: variant.value }));
  }

  form.addEventListener("change", preview);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    KEPT.forEach((name) => remember(name, chosen(name)));
    const line = {
      variant: variant.value,
      fen: variant.value === start.line.variant ? start.fen : undefined,
      ...Object.fromEntries(
        [...rules.querySelectorAll("input")].map((input) => [input.name, input.valueAsNumber]),
      ),
    };
    const [level, side, clock] = ["level", "side", "clock"].map((name) => chosen(name) || null);
    const { id } = await call("games", signal, { line, level, side, clock });
    location.hash = `#/game/${id}`;
  });
  await preview();
  board.element.inert = true;
  const view = table([board.element], [unfinishedGame(games), form]);
  view.classList.add("panel-first");
  return view;
}
