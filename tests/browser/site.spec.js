// What only the static site has: its storage and its workers.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { ask, control, dismiss, downloaded, open, play, test } from "./fixtures.js";

/** @import { Page } from "@playwright/test" */

/** Makes each worker run this first.
 * @type {(page: Page, source: string) => Promise<unknown>} */
function inWorkers(page, source) {
  const body = `${source};${readFileSync("src/wasm/site/host.js", "utf8")}`;
  return page.context().route(/host\.js/, (route) => route.fulfill({ contentType: "text/javascript", body }));
}

/** Makes the storage too full for any file that holds this text.
 * @type {(page: Page, text: string) => Promise<unknown>} */
function noRoomFor(page, text) {
  return inWorkers(
    page,
    `{
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (file) {
      if (new TextDecoder().decode(file.bytes).includes("${text}")) throw new DOMException("", "QuotaExceededError");
      return put.call(this, file);
    };
  }`,
  );
}

test("a tab that is killed at any moment has lost no move that it showed", async ({ page, context }) => {
  test.slow();
  await open(page, { line: { homeDeadline: 0, moveLimit: 0 } });
  const address = page.url();
  await page.goto("#/nowhere");
  let [shown, chance] = [0, 7];
  for (let kill = 0; kill < 50; kill++) {
    const tab = await context.newPage();
    await tab.goto(address);
    await expect(tab.locator(".board.ready")).toBeVisible();
    expect(await tab.locator(".move").count()).toBeGreaterThanOrEqual(shown);
    await tab.exposeFunction("saw", (/** @type {number} */ moves) => (shown = Math.max(shown, moves)));
    await tab.evaluate(() => {
      const count = () => /** @type {any} */ (window).saw(document.querySelectorAll(".move").length);
      new MutationObserver(count).observe(document.body, { childList: true, subtree: true });
      const pressAny = (/** @type {NodeListOf<Element>} */ squares) =>
        squares[Math.floor(Math.random() * squares.length)]?.dispatchEvent(
          new MouseEvent("click", { bubbles: true }),
        );
      localStorage.setItem("ugolki-hops", "off");
      localStorage.setItem("ugolki-coach", "off");
      setInterval(
        () => [".movable", ".reachable"].forEach((kind) => pressAny(document.querySelectorAll(kind))),
        20,
      );
    });
    chance = (chance * 75 + 74) % 65537;
    await page.waitForTimeout(20 + (chance % 150));
    // Neither a handler nor a pending task gets to run.
    (await context.newCDPSession(tab)).send("Page.crash").catch(() => {});
    await tab.waitForEvent("crash");
    await tab.close();
  }
  expect(shown).toBeGreaterThan(20);
  expect((await ask(page, "game", { game: 1 })).summary.plies).toBeGreaterThanOrEqual(shown);
});

test("two tabs cannot undo each other's work @main", async ({ page, context }) => {
  await open(page, {});
  const { fen } = (await ask(page, "game", { game: 1 })).position;
  const tabs = [page, await context.newPage()];
  const moves = tabs.map((tab, index) =>
    ask(tab, "update-game", { game: 1, change: "move", fen, text: ["c2-d2", "c3-d3"][index] }),
  );
  expect((await Promise.allSettled(moves)).map(({ status }) => status).sort()).toEqual([
    "fulfilled",
    "rejected",
  ]);
  const games = await Promise.all([...tabs, ...tabs, ...tabs].map((tab) => ask(tab, "new-game")));
  expect(games.map(({ game }) => game).sort()).toEqual([2, 3, 4, 5, 6, 7]);
});

test("a move that a full storage refuses is reported, and not shown as made @main", async ({ page }) => {
  await noRoomFor(page, "c2-d2");
  await open(page, {});
  await play(page, "c2-d2");
  await dismiss(page, "no room left");
  await play(page, "c3-d3");
  await expect(page.locator(".move")).toHaveText(["c3-d3"]);
});

test("a lesson that a full storage cannot note says so, and goes on", async ({ page }) => {
  await noRoomFor(page, "ladder");
  await page.goto("#/lessons/ladder");
  for (const move of ["c4-d4", "b1:f5"]) await play(page, move);
  await expect(page.locator(".advice")).toContainText("Solved!");
  await dismiss(page, "no room left");
});

test("a browser that refuses storage is told so, and can still analyse", async ({ page }) => {
  await inWorkers(page, `indexedDB.open = () => { throw new DOMException("", "SecurityError"); }`);
  await page.goto("#/play");
  await expect(page.locator("main")).toContainText("does not let this site keep anything");
  await page.goto("#/analysis");
  await expect(page.locator(".arrow")).toHaveCount(3);
});

test("the board answers during a search, which ends with its view @main", async ({ page }) => {
  await page.goto("#/analysis");
  await expect(page.locator(".arrow")).toHaveCount(3);
  await play(page, "c2-d2");
  await expect(page.locator(".status")).toContainText("Black to play");
  await expect(page.locator(".arrow")).toHaveCount(3);
  await page.getByRole("link", { name: "Games" }).click();
  await expect.poll(() => page.workers().length, { timeout: 10_000 }).toBe(1);
});

test("a worker that has crashed is ended, and another takes its place", async ({ page }) => {
  await inWorkers(
    page,
    `{
    const { parse } = JSON;
    JSON.parse = (text) => { if (text.includes('"counts"')) throw new Error("crashed"); return parse(text); };
  }`,
  );
  await ask(page, "new-game");
  const [crashing] = page.workers();
  await Promise.all([crashing.waitForEvent("close"), expect(ask(page, "games")).rejects.toThrow("crashed")]);
  expect((await ask(page, "new-game")).game).toBe(2);
});

test("a request leaves nothing in memory", async ({ page }) => {
  const REQUESTS = 1000;
  const tools = await page.context().newCDPSession(page);
  const heapAfterRequests = async () => {
    await page.evaluate(async (requests) => {
      const main = /** @type {HTMLScriptElement} */ (document.querySelector("script"));
      const { call } = await import(new URL("api.js", main.src).href);
      for (let count = 0; count < requests; count++) await call("board", undefined, { line: {} });
    }, REQUESTS);
    await page.requestGC();
    return (await tools.send("Runtime.getHeapUsage")).usedSize;
  };
  await ask(page, "board", { line: {} });
  // The first round also compiles the code.
  const before = await heapAfterRequests();
  expect(((await heapAfterRequests()) - before) / REQUESTS, "bytes a request").toBeLessThan(40);
});

for (const isKept of [true, false]) {
  test(`a browser that ${isKept ? "keeps" : "may drop"} the data is asked once there is something to lose`, async ({
    page,
  }) => {
    await page.addInitScript((isKept) => {
      navigator.storage.persist = async () => Object.assign(window, { asked: true }) && isKept;
    }, isKept);
    const warning = page.getByText("This browser may delete your games");
    await open(page, {});
    await expect(page.locator(".board.ready")).toBeVisible();
    expect(await page.evaluate("window.asked")).toBeUndefined();
    await play(page, "c2-d2");
    await page.waitForFunction("window.asked");
    await expect(warning).toHaveCount(Number(!isKept));
    await page.goto("#/play");
    await page.reload();
    await expect(page.locator(".resume")).toBeVisible();
    await expect(warning).toHaveCount(Number(!isKept));
    if (isKept) return;

    await expect(warning).toBeInViewport();
    await page.evaluate(() => {
      const prompt = async () => Object.assign(window, { prompted: true });
      dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
    });
    await control(page, "Install").click();
    await page.waitForFunction("window.prompted");
    expect(await downloaded(page, "Save a backup")).toContain("c2-d2");
    await expect(warning).toBeHidden();
  });
}
