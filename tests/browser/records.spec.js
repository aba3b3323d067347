import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./fixtures.js";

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
  await page.locator("[type=file]").setInputFiles({ name: "games.pdn", mimeType: "text/plain", buffer });
  await expect(page.locator(".game strong")).toHaveText([`${NAME} – Ерлан`]);
  await expect(page.locator("main img")).toHaveCount(0);
  await expect(page.locator(".notice")).toContainText("Line 5");
  await page.getByRole("button", { name: "Close" }).click();
});

test("a review marks the mistake, draws the graph and writes PDN", async ({ page }) => {
  await openImporter(page);
  await page.getByRole("textbox").fill(GAME);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.locator(".move").last()).toHaveText(/^e2:c2:a2\?\??$/);
  await expect(page.locator(".advice")).toContainText("of the race. Better was");
  await expect(page.locator("blockquote")).toHaveText(COMMENT);
  await expect(page.locator(".graph circle").last()).toHaveAttribute("data-verdict", /mistake|blunder/);

  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".move.current")).toContainText("h7:f7:d7");
  await expect(page.locator('[data-square="e2"]')).toHaveAccessibleName("e2, White man");

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Annotated PDN" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/e2:c2:a2\?+\s\{<b>bold.*Better was/);
});
