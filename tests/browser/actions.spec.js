// A double click, a slow answer, a reload or a lost server never repeats, loses or misdirects an action.

import { expect } from "@playwright/test";
import { answer, ask, control, open, play, square, test } from "./fixtures.js";

test("a new game starts once, with its skill and its rules, which are shown and remembered", async ({
  page,
  holdBack,
}) => {
  await page.goto("#/play");
  await page.getByRole("combobox", { name: "Game" }).selectOption("corners-3x4");
  await page.getByRole("slider").fill("2");
  const { ratings } = await ask(page, "about");
  await expect(page.locator(".engine-rating")).toContainText(`Elo ${ratings[2]},`);
  await page.getByText("House rules").click();
  const deadline = page.getByLabel("Home deadline");
  expect(Number(await deadline.inputValue())).toBeGreaterThan(40);
  await page.getByLabel("Finish").selectOption("first");
  await deadline.fill("");
  await page.getByText("House rules").click();
  await control(page, "Start the game").click();
  await expect(deadline).toBeFocused();
  await deadline.fill("55");

  const release = await holdBack("new-game");
  await control(page, "Start the game").dblclick();
  await control(page, "Start the game").click();
  await release();
  await expect(page.locator(".seat.black")).toHaveText("Skill 2");
  await expect(page.locator(".playing .rules")).toHaveText(/wins at once.*after move 55/);
  expect((await ask(page, "games")).games).toHaveLength(1);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await expect(deadline).toHaveValue("55");
  await expect(page.getByRole("slider")).toHaveValue("2");
});

test("a move is taken back though the reply is on its way, and only once for a double click", async ({
  page,
  holdBack,
}) => {
  await open(page, { line: { moves: ["c2-d2", "f7-e7"] }, skill: 0, side: "white" });
  await expect(page.locator(".board.ready")).toBeVisible();
  // A heartbeat would bring the reply too.
  for (const name of ["reply", "attend"]) await holdBack(name);
  await play(page, "c3-d3");
  await expect.poll(async () => (await ask(page, "game", { game: 1 })).summary.plies).toBe(4);
  await expect(page.locator(".move")).toHaveCount(3);
  await control(page, "Take back").dblclick({ delay: 100 });
  await expect(page.locator(".move")).toHaveCount(2);
  await page.reload();
  await expect(page.locator(".move")).toHaveText(["c2-d2", "f7-e7"]);
});

test("no move can be entered while one is being taken back, and a triple click takes back one", async ({
  page,
  holdBack,
}) => {
  await open(page, { line: { moves: ["c2-d2", "f7-e7", "c3-d3"] } });
  await expect(page.locator(".board.ready")).toBeVisible();
  const release = await holdBack("undo");
  await control(page, "Take back").click();
  await expect(page.locator(".movable")).toHaveCount(0);
  await release();
  await expect(page.locator(".move")).toHaveCount(2);
  await control(page, "Take back").click({ clickCount: 3, delay: 150 });
  await page.reload();
  await expect(page.locator(".move")).toHaveCount(1);
});

test("a man in the middle of a chain goes on only from where it is", async ({ page }) => {
  await open(page, { line: { moves: ["c2-d2", "f7-e7"] } });
  await page.locator('.board.ready .movable[data-square="a2"]').click();
  await expect(square(page, "a4")).toHaveClass(/reachable/);
  await square(page, "c2").click();
  await expect(square(page, "e2")).toHaveClass(/reachable/);
  await expect(square(page, "a4")).not.toHaveClass(/reachable/);
});

test("a move outlives a change of language, and whoever resigns is asked for", async ({ page, holdBack }) => {
  await open(page, {});
  await expect(page.locator(".board.ready")).toBeVisible();
  const release = await holdBack("move");
  await play(page, "c2-d2");
  await page.getByLabel("Language").selectOption("ru");
  await release();
  await expect(page.locator(".status")).toContainText("ходят чёрные");
  await control(page, "Сдаться").click();
  await answer(page, "Белые");
  await expect(page.locator(".status")).toContainText("Белые сдались");
});

test("a man that is lifted and put back takes nothing, and a ring is taken hop by hop", async ({ page }) => {
  await open(page, { line: { variant: "russian", fen: "W:Wd2,a1:Bc3,c5,e3,e5,e7,h8" } });
  await expect(page.locator(".obliged")).toHaveAttribute("data-square", "d2");
  await expect(page.locator(".warning")).toHaveText("A capture is compulsory.");
  for (const [first, last] of [
    ["b4", "f4"],
    ["f4", "b4"],
  ]) {
    await page.locator('.movable[data-square="d2"]').dblclick();
    await page.mouse.down();
    await square(page, "d4").hover();
    await square(page, "d2").hover();
    await page.mouse.up();
    for (const name of [first, "d6", last]) await square(page, name).click();
    await expect(page.locator(".prompt")).toHaveText("The capture must go on.");
    await expect(page.locator(".move")).toHaveCount(0);
    await square(page, "d2").click();
    await expect(page.locator(".piece.black")).toHaveCount(2);
    await control(page, "Take back").click();
  }
});

test("an address of nothing gets plain words", async ({ page }) => {
  await page.goto("#/game/abc");
  await expect(page.locator("main")).toContainText("There is no such page.");
  await page.goto("#/review/7");
  await expect(page.locator("main")).toContainText("There is no saved game 7.");
});
