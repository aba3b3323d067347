import { expect } from "@playwright/test";
import { answer, ask, control, open, play, run, square, test } from "./fixtures.js";

const GAME = `[Annotator "Bo"] [Variant "corners"]
1. c2-d2 f7-e7 2. a2:c2:e2 h7:f7:d7 3. e2:c2:a2! {bold} (3. c3-c4) f6-e6 4. c3-d3 *`;

test("a mistake is shown where it was chosen, with its line, and is tried without losing the game", async ({
  page,
}) => {
  await ask(page, "import", {}, GAME);
  await page.goto("#/review/1");
  await expect(page.locator(".move[data-verdict]")).toHaveCount(7);
  await control(page, "Worst mistake").click();
  await expect(page.locator(".advice")).toContainText("e2:c2:a2 — ");
  await expect(page.locator("blockquote")).toHaveText("Bo: e2:c2:a2! bold");
  await expect(page.locator(".aside")).toHaveText(["c3-c4"]);
  await expect(square(page, "e2")).toHaveAccessibleName("e2, White man");
  await expect(page.locator(".arrow.better, .arrow.played")).toHaveCount(2);

  const better = page.locator(".proofs button").first();
  const move = await better.innerText();
  await better.click();
  await expect(square(page, move.slice(-2))).toHaveAccessibleName(/White man/);

  const pressed = page.locator('.proofs [aria-pressed="true"]');
  const reply = await page.locator(".proofs button").nth(1).innerText();
  await page.keyboard.press("ArrowRight");
  await expect(pressed).toHaveText(reply);
  await page.reload();
  await expect(pressed).toHaveText(reply);
  await expect(page.locator(".aside.current")).toHaveText(reply);
  await expect(page.locator(".move")).toHaveCount(7);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expect(pressed).toHaveCount(0);
  await expect(page.locator(".advice")).toContainText("e2:c2:a2 — ");
  await expect(page.locator(".turn")).toHaveText("Move 3: White to play");
  await play(page, "a3-a4");
  await expect(page.locator(".aside.current")).toHaveText("a3-a4");
  await expect(page.locator(".aside").nth(1)).toHaveText(reply);
  await page.locator(".move").last().click();
  await expect(control(page, "Delete from here")).toBeDisabled();
  await expect(page.locator(".accuracy .count")).toHaveText([/^\d+%$/, /^\d+%$/]);

  await page.keyboard.press("Home");
  await control(page, "Next mistake").click();
  await expect(page.locator(".move.current")).toHaveText(
    await page.locator(".move", { hasText: "?" }).first().innerText(),
  );
});

test("a link keeps the game and its side, and Back undoes a change of game @main", async ({ page }) => {
  await open(page, { line: { moves: ["c2-d2"] }, skill: 0, side: "black" }, "review");
  const isBlackBelow = async () => {
    const [own, far] = await Promise.all(["h8", "a1"].map((name) => square(page, name).boundingBox()));
    return Number(own?.y) > Number(far?.y);
  };
  await expect(page.locator(".advice")).toContainText("c2-d2 — ");
  expect(await isBlackBelow()).toBe(true);
  await control(page, "Link").click();
  await page.goto(await page.getByRole("dialog").getByRole("textbox").inputValue());
  await expect(page.locator(".analysis .move")).toHaveText(["c2-d2"]);
  expect(await isBlackBelow()).toBe(true);

  await page.getByRole("combobox", { name: "Game" }).selectOption("russian");
  await expect(page.locator(".analysis .move")).toHaveCount(0);
  await page.goBack();
  await expect(page.locator(".analysis .move")).toHaveText(["c2-d2"]);
});

test("the graph is level over best moves, and falls where the game was lost by force", async ({ page }) => {
  const line = { variant: "russian", fen: "W:WKc1:BKh8", moves: ["c1-b2", "h8:a1"] };
  await open(page, { line }, "review");
  await expect(page.locator(".turn")).toHaveText("Black wins. White has no men left.");
  await expect(page.locator(".move[data-verdict]")).toHaveCount(2);
  await control(page, "Next mistake").click();
  await expect(page.locator(".advice")).toContainText("It loses by force.");
  await expect(page.locator(".proofs p").last()).toHaveText("After this move: c1-b2h8:a1");
  const heights = async () => {
    const points = String(await page.locator(".graph .white").getAttribute("points")).split(" ");
    return points.slice(1, -1).map((point) => Number(point.split(",")[1]));
  };
  const [start, lost, end] = await heights();
  expect([start < lost, lost]).toEqual([true, end]);

  const race = { fen: "5PPP/5PP1/6PP/3p1P2/2p2P2/pp6/p1p5/p1pp4 w 39", moves: /** @type {string[]} */ ([]) };
  const ask = (/** @type {object} */ request) =>
    JSON.parse(run(["api"], JSON.stringify({ ...race, ...request })));
  while (ask({ action: "position" }).result === "*")
    race.moves.push(ask({ action: "move", nodes: 50000 }).move);
  await open(page, { line: race }, "review");
  await expect(page.locator(".move[data-verdict]")).toHaveCount(race.moves.length);
  expect(new Set(await heights()).size).toBe(1);
});

test("what is deleted from a study is gone, with all that the coach said of it", async ({ page }) => {
  await ask(page, "import", {}, GAME);
  await page.goto("#/review/1");
  await control(page, "Save").click();
  await answer(page, "Save");
  await expect(page.locator(".facts")).toContainText("#2");
  await expect(page.locator(".move[data-verdict]")).toHaveCount(7);
  await control(page, "Worst mistake").click();
  await expect(page.locator(".advice")).toContainText("3. e2:c2:a2 — ");
  await page.locator(".move").nth(1).click();
  await control(page, "Delete from here").click();
  await answer(page, "Delete from here");
  await expect(page.locator(".move")).toHaveCount(1);
  await control(page, "Worst mistake").click({ force: true });
  await expect(page.locator(".advice")).toContainText("1. c2-d2 — ");
  await expect(page.locator(".graph circle")).toHaveCount(
    await page.locator(".move", { hasText: "?" }).count(),
  );
  await expect(page.locator(".proofs")).not.toContainText("e2:c2:a2");
});

test("a side line says which move it replaces, and has its own result", async ({ page }) => {
  const fen = "W:WKc1:BKh8";
  await ask(page, "import", {}, `[Variant "russian"] [FEN "${fen}"] 1. c1-d2 (1. c1-b2 h8:a1) h8-g7 1/2-1/2`);
  await page.goto("#/review/1");
  await expect(page.locator(".turn")).toContainText("A draw");
  await page.locator(".aside").last().click();
  await expect(page.locator(".turn")).toHaveText("Black wins. White has no men left.");
  await expect(page.locator(".advice")).toHaveText("Instead of 1. c1-d2");
  await expect(page.locator("h1")).toHaveText("White – Black");
});

test("an annotated record shows its author's words, and not the coach's raw ones", async ({ page }) => {
  const moves = "1. c2-d2?? {mine [ugolki: ?? Blunder. Old words.]} ({[ugolki]} 1. c3-d3) *";
  await ask(page, "import", {}, `[Annotator "Bo, ugolki"] [Variant "corners"] ${moves}`);
  await page.goto("#/review/1");
  await expect(page.locator("blockquote")).toHaveText("Bo: mine");
  await expect(page.getByLabel("Your comment on this move")).toHaveValue("mine");
  await page.locator(".aside").click();
  await expect(page.locator("blockquote")).toBeEmpty();
});
