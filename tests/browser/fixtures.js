// Gives each test an application of its own, under `ugolki serve` or as the static site, and fails it on a script
// error or an outside request.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { PROGRAM, Server, StaticHost } from "./hosts.js";

/** @import { Locator, Page } from "@playwright/test" */

/** The page's own transport, whose requests are counted, and whose answers can be held back. */
const GATE = `
  import { deliver as send } from "./transport.js?own";
  export * from "./transport.js?own";
  export async function deliver(request, options) {
    globalThis.underWay = (globalThis.underWay ?? 0) + 1;
    const answer = await send(request, options).finally(() => globalThis.underWay--);
    await globalThis.gates?.[request.change ?? request.action]?.promise;
    return answer;
  }`;

/** Puts that transport in place, before the page is loaded.
 * @param {Page} page */
export function watchRequests(page) {
  return page.route(/transport\.js$/, (route) =>
    route.fulfill({ contentType: "text/javascript", body: GATE }),
  );
}

/** @typedef {(name: string) => Promise<() => Promise<void>>} HoldBack */

const withServer = base.extend(
  /** @type {import("@playwright/test").Fixtures<{ server: Server | StaticHost, holdBack: HoldBack }, {}, { page: Page }>} */ ({
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    server: async ({}, use, { project }) => {
      const server = project.name === "site" ? new StaticHost() : new Server();
      await server.start();
      await use(server);
      await server.dispose();
    },
    /** Holds the answers to an action or a change of a game back, until the function that it gives is called. */
    holdBack: async ({ page }, use) => {
      await watchRequests(page);
      await use(async (name) => {
        await page.evaluate(`globalThis.gates = { ...globalThis.gates, "${name}": Promise.withResolvers() }`);
        return () => page.evaluate(`gates["${name}"].resolve()`);
      });
    },
  }),
);

export const ON_ITS_SIDE = { viewport: { width: 720, height: 360 }, hasTouch: true };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };

export const test = withServer.extend({
  baseURL: ({ server }, use) => use(server.address),
  // As in a browser that has opened the printed link before.
  storageState: ({ server: { address, token } }, use) => {
    const origin = {
      origin: new URL(address).origin,
      localStorage: [{ name: "ugolki-token", value: token }],
    };
    return use({ cookies: [], origins: token ? [origin] : [] });
  },
  page: async ({ page, baseURL }, use) => {
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) =>
        request
          .url()
          .replace("blob:", "")
          .startsWith(new URL(String(baseURL)).origin) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
    await expect(page.locator(".notice")).toHaveCount(0);
  },
});

/** What the program prints.
 * @type {(args: string[], input?: string) => string} */
export function run(args, input = "") {
  return execFileSync(PROGRAM, args, { input, encoding: "utf8" });
}

/** @type {(page: Page, name: string) => Locator} */
export function square(page, name) {
  return page.locator(`[data-square="${name}"]`);
}

/** A real tap where the screen takes them, and else a click.
 * @param {Locator} target */
export function press(target) {
  return test.info().titlePath.some((title) => title.includes("phone")) ? target.tap() : target.click();
}

/** @type {(page: Page, name: string) => Locator} */
export function control(page, name) {
  return page.locator("main").getByRole("button", { name, exact: true });
}

/** @type {(page: Page, name: string) => Promise<void>} */
export function answer(page, name) {
  return press(page.getByRole("dialog").getByRole("button", { name }));
}

/** Waits for the board to take moves, then presses a move's two ends, and stops there if it could go on.
 * @type {(page: Page, move: string) => Promise<void>} */
export async function play(page, move) {
  const route = move.split(/[-:x]/);
  const end = square(page, route[route.length - 1]);
  await press(page.locator(`.board.ready .movable[data-square="${route[0]}"]`));
  await press(end);
  if (await page.locator(".prompt", { hasNot: page.locator(".chooser") }).isVisible()) await press(end);
}

/** Asks the application as the page does. A `file` goes with the request.
 * @type {(page: Page, name: string, fields?: object, file?: string) => Promise<any>} */
export async function ask(page, name, fields = {}, file = undefined) {
  if (page.url() === "about:blank") await page.goto("#/nowhere");
  await page.locator("nav").waitFor({ state: "attached" });
  return page.evaluate(
    async ({ name, fields, file }) => {
      const main = /** @type {HTMLScriptElement} */ (document.querySelector("script"));
      const { call, upload } = await import(new URL("api.js", main.src).href);
      return file === undefined ? call(name, undefined, fields) : upload(name, fields, new Blob([file]));
    },
    { name, fields, file },
  );
}

/** Saves a game, and opens it in a view.
 * @type {(page: Page, fields: object, view?: string) => Promise<void>} */
export async function open(page, fields, view = "game") {
  const { game } = await ask(page, "new-game", fields);
  await page.goto(`#/${view}/${game}`);
}

/** @type {(page: Page, line: object) => Promise<unknown>} */
export function analyse(page, line) {
  return page.goto(`#/analysis/${encodeURIComponent(JSON.stringify(line))}`);
}

/** The text of the file that a button gives.
 * @type {(page: Page, name: string) => Promise<string>} */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(control(page, name))]);
  return readFileSync(await download.path(), "utf8");
}

/** Dismisses a notice that has these words.
 * @type {(page: Page, words: string) => Promise<void>} */
export function dismiss(page, words) {
  return page.locator(".notice", { hasText: words }).getByRole("button").click();
}

/** Plays White's side of a game of Corners to its end, with the engine's moves.
 * @param {Page} page */
export async function playToTheEnd(page) {
  const [moves, review] = [page.locator(".move"), page.getByRole("link", { name: "Review" })];
  for (let plies = await moves.count(); !(await review.isVisible()); plies += 2) {
    const position = `position startpos moves ${(await moves.allTextContents()).join(" ")}`;
    await play(page, run([], `${position}\ngo nodes 5000\n`).split("bestmove ")[1].trim());
    // The usual pauses between tries grow longer than a reply takes.
    await expect.poll(() => moves.count(), { intervals: [40] }).toBe(plies + 2);
  }
}

/** Declares the same tests at a desk, and on a phone both ways up.
 * @param {() => void} declare */
export function atEverySize(declare) {
  for (const [size, options] of Object.entries({
    desk: {},
    phone: PHONE,
    "phone on its side": ON_ITS_SIDE,
  })) {
    test.describe(`at a ${size}`, () => {
      test.use(options);
      declare();
    });
  }
}

/** Checks that each of these is whole and in the viewport at once, when the page is at its top.
 * @type {(page: Page, selectors: string[]) => Promise<void>} */
export async function expectInSight(page, selectors) {
  for (const selector of selectors) await expect(page.locator(selector).first()).toBeVisible();
  const hidden = await page.evaluate((selectors) => {
    const isOut = (/** @type {Element} */ element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const overflows =
        element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
      return (
        overflows || left < 0 || right > innerWidth || top + scrollY < 0 || bottom + scrollY > innerHeight
      );
    };
    return selectors.filter((selector) => [...document.querySelectorAll(selector)].some(isOut));
  }, selectors);
  expect(hidden, page.url()).toEqual([]);
}

/** Starts a game from the form, with these of its choices checked.
 * @type {(page: Page, choices: string[], variant?: string) => Promise<void>} */
export async function startGame(page, choices, variant = "corners") {
  await page.goto("#/play");
  await page.getByRole("combobox", { name: "Game" }).selectOption(variant);
  for (const name of choices) await page.getByRole("radio", { name }).check();
  await page.getByRole("button", { name: "Start the game" }).click();
  await expect(page.locator(".board.ready")).toBeVisible();
}
