// What only `ugolki serve` has: a server that may go away, and its token.

import { once } from "node:events";
import { createServer } from "node:http";
import { crc32 } from "node:zlib";
import { expect } from "@playwright/test";
import { ask, play, test } from "./fixtures.js";

test("a review and an analysis go on when the server is back", async ({ page, server }) => {
  const { game } = await ask(page, "new-game", { line: { moves: ["c2-d2", "f7-e7"] } });
  await server.stop();
  await page.goto(`#/review/${game}`);
  await expect(page.locator(".notice")).toContainText("The server does not answer");
  await server.start();
  await expect(page.locator(".advice")).toContainText("f7-e7 — ");

  await page.getByRole("link", { name: "Analysis", exact: true }).click();
  await expect(page.locator(".arrow.other")).toHaveCount(2);
  await server.stop();
  await play(page, "c3-d3");
  await expect(page.locator(".notice")).toContainText("The server does not answer");
  await server.start();
  await play(page, "f6-e6");
  await expect(page.locator(".move")).toHaveCount(2);
});

test("a first request that fails gets plain words", async ({ page }) => {
  await page.route(/api\?/, (route) => route.abort());
  await page.goto("");
  await expect(page.locator(".notice")).toContainText("The server does not answer");
  await page.unroute(/api\?/);
  await expect(page.locator("h1")).toHaveText("New game");
});

test("a link with a wrong token does not lock the browser out", async ({ page }) => {
  await page.goto("?token=0123#/lessons");
  await expect(page.locator("h1")).toHaveText("Course");
  await page.reload();
  await expect(page.locator("h1")).toHaveText("Course");
});

test("a link with a new token replaces the old one", async ({ page, server }) => {
  await page.goto("#/nowhere");
  await page.evaluate(() => localStorage.setItem("ugolki-token", "old"));
  await page.goto(`?token=${server.token}#/lessons`);
  await expect(page.locator("h1")).toHaveText("Course");
  await page.reload();
  await expect(page.locator("h1")).toHaveText("Course");
});

test.describe("in a new browser", () => {
  test.use({ storageState: { cookies: [], origins: [] } });

  test("the printed link is needed, and only once", async ({ page, context, server }) => {
    await page.goto("");
    await expect(page.locator(".notice")).toContainText("whole address");
    await page.goto(`?token=${server.token}#/lessons`);
    await expect(page).toHaveURL(`${server.address}#/lessons`);
    const tab = await context.newPage();
    await tab.goto("#/lessons");
    await expect(tab.locator("h1")).toHaveText("Course");
  });

  test("a server on another port is sent no token", async ({ page, context, server }) => {
    const name = `ugolki-${crc32(server.token).toString(16).padStart(8, "0")}`;
    await context.addCookies([
      { name, value: server.token, domain: "127.0.0.1", path: "/api", httpOnly: true },
    ]);
    await page.goto(`?token=${server.token}#/lessons`);
    await expect(page.locator("h1")).toHaveText("Course");
    expect(await context.cookies()).toEqual([]);

    const other = createServer(({ rawHeaders }, response) => response.end(rawHeaders.join(" ")));
    await once(other.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (other.address());
    const tab = await context.newPage();
    const echo = await (await tab.goto(`http://127.0.0.1:${port}/api`))?.text();
    other.close().closeAllConnections();
    expect(echo).toContain(`127.0.0.1:${port}`);
    expect(echo).not.toContain(server.token);
  });
});
