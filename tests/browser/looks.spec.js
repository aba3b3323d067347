import { expect } from "@playwright/test";
import { ask, test } from "./fixtures.js";

/** @import { PositionView } from "../../src/web/page/actions.js" */

const VIEWS = ["play", "game/1", "review/1", "analysis", "history", "lessons", "lessons/chain", "puzzles"];

test.describe("on a phone, in Kazakh", () => {
  test.use({ viewport: { width: 360, height: 740 }, locale: "kk-KZ" });

  test("every view fits the width @main", async ({ page }) => {
    await ask(page, "new-game", { line: { moves: ["c2-d2", "f7-e7"] }, clock: "classic" });
    for (const view of VIEWS) {
      await page.goto("about:blank");
      await page.goto(`#/${view}`);
      await expect(page.locator("main h1").first()).toContainText(/[а-я]/);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(360);
    }
    await expect(page.locator("html")).toHaveAttribute("lang", "kk");
  });
});

test("the language and the theme can be chosen, and are kept", async ({ page }) => {
  await page.goto("");
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await paper()).not.toBe(light);
  await page.getByLabel("Theme").selectOption("light");
  await page.getByLabel("Language").selectOption("ru");
  await page.reload();
  await expect(page.locator("h1")).toHaveText("Новая партия");
  expect(await paper()).toBe(light);
});

test("every variant's men stand on its board, beside its goal", async ({ page }) => {
  await page.goto("#/play");
  for (const { name } of (await ask(page, "setup")).variants) {
    /** @type {PositionView} */
    const { board, goal } = await ask(page, "board", { line: { variant: name } });
    await page.getByRole("combobox", { name: "Game" }).selectOption(name);
    await expect(page.locator(".rules")).toContainText(goal);
    await expect(page.locator(".cell")).toHaveCount(board.cells.length);
    await expect(page.locator(".piece")).toHaveCount(board.cells.filter(({ piece }) => piece).length);
  }
});
