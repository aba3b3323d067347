// The coach, the board and the lists say what is so, and all of it.

import { expect } from "@playwright/test";
import {
  analyse,
  answer,
  ask,
  atEverySize,
  control,
  expectInSight,
  open,
  play,
  press,
  square,
  test,
} from "./fixtures.js";

/** @import { Page } from "@playwright/test" */

/** @type {(page: Page, line: object, move: string) => Promise<string>} */
async function adviceOn(page, line, move) {
  await open(page, { line });
  await play(page, move);
  await expect(page.locator(".advice")).toContainText(`${move} — `);
  return page.locator(".advice").innerText();
}

atEverySize(() => {
  test("the coach gives no reason that the position belies", async ({ page }) => {
    const exchange = { variant: "russian", fen: "W:Wa3,a5,e1,f4,h2:Ba7,c3,c5,f6,h6" };
    expect(await adviceOn(page, exchange, "a5-b6")).not.toContain("win material");
    const entrance = { fen: "5P2/4P3/3pPPP1/1pp1PP2/2pp4/2p2P2/p3P3/1pp5 b 37" };
    expect(await adviceOn(page, entrance, "c3-b3")).not.toContain("blocks the entrance");
    const lost = { fen: "5PPP/5PP1/8/4P3/3pP3/p1P5/pp2p3/pp1pp3 w 40" };
    expect(await adviceOn(page, lost, "e5-f5")).toMatch(/^e5-f5 — It changes little[^.]*lost already\.$/);
    expect(await adviceOn(page, {}, "b3-b4")).toMatch(/^b3-b4 — (Best|Good) move\.$/);
    await expect(page.locator(".arrow")).toHaveCount(0);
  });

  test("the worst move is the graph's deepest fall, and a deep fall has its mark", async ({ page }) => {
    const moves = ["c2-d2", "f7-e7", "a2:c2:e2", "h7:f7:d7", "e2:c2:a2", "f6-e6", "d2-c2", "e6-d6"];
    await open(page, { line: { moves } }, "review");
    await expect(page.locator(".move[data-verdict]")).toHaveCount(moves.length);
    const points = String(await page.locator(".graph .white").getAttribute("points"))
      .split(" ")
      .slice(1, -1);
    const heights = points.map((point) => Number(point.split(",")[1]));
    const falls = moves.map((_, ply) => Math.abs(heights[ply + 1] - heights[ply]));
    const marked = await page.locator(".move").allTextContents();
    expect(marked.filter((text, ply) => falls[ply] >= 1.8 && !text.includes("?"))).toEqual([]);
    await press(control(page, "Worst mistake"));
    await expect(page.locator(".advice")).toContainText(`${moves[falls.indexOf(Math.max(...falls))]} — `);
  });

  test("a puzzle has one rule for its tick, which is said beforehand and outlives leaving it", async ({
    page,
  }) => {
    const { solutions, name } = await ask(page, "exercise", { name: "1" });
    const [solution] = solutions;
    const advice = page.locator(".advice");
    await page.goto(`#/puzzles/${name}`);
    await expect(page.locator(".cost")).toContainText("earns no tick");
    await press(control(page, "Solution"));
    await expect(advice).toContainText("does not count");
    await press(page.getByRole("link", { name: "Next" }));
    await expect(page.locator("h1")).toContainText("2. ");
    await page.goBack();
    await expect(advice).toContainText("does not count");
    await page.goto("#/puzzles");
    await page.getByRole("radio", { name: "Try again" }).check();
    await press(page.locator(".tile"));
    await play(page, solution.text);
    await expect(advice).toHaveText("Solved!");
    await press(control(page, "Start again"));
    await press(control(page, "Solution"));
    await expect(advice).toContainText("keeps its tick");

    await page.goto("#/lessons/1");
    await press(page.locator(".lesson").getByRole("button", { name: "Solution" }));
    await expect(advice).toContainText("That is the solution.");
  });

  test("no clock runs while the computer's move is played out", async ({ page }) => {
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.addInitScript(() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (frames) {
        return animate.call(this, frames, 3000);
      };
    });
    await open(page, { skill: 0, side: "black", clock: "5+0" });
    await expect(page.locator(".board.ready")).toBeVisible();
    expect((await ask(page, "game", { game: 1 })).clocks.black).toBeGreaterThan(298_000);
  });

  test("a flag that falls ends the game at once, also under a dialog", async ({ page }) => {
    await open(page, { skill: 0, side: "white", clock: "0.1+0" });
    await play(page, "c2-d2");
    await expect(page.locator(".move")).toHaveCount(2);
    await press(control(page, "Resign"));
    await expect(page.locator(".status")).toHaveText(/^You lose\. Black wins\. White/);
    await expect(page.getByRole("dialog")).toHaveCount(0);
  });

  test("only true landings are lit, jumped men are dimmed, and a crown comes when it is won", async ({
    page,
  }) => {
    await analyse(page, { variant: "russian", fen: "W:WKa1:Bf4,b2,g3,e3" });
    await press(page.locator('.board.ready .movable[data-square="a1"]'));
    await expect(square(page, "d4")).toHaveClass(/reachable/);
    await expect(square(page, "c3")).not.toHaveClass(/reachable/);

    await analyse(page, { variant: "russian", fen: "W:Wb6:Bc7,f6,a3" });
    await press(page.locator('.board.ready .movable[data-square="b6"]'));
    await expect(page.locator(".crowned")).toHaveCount(0);
    await press(square(page, "d8"));
    await expect(page.locator(".piece.white.crowned, .piece.black.jumped")).toHaveCount(2);
  });

  test("each route of a capture is seen before it is played", async ({ page }) => {
    await open(page, { line: { variant: "russian", fen: "W:WKe3:Bg7,h2,f6,f4,c3,d6,h8,b4" } });
    await play(page, "e3:a3");
    const choices = page.locator(".chooser button");
    await expect(choices.nth(1)).toBeVisible();
    await expect(page.locator(".arrow.route")).toHaveCount(await choices.count());
    await expectInSight(page, [".board svg", ".chooser"]);
    const [board, chooser] = await Promise.all(
      [".board", ".chooser"].map((part) => page.locator(part).boundingBox()),
    );
    expect(
      board && chooser && (chooser.x >= board.x + board.width || chooser.y >= board.y + board.height),
    ).toBe(true);
  });

  test("a game states its goal, its target and its move limit", async ({ page }) => {
    await open(page, { line: { variant: "halma" } });
    await expect(page.locator(".advice")).toContainText("Fill the opposite camp");
    await expect(page.locator(".target")).toHaveCount(2 * 19);
    await expect(page.getByLabel("hop by hop")).toBeChecked();

    await open(page, { line: { fen: "5PPP/5PP1/8/8/4P3/8/pp3p2/pp1p4 w 100" } });
    await expect(page.locator(".rules")).toContainText("After move 100");
    await expect(page.locator(".warning")).toContainText("are now 5 to 4");
    for (const move of ["e4-e5", "f2-e2"]) await play(page, move);
    await expect(page.locator(".status")).toContainText("White had 5 men in its target and Black 4");
  });

  test("a lesson names the rule that was broken, and answers a wrong move each time", async ({ page }) => {
    await page.goto("#/lessons/2");
    await press(page.locator('.board.ready .movable[data-square="c3"]'));
    await press(square(page, "d4"));
    await expect(page.locator(".prompt")).toContainText("never diagonally");
    await page.goto("#/lessons/4");
    await press(page.locator('.board.ready .movable[data-square="d4"]'));
    await press(square(page, "g4"));
    await expect(page.locator(".prompt")).toContainText("never over two in a row");

    await page.goto("#/lessons/ladder");
    for (let time = 0; time < 2; time++) {
      await play(page, "e5-f5");
      await expect(square(page, "f5")).toHaveAccessibleName("f5, White man");
      await expect(page.locator(".advice")).toContainText("e5-f5: That move does not reach the goal");
      await expect(square(page, "e5")).toHaveAccessibleName("e5, White man");
    }
  });

  test("a combination is near at hand, has a title of its own, and is played out and counted", async ({
    page,
  }) => {
    await page.goto("#/puzzles");
    await page.getByRole("radio", { name: "Russian draughts" }).check();
    const titles = await page
      .locator(".tile")
      .evaluateAll((tiles) => tiles.map((tile) => tile.childNodes[1].textContent));
    expect(new Set(titles).size).toBeGreaterThan(30);
    await press(page.locator(".tile").first());
    await expect(page.locator(".keys")).toContainText("Enter");
    await press(control(page, "Solution"));
    await expect(page.locator(".advice")).toContainText(/You took \d+ m.n and gave \d/);
    await press(page.locator("main").getByRole("link", { name: "Analysis" }));
    await expect(page.locator(".analysis .board.ready")).toBeVisible();
    await expect(page.locator(".obliged")).toHaveCount(0);
  });

  test("games are found by date and number, shown when imported, and removed many at once", async ({
    page,
  }) => {
    const game = (/** @type {string} */ date) =>
      `[Date "${date}"] [Time "18:05:09"] [Site "Oral"] [White "${date}"] [Variant "corners"] 1. c2-d2 *\n`;
    const [rows, search] = [page.locator(".game strong"), page.getByRole("searchbox")];
    await ask(page, "import", {}, game("03.07.20") + game("1841.??.??"));
    await ask(page, "new-game", { line: { moves: ["c2-d2"] } });
    // This one is left before its first move, and is not listed.
    await ask(page, "new-game");
    await page.goto("#/history");
    await expect(page.locator(".game")).toHaveCount(1);
    await expect(page.locator(".game")).toContainText(/\d\d:\d\d/);
    await page.getByRole("radio", { name: "Imported" }).check();
    await page.getByLabel("Order").selectOption("oldest");
    await expect(rows).toContainText(["1841", "03.07.20"]);
    for (const words of ["2020-07-03", "oral · 2020-07 18:05", "#1"]) {
      await search.fill("nobody");
      await expect(rows).toHaveCount(0);
      await search.fill(words);
      await expect(rows).toHaveText([/^03.07.20/]);
    }

    await search.fill("");
    await expect(rows).toHaveCount(2);
    await page.getByLabel("Select all on this page").check();
    await press(control(page, "Remove: 2"));
    await answer(page, "Remove");
    await expect(rows).toHaveCount(0);
    await search.fill("nobody");
    await press(page.getByText("Import games"));
    await page.getByRole("textbox").fill(game("03.07.20"));
    await press(control(page, "Import"));
    await expect(rows).toHaveText([/^03.07.20/]);
    await ask(page, "shelve", { games: [1, 2], removed: false });
    expect((await ask(page, "games")).counts).toMatchObject({ imported: 2, removed: 0 });
  });
});
