// Measures the built site in Chromium, for `docs/site.md`. Run it from the project's root, on a quiet machine.

import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { ask, control, square } from "./fixtures.js";
import { StaticHost } from "./hosts.js";
import config from "./playwright.config.js";

const [ROUNDS, GAMES, SLOWER] = [5, 1000, 4];
const NETWORK = { offline: false, latency: 40, downloadThroughput: 1_250_000, uploadThroughput: 1_250_000 };

const [host, browser] = [new StaticHost(), await chromium.launch(config.use?.launchOptions)];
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

await report("from the first request to a board that takes a move", async () => {
  const { page, tools } = await newVisitor();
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
const size = [...host.sent.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
console.log(`the first visit: ${size} bytes, compressed`);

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

await Promise.all([browser.close(), host.stop()]);
