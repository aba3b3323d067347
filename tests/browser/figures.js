// Measures the built site in Chromium, for `docs/site.md`. Run it from the project's root, on a quiet machine.
// With `memory` it watches an open game for ten minutes instead.

import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { ask, control, open, square } from "./fixtures.js";
import { StaticHost } from "./hosts.js";
import config from "./playwright.config.js";

const ROUNDS = 5;
const GAMES = 1000;
const SLOWER = 4;
const MINUTES = 10;
const NETWORK = { offline: false, latency: 40, downloadThroughput: 1_250_000, uploadThroughput: 1_250_000 };

const host = new StaticHost();
const browser = await chromium.launch(config.use?.launchOptions);
await host.start();

async function newVisitor() {
  const page = await (await browser.newContext({ baseURL: host.address, locale: "en-GB" })).newPage();
  return { page, tools: await page.context().newCDPSession(page) };
}

/** @type {(name: string, measure: () => Promise<number>) => Promise<void>} */
async function report(name, measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(Math.round(await measure()));
  console.log(`${name}: ${times.toSorted((one, other) => one - other)[ROUNDS >> 1]} ms, of ${times}`);
}

/** @param {() => Promise<unknown>} work */
async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function firstVisit() {
  await report("from the first request to a board that takes a move", async () => {
    const { page, tools } = await newVisitor();
    host.sent = [];
    await tools.send("Network.emulateNetworkConditions", NETWORK);
    await tools.send("Emulation.setCPUThrottlingRate", { rate: SLOWER });
    const time = await timed(async () => {
      await page.goto("", { waitUntil: "commit" });
      await control(page, "Start the game").click();
      await page.waitForFunction(() => document.querySelector(".board.ready"));
    });
    for (const name of ["c2", "d2"]) await square(page, name).click();
    await page.locator(".move").nth(1).waitFor();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.context().close();
    return time;
  });
  console.log(`the first visit: ${host.firstVisitBytes} bytes, compressed`);
}

async function library() {
  const { page } = await newVisitor();
  const game = (/** @type {number} */ round) =>
    `[White "Player${round}"] [Variant "corners"] 1. c2-d2 f7-e7 ${"d2-d3 e7-e6 d3-d2 e6-e7 ".repeat(19)} *\n`;
  await ask(page, "import", {}, Array.from({ length: GAMES }, (_, round) => game(round)).join(""));
  /** Waits for the list to have one row, or for it to have more.
   * @param {boolean} isOne */
  const rows = (isOne) =>
    page.waitForFunction(
      (isOne) => Math.min(document.querySelectorAll(".game").length, 2) === (isOne ? 1 : 2),
      isOne,
    );
  await report(`listing ${GAMES} games`, async () => {
    await page.goto("#/nowhere");
    await page.reload();
    await page.locator("main p").waitFor();
    return timed(() => page.goto("#/history/shelf=imported").then(() => rows(false)));
  });
  await report("searching them", async () => {
    await page.getByRole("searchbox").fill("");
    await rows(false);
    return timed(() =>
      page
        .getByRole("searchbox")
        .fill("Player777")
        .then(() => rows(true)),
    );
  });
}

/** The clock runs, so the page asks the application about the game all the time. */
async function memory() {
  const { page, tools } = await newVisitor();
  await open(page, { line: { moves: ["c2-d2"] }, skill: 5, side: "white", clock: "60+0" });
  await page.locator(".move").nth(1).waitFor();
  await page.getByText("All games now work offline").waitFor({ timeout: 120_000 });
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  for (let minute = 0; minute <= MINUTES; minute++) {
    if (minute > 0) await page.waitForTimeout(60_000);
    await page.requestGC();
    const { usedSize } = await tools.send("Runtime.getHeapUsage");
    const { nodes, jsEventListeners } = await tools.send("Memory.getDOMCounters");
    const resident = execFileSync("ps", ["-o", "rss=", "-p", String(renderers)], { encoding: "utf8" });
    console.log(
      `minute ${minute}: a heap of ${usedSize >> 10} kB, ${nodes} nodes, ${jsEventListeners} listeners;`,
      `${resident.trim().split(/\s+/).join(" + ")} kB resident with the workers`,
    );
  }
}

for (const measure of process.argv[2] === "memory" ? [memory] : [firstVisit, library]) await measure();
await Promise.all([browser.close(), host.stop()]);
