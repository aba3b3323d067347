import { expect } from "@playwright/test";
import { ask, control, play, run, square, test } from "./fixtures.js";

/** @import { PositionView } from "../../src/web/page/actions.js" */

test("a lesson refuses a wrong move, and is ticked off when solved @main", async ({ page }) => {
  await page.goto("#/lessons");
  await page.getByRole("link", { name: "The ladder" }).click();
  await play(page, "e5-f5");
  await expect(page.locator(".advice")).toContainText("does not reach the goal");
  await play(page, "c4-d4");
  await expect(page.locator(".advice")).toContainText("Right.");
  await play(page, "b1:f5");
  await expect(page.locator(".advice")).toContainText("Solved!");
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.locator("h1")).toHaveText("10. The far corner first");
  await page.goto("#/lessons");
  await expect(page.locator(".solved")).toHaveText(["9The ladder✓"]);
});

test("a puzzle gives a hint and takes its solution", async ({ page }) => {
  const lines = run(["puzzles", "--json"]).trim().split("\n");
  const puzzle = lines.map((line) => JSON.parse(line)).find(({ kind }) => kind === "longest-jump");
  const [solution] = puzzle.solutions;
  await page.goto(`#/puzzles/${puzzle.id}`);
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(page.locator(".selected")).toHaveAttribute("data-square", solution.slice(0, 2));
  await square(page, solution.slice(-2)).click();
  await expect(page.locator(".advice")).toHaveText("Solved!");
  await page.getByRole("navigation").getByRole("link", { name: "Puzzles" }).click();
  await expect(page.locator(".standing").first()).toContainText(`Corners: 1 / ${lines.length}`);
});

test("after a wrong move and two hints the hinted move is played, and does not count", async ({ page }) => {
  const puzzle = JSON.parse(run(["puzzles", "--json"]).split("\n")[1]);
  /** @type {PositionView} */
  const { legal } = await ask(page, "board", { line: { fen: puzzle.fen } });
  await page.goto("#/puzzles/2");
  await expect(page.locator("h1")).toHaveText(`2. ${puzzle.title}`);
  await play(page, String(legal.find(({ text }) => !puzzle.solutions.includes(text))?.text));
  await expect(page.locator(".advice")).toContainText("does not reach the goal");
  await control(page, "Hint").click();
  await expect(page.locator(".advice")).toContainText("Look at the man on");
  await control(page, "Hint").click();
  await expect(page.locator(".advice")).toHaveText(`Try ${puzzle.solutions[0]}.`);
  await play(page, puzzle.solutions[0]);
  await expect(page.locator(".advice")).toContainText(/does not count|Right/);

  await page.goto("#/puzzles/30");
  await control(page, "Solution").click();
  await expect(page.locator(".advice")).toContainText(/^[a-h]\d.* — .*does not count/);
  await page.goto("#/puzzles");
  await expect(page.locator(".standing").first()).toContainText("0 / 60");
});

test("an attempt outlives a change of language, and a restart is clean", async ({ page, holdBack }) => {
  await page.goto("#/lessons/ladder");
  await expect(page.locator(".advice")).toContainText("Tap a man and then");
  const release = await holdBack("exercise");
  await play(page, "c4-d4");
  await control(page, "Start again").click();
  await release();
  await play(page, "c4-d4");
  await expect(page.locator(".advice")).toContainText("Right.");
  await page.getByLabel("Language").selectOption("ru");
  await expect(page.locator(".advice")).toContainText("Верно");
  await play(page, "b1:f5");
  await expect(page.locator(".advice")).toContainText("Решено");
});

test("the course of Corners ends with its own last lesson", async ({ page }) => {
  await page.goto("#/lessons/15");
  await expect(page.locator(".controls a").last()).toHaveAttribute("href", "#/lessons");
  await page.locator(".controls a").last().click();
  await expect(page.locator(".standing strong")).toHaveText("Corners: 0 / 15");
});

test("a mistake of one's own comes back as a puzzle, which any good move solves @main", async ({ page }) => {
  const moves = ["c2-d2", "f7-e7", "a2:c2:e2", "h7:f7:d7", "e2:c2:a2"];
  const { game } = await ask(page, "new-game", { line: { moves } });
  const { position } = await ask(page, "game", { game });
  await ask(page, "update-game", { game, fen: position.fen, change: "resign", side: "white" });
  await page.goto(`#/game/${game}`);
  await page.getByRole("link", { name: "Learn from your mistakes" }).click();
  await expect(page.locator(".task")).toContainText("In the game you played");
  await page.getByRole("link", { name: "My mistakes" }).click();
  await page.getByRole("radio", { name: "My mistakes" }).check();
  await page.locator(".tile", { hasText: "e2:c2:a2" }).click();
  await expect(page.locator(".task")).toContainText("you played e2:c2:a2");
  await play(page, "e2:a2");
  await expect(page.locator(".advice")).toContainText(/Mistake|Blunder/);

  const verdict = (/** @type {string} */ move) =>
    JSON.parse(
      run(["api"], JSON.stringify({ action: "review", moves: [...moves.slice(0, 4), move], ply: 5 })),
    ).moves[0];
  /** @type {PositionView} */
  const { legal } = await ask(page, "board", { line: { moves: moves.slice(0, 4) } });
  const secondRate = legal.findLast(({ text }) => ["best", "good"].includes(verdict(text).verdict));
  await play(page, String(secondRate?.text));
  await expect(page.locator(".advice")).toHaveText("Solved!");
  await page.locator("main").getByRole("link", { name: "Analysis" }).click();
  await expect(page.locator(".analysis .move")).toHaveText([...moves.slice(0, 4), String(secondRate?.text)]);
});

test("within Try again, Next leads to the next failed puzzle, ready to play", async ({ page }) => {
  for (const number of [5, 2]) {
    await page.goto(`#/puzzles/${number}`);
    await expect(page.locator("h1")).toContainText(`${number}. `);
    await control(page, "Solution").click();
    await expect(page.locator(".advice")).toContainText("does not count");
  }
  await page.goto("#/puzzles");
  await page.getByRole("radio", { name: "Try again" }).check();
  await page.locator(".tile").first().click();
  for (const number of [5, 2]) {
    await page.getByRole("link", { name: "Next" }).click();
    await expect(page.locator("h1")).toContainText(`${number}. `);
    await expect(page.locator(".board.ready")).toBeVisible();
    await page.reload();
  }
});
