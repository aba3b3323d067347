import { expect } from "@playwright/test";
import { answer, ask, control, dismiss, downloaded, open, play, test } from "./fixtures.js";
import { Server } from "./hosts.js";

const NAME = "<img src=x onerror=alert(1)>";
const COMMENT = "<b>bold</b> & plain";
const GAME = `[White "${NAME}"] [Black "Ерлан"] [Variant "corners"]
1. c2-d2 f7-e7 2. a2:c2:e2 h7:f7:d7 3. e2:c2:a2 {${COMMENT}} 0-1`;

/** @param {import("@playwright/test").Page} page */
async function openImporter(page) {
  await page.goto("#/history");
  await page.getByText("Import games").click();
}

test("an import keeps the sound games and names the line of a bad one", async ({ page }) => {
  await openImporter(page);
  const buffer = Buffer.from(`${GAME}\n\n[Variant "corners"]\n1. a1-h8 *\n`);
  await page
    .locator(".importer [type=file]")
    .setInputFiles({ name: "games.pdn", mimeType: "text/plain", buffer });
  await expect(page.locator(".game strong")).toHaveText([`${NAME} – Ерлан`]);
  await expect(page.locator("main img")).toHaveCount(0);
  await expect(page.locator(".faults li")).toContainText(["Line 5"]);
});

test("a review marks the mistake, draws the graph and writes PDN @main", async ({ page }) => {
  await openImporter(page);
  await page.getByRole("textbox").fill(GAME);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.locator(".move").last()).toHaveText(/^e2:c2:a2\?\??$/);
  await expect(page.locator(".advice")).toContainText("percentage points. Better was");
  await expect(page.locator("blockquote")).toHaveText(COMMENT);
  await expect(page.locator(".graph circle").last()).toHaveAttribute("data-verdict", /mistake|blunder/);

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".move.current")).toContainText("h7:f7:d7");
  await expect(page.locator('[data-square="e2"]')).toHaveAccessibleName("e2, White man");

  await page.getByLabel("Export with the coach's comments").check();
  expect(await downloaded(page, "Export")).toMatch(/e2:c2:a2\?+\s\{<b>bold.*Better was/);
});

test("an import asks about its guess, names a slip, takes a chosen variant, and skips what it has", async ({
  page,
}) => {
  await openImporter(page);
  await page.getByRole("textbox").fill("1. c2-d2 f7-e7 2. c3-d4");
  await control(page, "Import").click();
  await expect(page.getByRole("dialog")).toContainText("read as Corners.");
  await answer(page, "Import");
  await expect(page.locator(".outcome")).toContainText(/read as Corners\..*'c3-d4'.*with diagonals/);
  await page.getByLabel("Language").selectOption("ru");
  await control(page, "Загрузить").click();
  await answer(page, "Загрузить");
  await expect(page.locator(".faults")).toContainText("с c3 на d4 не ведёт ни шаг");
  await page.getByRole("textbox").fill("1. c2-d2");
  await control(page, "Загрузить").click();
  await answer(page, "Отмена");
  await page.getByRole("textbox").fill("1. c2-d2 f7-e7 2. c3-d4");
  await page.locator(".importer > .field select").selectOption("corners-diagonal");
  await control(page, "Загрузить").dblclick();
  await expect(page.locator(".outcome")).toHaveText("Загружено партий: 1.");
  await expect(page.locator(".game")).toHaveCount(1);
  await page.getByRole("textbox").fill("1. c2-d2 f7-e7 2. c3-d4");
  await control(page, "Загрузить").click();
  await expect(page.locator(".outcome")).toContainText("уже есть: 1.");
});

test("the library is searched and paged, Back returns to the same row, and a removal is undone", async ({
  page,
}) => {
  const game = (/** @type {number} */ round) =>
    `[Event "Cup"] [Round "${round}"] [White "Player ${round}"] [Variant "corners"] 1. c2-d2 ${round % 2 ? "1-0" : "0-1"}\n`;
  await ask(page, "import", {}, Array.from({ length: 120 }, (_, index) => game(index + 1)).join(""));
  await ask(page, "new-game", { line: { moves: ["c2-d2"] }, skill: 0, side: "white" });
  await page.goto("#/history");
  await expect(page.locator(".game strong")).toHaveText(["You – Skill 0"]);
  await page.getByRole("radio", { name: "Imported" }).check();
  await page.getByLabel("Result").selectOption("White won");
  await expect(page.locator(".pager")).toContainText("1–50 / 60");
  const row = page.locator(".game", { hasText: "#31 · Corners · Cup · Round 31" });
  await row.getByRole("link", { name: "Review" }).click();
  await expect(page.locator(".facts")).toHaveText("#31 · Corners · Cup · Round 31");
  await page.goBack();
  await expect(row).toBeInViewport();

  await control(page, "Next page").click();
  await expect(page.locator(".game")).toHaveCount(10);
  await page.getByRole("searchbox").fill("cup player 31");
  await expect(page.locator(".game")).toHaveCount(1);
  await control(page, "Remove").click();
  await answer(page, "Remove");
  await expect(row).toHaveCount(0);
  await page.getByRole("radio", { name: "Removed" }).check();
  await control(page, "Bring back").click();
  await expect(page.getByRole("radio", { name: "Imported 1" })).toBeAttached();
});

test("a backup brings games and progress to an empty place, once @main", async ({
  page,
  browser,
  server,
}) => {
  await open(page, { line: { moves: ["c2-d2"] }, skill: 3, side: "black" });
  await ask(page, "import", {}, GAME);
  await page.goto("#/lessons/ladder");
  for (const move of ["c4-d4", "b1:f5"]) await play(page, move);
  await expect(page.locator(".advice")).toContainText("Solved!");
  await page.goto("#/history");
  await page.getByText("Backup", { exact: true }).click();
  const buffer = Buffer.from(await downloaded(page, "Save a backup"));
  await page
    .locator(".backup [type=file]")
    .setInputFiles({ name: "b.json", mimeType: "", buffer: buffer.subarray(0, -9) });
  await dismiss(page, "no backup of ugolki's");

  // A new browser is an empty place for the site.
  const other = new Server();
  await other.start();
  for (const { address, token } of server.token ? [other] : [other, server]) {
    const elsewhere = await browser.newPage();
    await elsewhere.goto(`${address}?token=${token}#/history`);
    await elsewhere.getByText("Backup", { exact: true }).click();
    for (const summary of ["Restored: 2 games", "Here already: 2."]) {
      await elsewhere.locator(".backup [type=file]").setInputFiles({ name: "b.json", mimeType: "", buffer });
      await expect(elsewhere.locator(".backup .message")).toContainText(summary);
    }
    await expect(elsewhere.locator(".game strong")).toHaveText(["Skill 3 – You"]);
    await elsewhere.getByRole("link", { name: "Course" }).click();
    await expect(elsewhere.locator(".solved")).toHaveText(["9The ladder✓"]);
    await elsewhere.close();
  }
  await other.dispose();
});

test("a backup that comes in several pieces is one file", async ({ page }) => {
  const moves = `1. c2-d2 {${"word ".repeat(120_000)}} *`;
  const games = [1, 2, 3, 4, 5].map((round) => `[Round "${round}"] [Variant "corners"] ${moves}\n\n`);
  await ask(page, "import", {}, games.join(""));
  await page.goto("#/history");
  await page.getByText("Backup", { exact: true }).click();
  const backup = await downloaded(page, "Save a backup");
  expect((await ask(page, "restore", {}, backup)).summary).toContain("Here already: 5.");
});
