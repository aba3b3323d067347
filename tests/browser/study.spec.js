// The board to study on keeps all that was tried.

import { expect } from "@playwright/test";
import { analyse, answer, ask, atEverySize, control, downloaded, play, press, test } from "./fixtures.js";

atEverySize(() => {
  test("three lines from one position are all kept, and so is a position that was set up", async ({
    page,
  }) => {
    await page.goto("#/analysis");
    for (const move of ["c2-d2", "c3-d3", "b3-b4"]) {
      await play(page, move);
      await expect(page.locator(".current")).toHaveText(move);
      await press(control(page, "One move back"));
      await expect(page.locator(".status")).toContainText("White to play");
    }
    await page.reload();
    await expect(page.locator(".move, .aside")).toHaveText(["c2-d2", "c3-d3", "b3-b4"]);

    const [fen, field] = ["p7/8/4P3/8/8/8/8/8 w 1", page.getByLabel("Position", { exact: true })];
    await analyse(page, { fen });
    await expect(field).toHaveValue(fen);
    await page.getByRole("combobox", { name: "Game" }).selectOption("corners-diagonal");
    await expect(page.getByLabel("Earlier boards").locator("option")).toHaveCount(3);
    await expect(field).toHaveValue(fen);
    await page.getByLabel("Earlier boards").selectOption({ index: 2 });
    await expect(page.locator(".aside")).toHaveCount(2);
  });

  test("an author's side line can be played through", async ({ page }) => {
    await ask(
      page,
      "import",
      {},
      '[Variant "corners"] 1. c2-d2 (1. c3-d3 f6-e6 {level} (1... g6-g5)) f7-e7 *',
    );
    await page.goto("#/review/1");
    await expect(page.locator(".aside")).toHaveText(["c3-d3", "f6-e6", "g6-g5"]);
    await press(page.locator(".aside").nth(1));
    await expect(page.locator("blockquote")).toHaveText("level");
    await expect(page.locator('[data-square="e6"]')).toHaveAccessibleName("e6, Black man");
  });
});

test("a later move of the engine's line can be pressed, and the engine switched off @main", async ({
  page,
}) => {
  await page.goto("#/analysis");
  await page.locator(".lines p").first().locator("button").nth(2).click();
  await expect(page.locator(".move")).toHaveCount(3);
  await page.getByLabel("Engine").uncheck();
  await page.reload();
  await expect(page.locator(".board.ready")).toBeVisible();
  await expect(page.locator(".arrow, .lines p:visible, .bar:visible")).toHaveCount(0);
});

test("a line that stands still says so, with the count", async ({ page }) => {
  await analyse(page, { variant: "corners", fen: "5PPP/2p2P1P/2p1P1PP/2P5/2p5/1p6/ppp5/pp6 w 41" });
  await expect(page.locator(".lines p").first()).toContainText("Standstill at 7:6", { timeout: 30_000 });
});

test("a study is saved, changed and exported, and its PDN reads back the same @main", async ({ page }) => {
  await analyse(page, { moves: ["c2-d2", "f7-e7"], ply: 1 });
  await play(page, "f6-e6");
  await page.getByLabel("Your comment on this move").fill("Ерлан's <idea> (not bad); 1-0");
  await control(page, "!?").click();
  await play(page, "c3-d3");
  await control(page, "Save").click();
  await page.getByRole("dialog").getByRole("textbox").fill("Ladders");
  await answer(page, "Save");
  await expect(page.locator(".facts")).toContainText("#1 · Corners · Ladders");
  await expect(page.locator("h1")).toHaveText("Ladders");
  await expect(page.locator("main")).not.toContainText("not finished");
  await page.getByRole("link", { name: "Games" }).click();
  await expect(page.locator(".game strong")).toHaveText(["Ladders"]);
  await page.goBack();

  await page.locator(".aside").first().click();
  await control(page, "Make it the main line").click();
  await page.locator(".aside", { hasText: "f7-e7" }).click();
  await play(page, "a3-a4");
  await control(page, "Delete from here").click();
  await control(page, "Save").click();
  await answer(page, "Save");
  await expect
    .poll(async () => (await ask(page, "games")).games)
    .toMatchObject([{ shelf: "studies", plies: 3 }]);

  const pdn = await downloaded(page, "Export");
  expect(pdn.replace(/\s+/g, " ")).toContain("f6-e6!? {Ерлан's <idea> (not bad); 1-0} (1... f7-e7) 2. c3-d3");
  await ask(page, "import", {}, pdn.replace("Ladders", "Copy"));
  const [saved, read] = [await ask(page, "study", { game: 1 }), await ask(page, "study", { game: 2 })];
  expect(read.nodes).toEqual(saved.nodes);
});

test("two tabs on one board keep each other's lines", async ({ page, context }) => {
  await analyse(page, { moves: ["c2-d2"] });
  await expect(page.locator(".move")).toHaveCount(1);
  const second = await context.newPage();
  await second.goto(page.url());
  await play(second, "f7-e7");
  await expect(page.locator(".move")).toHaveCount(2);
  await play(page, "f6-e6");
  await expect(second.locator(".move, .aside")).toHaveText(["c2-d2", "f7-e7", "f6-e6"]);
});

test("a note goes to the mistake that is shown, and what is not saved says so and can be discarded", async ({
  page,
}) => {
  await ask(page, "import", {}, '[Variant "corners"] 1. c3-d3 g6:e6 2. d3-c3 *');
  await page.goto("#/review/1");
  await expect(page.locator(".move[data-verdict]")).toHaveCount(3);
  await expect(page.locator(".unsaved")).toBeHidden();
  await control(page, "Worst mistake").click();
  await page.getByLabel("Your comment on this move").fill("why");
  await control(page, "!?").click();
  await expect(page.locator(".arrow.played")).toHaveCount(1);
  expect(await downloaded(page, "Export")).toContain("g6:e6 2. d3-c3!? {why}");
  await control(page, "Discard them").click();
  await answer(page, "Discard them");
  await expect(page.locator(".unsaved")).toBeHidden();
  expect(await downloaded(page, "Export")).not.toContain("why");
});

test("a link whose place and side make no sense still opens its game", async ({ page }) => {
  await analyse(page, { moves: ["c2-d2"], ply: "length", viewer: "red" });
  await expect(page.locator(".move")).toHaveText(["c2-d2"]);
  await expect(page).toHaveURL(/%22viewer%22%3A%22white%22/);
});

test("a link survives the full stop after it, and one that is cut short says so", async ({ page }) => {
  const link = `#/analysis/${encodeURIComponent('{"moves":["c2-d2"]}')}`;
  await page.goto(`${link}.`);
  await expect(page.locator(".move")).toHaveText(["c2-d2"]);
  await page.goto(link.slice(0, -6));
  await expect(page.locator("main")).toContainText("cut short");
});
