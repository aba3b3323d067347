// What only the static site has: its download, its storage, and its life offline.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { ask, control, dismiss, open, play, playToTheEnd, startGame, test } from "./fixtures.js";
import { SITE } from "./hosts.js";

/** @import { Page } from "@playwright/test" */
/** @import { StaticHost } from "./hosts.js" */

/** @param {Page} page */
function installed(page) {
  return page.waitForFunction(() => navigator.serviceWorker.controller);
}

/** Makes each worker run this first.
 * @type {(page: Page, source: string) => Promise<unknown>} */
function inWorkers(page, source) {
  const body = `${source};${readFileSync("src/wasm/site/host.js", "utf8")}`;
  return page.context().route(/host\.js/, (route) => route.fulfill({ contentType: "text/javascript", body }));
}

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("one small visit is enough for a whole game with the coach offline @main", async ({
    page,
    server,
  }) => {
    await page.goto("");
    await installed(page);
    const { sent } = /** @type {StaticHost} */ (server);
    expect([...sent.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0)).toBeLessThan(
      1_500_000,
    );
    const { errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
    expect([errors, JSON.parse(String(data)).display]).toEqual([[], "standalone"]);
    await server.stop();
    await page.reload();
    await startGame(page, ["Novice", "White"]);
    await play(page, "c2-d2");
    await expect(page.locator(".advice")).toContainText("c2-d2 — ");
    await expect(page.locator(".move")).toHaveCount(2);
    await playToTheEnd(page);
    await expect(page.locator(".status")).toContainText("You win!");

    await open(page, { line: { variant: "halma" }, skill: 0, side: "black" });
    await expect(page.locator(".notice")).toContainText("Go online");
    await server.start();
    await expect(page.locator(".move")).toHaveCount(1);
  });

  test("a new version waits for the game to be left, and keeps it @main", async ({ page, server }) => {
    const built = String(readdirSync(SITE).find((name) => /^v\d/.test(name)));
    const script = page.locator("script");
    await startGame(page, ["Two people"]);
    await installed(page);
    /** @type {StaticHost} */ (server).renamed = [built, "v2"];
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
    await expect
      .poll(() => page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)))
      .toBe(true);
    await page.reload();
    await play(page, "c2-d2");
    await expect(page.locator(".move")).toHaveCount(1);
    await expect(script).toHaveAttribute("src", `${built}/main.js`);

    await page.getByRole("link", { name: "Play", exact: true }).click();
    await expect(script).toHaveAttribute("src", "v2/main.js");
    await page.locator(".resume").click();
    await expect(page.locator(".move")).toHaveText(["c2-d2"]);
    expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
  });
});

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
  await inWorkers(
    page,
    `{
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (file) {
      if (new TextDecoder().decode(file.bytes).includes("c2-d2")) throw new DOMException("", "QuotaExceededError");
      return put.call(this, file);
    };
  }`,
  );
  await open(page, {});
  await play(page, "c2-d2");
  await dismiss(page, "no room left");
  await play(page, "c3-d3");
  await expect(page.locator(".move")).toHaveText(["c3-d3"]);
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

test("the browser is asked to keep the data", async ({ page }) => {
  await page.addInitScript(
    () => (navigator.storage.persist = async () => Boolean((document.title = "asked"))),
  );
  await page.goto("#/play");
  await page.evaluate(() =>
    addEventListener("hashchange", (event) => event.stopImmediatePropagation(), true),
  );
  await control(page, "Start the game").click();
  await expect(page).toHaveTitle("asked");
});
