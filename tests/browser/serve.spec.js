// What only `ugolki serve` has: a server that may go away, and its token.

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

test("a browser needs the printed link, and needs it only once", async ({ page, context, server }) => {
  await context.clearCookies();
  await page.goto("");
  await expect(page.locator(".notice")).toContainText("whole address");
  await page.goto(`?token=${server.token}#/lessons`);
  await expect(page).toHaveURL(`${server.address}#/lessons`);
  await page.reload();
  await expect(page.locator("h1")).toHaveText("Course");
});
