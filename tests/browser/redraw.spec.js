// Whatever is pressed, in whatever order, the screen is the one that a reload draws.

import { expect } from "@playwright/test";
import { analyse, answer, ask, control, open, test, watchRequests } from "./fixtures.js";

/** @import { Page } from "@playwright/test" */

/** What to press: one of the controls that fit `selector` and have the words `name`. A `move` is two presses.
 * @typedef {{ selector: string, name?: string }} Press */

const PRESSES = Number(process.env.PRESSES ?? 60);
const SEED = Number(process.env.SEED ?? 1);

/** @type {(...names: string[]) => Press[]} */
const buttons = (...names) => names.map((name) => ({ selector: "button", name }));
const MOVE = { selector: ".ready .movable" };
const ANYWHERE = [
  MOVE,
  MOVE,
  MOVE,
  { selector: ".move, .aside" },
  ...buttons("«", "‹", "‹", "›", "›", "»", "⇅"),
];
const IN_A_GAME = [...ANYWHERE, MOVE, ...buttons("Hint", "Take back", "»"), { selector: ".switch input" }];
const IN_A_TREE = [
  ...ANYWHERE,
  ...buttons("!?", "Make it the main line", "Delete from here"),
  { selector: ".notes textarea" },
];
const IN_A_REVIEW = [
  ...IN_A_TREE,
  ...buttons("Previous mistake", "Next mistake", "Worst mistake"),
  { selector: ".proofs button" },
  { selector: ".proofs button" },
];

/** A linear congruential generator, of numbers from 0 up to 1.
 * @param {number} seed */
function generator(seed) {
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
}

/** It runs in the page, since hundreds of presses from outside would take minutes. */
function robot() {
  const page = /** @type {any} */ (globalThis);
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const script = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]"));
  const load = (/** @type {string} */ name) => import(new URL(name, script.src).href);
  const frame = () => new Promise(requestAnimationFrame);
  /** @type {(root: Element, selector: string) => HTMLElement[]} */
  const all = (root, selector) => [
    .../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector)),
  ];
  /** @type {(choices: HTMLElement[], chance: number) => void} */
  const click = (choices, chance) => {
    choices[Math.floor(chance * choices.length)]?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  };
  let exports = 0;
  HTMLAnchorElement.prototype.click = () => exports++;

  /** @param {Element} view */
  async function settle(view) {
    do await frame();
    while (page.underWay > 0 || view.ariaBusy === "true");
  }

  /** @param {Element} view */
  function read(view) {
    /** @type {(selector: string, part: (element: any) => unknown) => unknown[]} */
    const each = (selector, part) => all(view, selector).map(part);
    return {
      men: each(".piece", (man) => `${man.classList} ${man.style.transform}`).sort(),
      squares: each(
        ".cell",
        (cell) => `${cell.ariaLabel} ${cell.classList} ${cell.getAttribute("transform")}`,
      ),
      arrows: each(".arrow polyline", (line) => line.getAttribute("points")),
      words: each("h1, .turn, .warning, .advice, .proofs, blockquote, .tally", (words) => words.textContent),
      comment: each("textarea", (box) => box.value),
      moves: each(".move, .aside", (move) => `${move.textContent} ${[...move.classList].sort()}`),
      controls: each(".controls button, .proofs button, .unsaved", (button) =>
        [button.textContent, button.disabled, button.hidden, button.ariaPressed].join(),
      ),
    };
  }

  return {
    /** @param {Press} press @param {number} chance */
    async press({ selector, name }, chance) {
      const fitting = all(main, selector).filter((each) => !name || each.textContent === name);
      const usable = fitting.filter((each) => !each.matches(":disabled, [hidden]"));
      click(usable, chance);
      if (usable[0] instanceof HTMLTextAreaElement) {
        usable[0].value = chance < 0.3 ? "" : `note ${chance}`;
        usable[0].dispatchEvent(new Event("input"));
      }
      // A lifted man hops on until its move is made.
      while (main.querySelector(".selected")) {
        const choices = [".chooser button", ".reachable", ".selected"].map((part) => all(main, part));
        click(choices.find(({ length }) => length > 0) ?? [], (chance * 100) % 1);
      }
      click(all(document.body, "dialog .primary"), chance);
      while (document.querySelector("dialog")) await frame();
    },

    /** The view as it stands, and as it is drawn afresh from its address.
     * @param {string} name @param {unknown} setup */
    async compare(name, setup) {
      const view = main.children[0];
      await settle(view);
      const shown = read(view);
      const [, , argument, detail = ""] = location.hash.split("/");
      const leaving = new AbortController();
      const draw = (await load(`views/${name}.js`))[`${name}View`];
      const fresh = await draw({ name, argument, detail, setup, signal: leaving.signal });
      await settle(fresh);
      const redrawn = read(fresh);
      leaving.abort();
      return { shown, redrawn };
    },

    /** Export checks every move of the tree, as Save does. */
    async isExported() {
      const before = exports;
      await this.press({ selector: "button", name: "Export" }, 0);
      while (exports === before && !document.querySelector(".notice")) await frame();
      return exports > before;
    },
  };
}

/** @type {(page: Page, view: string, presses: Press[]) => Promise<void>} */
async function pressAtRandom(page, view, presses) {
  test.setTimeout(PRESSES * 3000);
  const random = generator(SEED);
  const setup = await page.evaluateHandle((setup) => setup, await ask(page, "setup"));
  await page.locator(`main > .${view === "game" ? "playing" : view}`).waitFor();
  const hands = await page.evaluateHandle(robot);
  const compare = () =>
    hands.evaluate((robot, { view, setup }) => robot.compare(view, setup), { view, setup });
  let last = await compare();
  for (let count = 1; count <= PRESSES; count++) {
    const choose = () => ({ press: presses[Math.floor(random() * presses.length)], chance: random() });
    // Now and then a second press comes before the first has been answered.
    const batch = random() < 0.3 ? [choose(), choose()] : [choose()];
    await hands.evaluate(async (robot, batch) => {
      for (const { press, chance } of batch) await robot.press(press, chance);
    }, batch);
    const before = last;
    last = await compare();
    const place = `press ${count}: ${JSON.stringify(batch)}`;
    expect(last.shown, place).toEqual(last.redrawn);
    if (view !== "game" && String(last.shown.moves).length !== String(before.shown.moves).length)
      expect(await hands.evaluate((robot) => robot.isExported()), place).toBe(true);
  }
  const moves = await page.locator(".move, .aside").allTextContents();
  await page.reload();
  await expect(page.locator(".move, .aside")).toHaveText(moves);
}

test.beforeEach(async ({ page }) => {
  await watchRequests(page);
  // The engine's lines depend on how long it has thought.
  await page.addInitScript(() => localStorage.setItem("ugolki-engine", "off"));
});

test("a game against the computer is what a reload draws, after every press", async ({ page }) => {
  await open(page, { skill: 0, side: "black" });
  await pressAtRandom(page, "game", IN_A_GAME);
});

test("a game of two people is what a reload draws, after every press", async ({ page }) => {
  await open(page, { line: { variant: "russian", fen: "W:Wa3,c3,e3,d2:Bb6,d6,f6" } });
  await pressAtRandom(page, "game", IN_A_GAME);
});

test("an analysis is what a reload draws, and can be saved, after every press", async ({ page }) => {
  await analyse(page, { variant: "russian", moves: ["c3-d4", "f6-e5"] });
  await pressAtRandom(page, "analysis", IN_A_TREE);
});

test("a study is what a reload draws, and can be saved, after every press", async ({ page }) => {
  const moves = ["c2-d2", "f7-e7", "a2:c2:e2", "h7:f7:d7", "e2:c2:a2", "f6-e6", "d2-c2", "d7:f7:h7"];
  await open(page, { line: { moves } }, "review");
  await control(page, "Save").click();
  await answer(page, "Save");
  await expect(page.locator("h1")).toHaveText("Study");
  await pressAtRandom(page, "review", IN_A_REVIEW);
});
