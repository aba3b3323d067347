import { expect } from "@playwright/test";
import { ask, control, open, play, playToTheEnd, square, startGame, test } from "./fixtures.js";

test("a whole game is won against the novice, kept, and played again", async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem("ugolki-coach", "off"));
  await startGame(page, ["Novice", "White"]);
  await playToTheEnd(page);
  await expect(page.locator(".status")).toContainText("You win! White wins");
  await control(page, "Rematch").click();
  await expect(page.locator(".seat.white")).toHaveText("Novice");
  // A game is listed from its first move.
  await expect(page.locator(".move")).toHaveCount(1);
  await page.getByRole("link", { name: "Games" }).click();
  await expect(page.locator(".game")).toContainText([/Novice – You/, /1-0.*You – Novice/]);
});

test("a reload and a second window lose nothing @main", async ({ page, context }) => {
  await startGame(page, ["Amateur", "Black", "Rapid"]);
  await play(page, "f7-e7");
  await expect(page.locator(".move")).toHaveCount(3);
  const moves = await page.locator(".move").allTextContents();
  await page.reload();
  await expect(page.locator(".move")).toHaveText(moves);
  await expect(square(page, "e7")).toHaveAccessibleName("e7, Black man");
  await expect(page.locator(".seat.black")).toContainText(/You1[345]:\d\d/);

  const second = await context.newPage();
  await second.goto(page.url());
  await play(second, "h7:f7:d7");
  await expect(page.locator(".move")).toHaveCount(5);
});

test("legal squares light up, and a dragged chain is played hop by hop", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.addInitScript(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, timing) {
      document.body.dataset.frames = String(Array.isArray(frames) && frames.length);
      return animate.call(this, frames, timing);
    };
  });
  await startGame(page, ["Two people"]);
  await play(page, "c2-d2");
  await play(page, "f7-e7");
  await page.locator('.movable[data-square="a2"]').click();
  await expect(page.locator(".reachable")).toHaveCount(4);
  await square(page, "a2").dragTo(square(page, "e2"));
  await expect(page.locator(".move").last()).toHaveText("a2:c2:e2");
  // The start, then a rise and a landing for each of the two hops.
  await expect(page.locator("body")).toHaveAttribute("data-frames", "5");
});

test("a game is started and played by keyboard alone", async ({ page }) => {
  await page.goto("#/play");
  await expect(page.locator("main:has(form)")).toBeFocused();
  const start = page.locator("button:focus", { hasText: "Start the game" });
  while (!(await start.isVisible())) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.locator(".board.ready")).toBeVisible();
  for (const key of "Tab ArrowUp ArrowRight ArrowRight Enter ArrowRight Space".split(" ")) {
    await page.keyboard.press(key);
  }
  await expect(page.locator(".move").first()).toHaveText("c2-d2");
  await expect(square(page, "d2")).toBeFocused();
});

test("the coach rates and hints, and a move can be taken back or the game resigned @main", async ({
  page,
}) => {
  await startGame(page, ["Two people"]);
  for (const move of ["c2-d2", "f7-e7", "a2:c2:e2", "h7:f7:d7", "e2:c2:a2"]) await play(page, move);
  await expect(page.locator(".advice")).toContainText(/e2:c2:a2 — (Mistake|Blunder).*Better was/);
  await expect(page.locator(".arrow")).toHaveCount(0);
  await page.getByRole("button", { name: "Take back" }).click();
  await expect(page.locator(".move")).toHaveCount(4);
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(page.locator(".arrow.best")).toHaveCount(1);
  await page.getByRole("button", { name: "Resign" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "White" }).click();
  await expect(page.locator(".status")).toHaveText("Black wins. White resigned.");
});

test("a capture in draughts takes the man off the board", async ({ page }) => {
  await startGame(page, ["Two people"], "russian");
  for (const move of ["c3-d4", "f6-e5", "d4:f6"]) await play(page, move);
  await expect(page.locator(".piece.black")).toHaveCount(11);
});

test("earlier moves can be looked at during a game, and not played from", async ({ page }) => {
  await startGame(page, ["Two people"]);
  for (const move of ["c2-d2", "f7-e7"]) await play(page, move);
  await expect(page.locator(".move")).toHaveCount(2);
  await control(page, "One move back").click();
  await expect(square(page, "f7")).toHaveAccessibleName("f7, Black man");
  await expect(page.locator(".movable")).toHaveCount(0);
  await page.keyboard.press("End");
  await play(page, "c3-d3");
  await expect(page.locator(".move")).toHaveCount(3);
});

test("a clock of one's own choice is set", async ({ page }) => {
  await page.goto("#/play");
  await page.getByRole("radio", { name: "Other" }).check();
  await page.getByLabel("Minutes each").fill("7");
  await page.getByLabel("Seconds added a move").fill("30");
  await startGame(page, ["Two people"]);
  await expect(page.locator(".seat.black")).toContainText("7:00");
  for (const move of ["c2-d2", "f7-e7"]) await play(page, move);
  await expect(page.locator(".seat.black")).toContainText(/7:[0-3][1-9]|7:[123]0/);
});

test("a move wakes the sound and plays it, unless sounds are off", async ({ page }) => {
  await page.addInitScript(() => {
    OscillatorNode.prototype.start = () => document.head.append(document.createElement("audio"));
    OscillatorNode.prototype.stop = () => {};
    // As on iOS after a switch of tabs.
    Object.defineProperty(AudioContext.prototype, "state", { value: "interrupted" });
    AudioContext.prototype.resume = async () => document.head.setAttribute("data-resumed", "yes");
  });
  await startGame(page, ["Two people"]);
  await play(page, "c2-d2");
  await expect(page.locator("audio")).toHaveCount(1);
  await expect(page.locator("head")).toHaveAttribute("data-resumed", "yes");
  await page.getByLabel("Sounds").uncheck();
  for (const move of ["f7-e7", "c3-d3"]) await play(page, move);
  await expect(page.locator("audio")).toHaveCount(1);
});

test("the board and the words agree when a reply comes during a look back", async ({ page, holdBack }) => {
  await open(page, { skill: 0, side: "white" });
  await expect(page.locator(".board.ready")).toBeVisible();
  await holdBack("attend");
  const release = await holdBack("reply");
  await play(page, "c2-d2");
  await expect(page.locator(".move")).toHaveCount(1);
  await control(page, "One move back").click();
  await expect(square(page, "c2")).toHaveAccessibleName("c2, White man");
  await expect(page.locator(".caption")).toContainText("Move 1: White to playThis is an earlier position");
  await release();
  await expect(page.locator(".board.ready")).toBeVisible();
  await expect(page.locator(".caption")).toContainText("Move 2: White to playc2-d2 — ");
  await expect(page.locator(".target")).toHaveCount(9);
});

test("a hint goes when the game ends", async ({ page }) => {
  await open(page, { skill: 0, side: "white" });
  await control(page, "Hint").click();
  await expect(page.locator(".arrow")).toHaveCount(1);
  // As when a flag falls, the end comes with a heartbeat.
  const { position } = await ask(page, "game", { game: 1 });
  await ask(page, "update-game", { game: 1, change: "resign", fen: position.fen });
  await expect(page.locator(".status")).toContainText("You lose");
  await expect(page.locator(".arrow, .advice:visible")).toHaveCount(0);
});

test("the clocks stop as soon as a game is left, however short the absence", async ({ page }) => {
  await open(page, { line: { moves: ["c2-d2"] }, clock: "5+0" });
  await expect(page.locator(".board.ready")).toBeVisible();
  await page.getByRole("link", { name: "Course" }).click();
  await expect(page.locator("h1")).toHaveText("Course");
  const { clocks } = await ask(page, "game", { game: 1 });
  expect((await ask(page, "update-game", { game: 1, change: "attend" })).clocks).toEqual(clocks);
});
