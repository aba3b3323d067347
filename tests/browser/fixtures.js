// Gives each test a server and a data folder of its own, and fails it on a script error or an outside request.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect } from "@playwright/test";

/** @import { Page } from "@playwright/test" */

const PROGRAM = process.env.UGOLKI ?? "target/release/ugolki";

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  baseURL: async ({}, use) => {
    const home = mkdtempSync(join(tmpdir(), "ugolki-"));
    const env = { ...process.env, UGOLKI_HOME: home };
    const server = spawn(PROGRAM, ["serve", "--port", "0"], { env, stdio: ["ignore", "pipe", "ignore"] });
    const [address] = await once(createInterface(server.stdout), "line");
    await use(address);
    server.kill();
    await once(server, "exit");
    rmSync(home, { recursive: true });
  },
  page: async ({ page, baseURL }, use) => {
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

/** @type {(page: Page, name: string) => import("@playwright/test").Locator} */
export function square(page, name) {
  return page.locator(`[data-square="${name}"]`);
}

/** Waits for the board to take moves, then clicks a move's two ends.
 * @type {(page: Page, move: string) => Promise<void>} */
export async function play(page, move) {
  const route = move.split(/[-:x]/);
  await page.locator(`.board.ready .movable[data-square="${route[0]}"]`).click();
  await square(page, route[route.length - 1]).click();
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
