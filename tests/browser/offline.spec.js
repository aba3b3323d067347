// The site offline and through its updates, on hosts with ordinary habits.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect } from "@playwright/test";
import { ask, control, dismiss, open, play, playToTheEnd, startGame, test as base } from "./fixtures.js";
import { SITE } from "./hosts.js";

/** @import { Page } from "@playwright/test" */
/** @import { Server, StaticHost } from "./hosts.js" */

/** The folder of a site that an earlier release has built. */
const RELEASED_SITE = process.env.UGOLKI_RELEASED_SITE;
const CACHED = { "Cache-Control": "max-age=600" };

const test = base.extend(
  /** @type {import("@playwright/test").Fixtures<{ host: StaticHost }, { next: string }, { server: Server | StaticHost }>} */ ({
    host: ({ server }, use) => use(/** @type {StaticHost} */ (server)),
    /** The folder of another version, in which the net of giveaway has changed. */
    next: [
      // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
      async ({}, use) => {
        const folder = mkdtempSync(join(tmpdir(), "ugolki-"));
        cpSync("target/npm/package", folder, { recursive: true });
        cpSync("tests/data/released/giveaway-3.net", join(folder, "nets/giveaway.net"));
        execFileSync(process.execPath, ["scripts/site/pack.js", folder, join(folder, "site")]);
        await use(join(folder, "site"));
        rmSync(folder, { recursive: true });
      },
      { scope: "worker" },
    ],
  }),
);

test.use({ serviceWorkers: "allow" });

/** @param {string} site */
function versionOf(site) {
  return String(readdirSync(site).find((name) => /^v\d/.test(name)));
}

/** @type {(page: Page, site: string) => Promise<void>} */
function expectVersion(page, site) {
  return expect(page.locator("script[src]")).toHaveAttribute("src", `${versionOf(site)}/main.js`);
}

/** @param {Page} page */
function isControlled(page) {
  return page.waitForFunction(() => navigator.serviceWorker.controller);
}

/** @param {Page} page */
function isWhole(page) {
  return expect(page.locator("footer")).toHaveText("All games now work offline.", { timeout: 60_000 });
}

/** Has the browser look for a new version, and says whether it has got one whole.
 * @param {Page} page */
function update(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    if (worker) await new Promise((resolve) => (worker.onstatechange = resolve));
    return Boolean(registration.waiting);
  });
}

/** Comes to the form for a new game from another view.
 * @param {Page} page */
async function rest(page) {
  await page.getByRole("link", { name: "Course" }).click();
  await page.getByRole("link", { name: "Play", exact: true }).click();
}

/** Rests until the version in `site` has taken over.
 * @type {(page: Page, site: string) => Promise<void>} */
function expectToTakeOver(page, site) {
  return expect(async () => {
    await rest(page);
    await expect(page.locator(`script[src^="${versionOf(site)}"]`)).toBeAttached({ timeout: 3000 });
  }).toPass();
}

/** @type {(page: Page, variant: string) => Promise<void>} */
async function expectAnOpponent(page, variant) {
  await open(page, { line: { variant }, skill: 0, side: "black" });
  await expect(page.locator(".move")).toHaveCount(1);
}

/** Opens the site afresh, with neither its host nor the browser's own cache, and plays a game that is new to it.
 * @type {(page: Page, host: StaticHost, variant?: string) => Promise<void>} */
async function expectToPlayOffline(page, host, variant = "russian") {
  await host.stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await page.goto("about:blank");
  await page.goto("");
  await expectAnOpponent(page, variant);
}

/** @param {Page} page */
function emptyTheCaches(page) {
  return page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
}

test("one small visit is enough for a whole game with the coach offline @main", async ({ page, host }) => {
  host.special = (name) => /^nets\/(?!corners-\d+\.bin)/.test(name) && { status: 503 };
  await page.goto("");
  await isControlled(page);
  expect(host.firstVisitBytes).toBeLessThan(1_440_000);
  const names = host.sent.map(([name]) => name).filter((name) => name.endsWith(".bin"));
  expect(names, "nothing large is fetched twice").toHaveLength(2);
  const { errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  expect([errors, JSON.parse(String(data)).display]).toEqual([[], "standalone"]);
  await host.stop();
  await page.reload();
  await startGame(page, ["Novice", "White"]);
  await play(page, "c2-d2");
  await expect(page.locator(".advice")).toContainText("c2-d2 — ");
  await expect(page.locator(".move")).toHaveCount(2);
  await playToTheEnd(page);
  await expect(page.locator(".status")).toContainText("You win!");
});

test("no game begins against a computer whose net is missing, and the rest comes once it can", async ({
  page,
  host,
}) => {
  host.special = (name) => name.startsWith("nets/halma") && { status: 503 };
  await page.goto("");
  await expect(page.locator("footer")).toContainText("Some games do not work offline yet");
  await host.stop();
  await page.getByRole("combobox", { name: "Game" }).selectOption("halma");
  await control(page, "Start the game").click();
  await dismiss(page, "until it has been downloaded");
  expect((await ask(page, "games")).games).toEqual([]);

  host.special = () => undefined;
  await host.start();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await isWhole(page);
  await expectToPlayOffline(page, host, "halma");
});

test("a new version waits for the game to be left, keeps it, and has every net @main", async ({
  page,
  host,
  next,
}) => {
  await startGame(page, ["Two people"]);
  await isWhole(page);
  host.site = next;
  host.sent = [];
  expect(await update(page)).toBe(true);
  expect(host.sent.flatMap(([name]) => name.match(/^nets\/[a-z]+/) ?? [])).toEqual(["nets/giveaway"]);
  await page.reload();
  await play(page, "c2-d2");
  await expect(page.locator(".move")).toHaveCount(1);
  await expectVersion(page, SITE);

  await host.stop();
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await expectVersion(page, next);
  await page.locator(".resume").click();
  await expect(page.locator(".move")).toHaveText(["c2-d2"]);
  await expectToPlayOffline(page, host);
  const kept = await page.evaluate(async () => {
    const all = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return all.flat().map(({ url }) => url);
  });
  expect(kept.filter((url) => url.includes(versionOf(SITE)))).toEqual([]);
  expect(kept.filter((url) => url.includes("/nets/"))).toHaveLength(readdirSync(join(next, "nets")).length);
});

test("a new version waits for a game in another tab", async ({ page, context, host, next }) => {
  await page.goto("");
  await isControlled(page);
  const other = await context.newPage();
  await startGame(other, ["Two people"]);
  host.site = next;
  expect(await update(page)).toBe(true);
  await rest(page);
  await play(other, "c2-d2");
  await expect(other.locator(".move")).toHaveCount(1);
  expect(await update(page), "it still waits").toBe(true);
  await other.close();
  // The worker may count a closed tab for a moment longer.
  await expectToTakeOver(page, next);
});

test("a new version whose files were dropped while it waited fetches them before it takes over", async ({
  page,
  host,
  next,
}) => {
  await startGame(page, ["Two people"]);
  await isWhole(page);
  host.site = next;
  expect(await update(page)).toBe(true);
  await emptyTheCaches(page);
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  /** @type {string[]} */
  const refused = [];
  host.special = (name) => name.startsWith(versionOf(next)) && refused.push(name) > 0 && { status: 503 };
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await expect.poll(() => refused).not.toEqual([]);
  await expectVersion(page, SITE);
  expect(await update(page), "it still waits").toBe(true);

  host.special = () => undefined;
  await expectToTakeOver(page, next);
  await expectToPlayOffline(page, host);
});

test("a reload helps when a deploy has removed a file that was never kept", async ({ page, host, next }) => {
  host.special = (name) => name.startsWith("nets/giveaway") && { status: 503 };
  await open(page, { line: { variant: "giveaway" } });
  await isControlled(page);
  host.special = () => undefined;
  host.site = next;
  await control(page, "Hint").click();
  await dismiss(page, "Go online");
  await expect
    .poll(() => page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)))
    .toBe(true);
  await page.reload();
  await control(page, "Hint").click();
  await expect(page.locator(".arrow")).toHaveCount(1);
});

for (const [habit, missing] of Object.entries({
  "a 404": { status: 404 },
  "half a file": { body: Buffer.from("half") },
})) {
  test(`an update that met ${habit} during an upload changes nothing, and comes later @main`, async ({
    page,
    host,
    next,
  }) => {
    host.headers = CACHED;
    await page.goto("");
    await isWhole(page);
    host.site = next;
    host.special = (name) => name.startsWith("nets/giveaway") && missing;
    expect(await update(page)).toBe(false);
    await page.reload();
    await expectVersion(page, SITE);
    await expectAnOpponent(page, "giveaway");

    host.special = () => undefined;
    await expect.poll(() => update(page)).toBe(true);
    await rest(page);
    await expectVersion(page, next);
    await expectToPlayOffline(page, host, "giveaway");
  });
}

test("a stale index.html is not kept under the new version", async ({ page, host, next }) => {
  await page.goto("");
  await isWhole(page);
  host.site = next;
  const body = readFileSync(join(SITE, "index.html"));
  host.special = (name) => ["", "index.html"].includes(name) && { body, headers: CACHED };
  expect(await update(page)).toBe(false);
  await page.reload();
  await expectAnOpponent(page, "russian");

  host.special = () => undefined;
  await expect.poll(() => update(page)).toBe(true);
  await rest(page);
  await expectVersion(page, next);
  await expect(control(page, "Start the game")).toBeVisible();
});

/** @type {Record<string, Partial<StaticHost> & { entry?: string }>} */
const HABITS = {
  "sends Vary: Origin": { headers: { Vary: "Origin" } },
  "lets nothing be cached": { headers: { "Cache-Control": "no-store" } },
  "redirects the folder to index.html": {
    special: (name) => name === "" && { status: 301, headers: { Location: "index.html" } },
  },
  "redirects index.html to the folder": {
    special: (name) => name === "index.html" && { status: 308, headers: { Location: "./" } },
  },
  "gives a folder no index": { special: (name) => name === "" && { status: 403 }, entry: "index.html" },
  "adds to the page": {
    special: (name) =>
      name === "index.html" && { body: Buffer.from(`${readFileSync(join(SITE, name))}<!-- hosted -->`) },
  },
};

for (const [habit, { entry = "", ...settings }] of Object.entries(HABITS)) {
  test(`all works offline from a host that ${habit}`, async ({ page, host }) => {
    Object.assign(host, settings);
    await page.goto(entry);
    await isWhole(page);
    await page.reload();
    await expect(control(page, "Start the game")).toBeVisible();
    await expectToPlayOffline(page, host);
  });
}

test("a cache that another app has emptied is filled again", async ({ page, host }) => {
  await page.goto("");
  await isWhole(page);
  await emptyTheCaches(page);
  await page.reload();
  await isWhole(page);
  await expectToPlayOffline(page, host);
});

test("an emptied cache leads to the host's new version", async ({ page, host, next }) => {
  await page.goto("#/lessons");
  await isWhole(page);
  await emptyTheCaches(page);
  host.site = next;
  await page.reload();
  await expectVersion(page, next);
  await expect.poll(() => update(page)).toBe(true);
  await rest(page);
  await isWhole(page);
  await expectToPlayOffline(page, host);
});

test("an update from a release's site keeps its games and notes, and plays offline", async ({
  page,
  host,
}) => {
  test.skip(!RELEASED_SITE, "UGOLKI_RELEASED_SITE names no site");
  host.site = String(RELEASED_SITE);
  await page.goto("#/analysis");
  await play(page, "c3-d3");
  await page.getByLabel("Your comment on this move").fill("on a free board");
  await startGame(page, ["Two people"]);
  await isControlled(page);
  await play(page, "c2-d2");
  await expect(page.locator(".move")).toHaveCount(1);
  await page.goto("#/review/1");
  await page.getByLabel("Your comment on this move").fill("in a review");
  await startGame(page, ["Novice", "Black"], "russian");
  await expect(page.locator(".move")).toHaveCount(1);
  const reply = await page.locator(".move").allTextContents();

  host.site = SITE;
  expect(await update(page)).toBe(true);
  await host.stop();
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await expectVersion(page, SITE);
  await isWhole(page);
  await page.locator(".resume").click();
  await expect(page.locator(".move")).toHaveText(reply);
  await play(page, "f6-g5");
  await expect(page.locator(".move")).toHaveCount(3);
  await page.goto("#/review/1");
  await expect(page.locator("blockquote")).toHaveText("in a review");
  await page.goto("#/analysis");
  await expect(page.locator("blockquote")).toHaveText("on a free board");
  await expectToPlayOffline(page, host, "halma");
  expect(await page.evaluate(() => caches.keys())).toHaveLength(2);
});

test.describe("the first visit", () => {
  test.use({ locale: "ru-RU" });

  test("shows its progress in the player's language @main", async ({ page, host }) => {
    const program = readFileSync(join(SITE, versionOf(SITE), "core.bin"));
    const half = program.length >> 1;
    const body = new PassThrough();
    body.write(program.subarray(0, half));
    host.special = (name) => name.endsWith("core.bin") && { body };
    await page.goto("", { waitUntil: "commit" });
    await expect(page.locator("main")).toHaveText("Игра загружается…", { useInnerText: true });
    await expect(page.locator("progress")).toHaveJSProperty("value", half);
    host.special = () => undefined;
    body.end(program.subarray(half));
    await expect(page.getByRole("heading", { name: "Новая партия" })).toBeVisible();
  });

  for (const file of ["main.js", "core.bin", "host.js"]) {
    test(`says in that language that ${file} is missing, and tries again`, async ({ page, host }) => {
      host.headers = CACHED;
      host.special = (name) => name.endsWith(file) && { status: 404 };
      await page.goto("");
      await expect(page.locator("main")).toContainText("Не удалось загрузить");
      host.special = () => undefined;
      await control(page, "Повторить").click();
      await expect(page.getByRole("heading", { name: "Новая партия" })).toBeVisible();
    });
  }
});
