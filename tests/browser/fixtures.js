// Gives each test a server and a data folder of its own, and fails it on a script error or an outside request.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect } from "@playwright/test";

/** @import { Locator, Page } from "@playwright/test" */

const PROGRAM = process.env.UGOLKI ?? "target/release/ugolki";

/** `ugolki serve`, which can be stopped and started again at the same address. */
class Server {
  home = mkdtempSync(join(tmpdir(), "ugolki-"));
  address = "";
  token = "";
  /** @type {import("node:child_process").ChildProcess | null} */
  #process = null;

  async start() {
    const env = { ...process.env, UGOLKI_HOME: this.home };
    const port = this.address ? new URL(this.address).port : "0";
    const server = spawn(PROGRAM, ["serve", "--port", port], { env, stdio: ["ignore", "pipe", "ignore"] });
    this.#process = server;
    const [line] = await once(createInterface(server.stdout), "line");
    [this.address, this.token] = line.split("?token=");
  }

  async stop() {
    if (this.#process?.kill()) await once(this.#process, "exit");
  }
}

const withServer = base.extend(
  /** @type {import("@playwright/test").Fixtures<{ server: Server }>} */ ({
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    server: async ({}, use) => {
      const server = new Server();
      await server.start();
      await use(server);
      await server.stop();
      rmSync(server.home, { recursive: true });
    },
  }),
);

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };

export const test = withServer.extend({
  baseURL: ({ server }, use) => use(server.address),
  page: async ({ page, baseURL, server }, use) => {
    await page.request.get(`?token=${server.token}`);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(String(baseURL)) || faults.push(request.url()));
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
  if (await page.locator(".prompt").isVisible()) await press(end);
}

/** Saves a game, and opens it in a view.
 * @type {(page: Page, game: object, view?: string) => Promise<void>} */
export async function open(page, game, view = "game") {
  const { id } = await (await page.request.post("api/games", { data: game })).json();
  await page.goto(`#/${view}/${id}`);
}

/** Holds the answers to a request back until the function that it returns is called.
 * @type {(page: Page, address: RegExp) => Promise<() => void>} */
export async function holdBack(page, address) {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(null)));
  await page.route(address, async (route) => {
    const response = await route.fetch();
    await released;
    await route.fulfill({ response }).catch(() => {});
  });
  return release;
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
