import { expect } from "@playwright/test";
import { play, square, test } from "./fixtures.js";

test("the analysis follows the moves, and survives a reload", async ({ page }) => {
  await page.goto("#/analysis");
  await expect(page.locator(".arrow")).toHaveCount(3);
  await play(page, "c2-d2");
  await expect(page.locator(".status")).toContainText("Black to play");
  await page.reload();
  await page.locator(".line").first().click();
  await expect(page.locator(".move")).toHaveCount(2);
});

test("a position from the editor is checked, analysed and played", async ({ page }) => {
  await page.goto("#/analysis");
  await page.getByRole("button", { name: "Edit the position" }).click();
  await page.getByRole("button", { name: "Clear the board" }).click();
  await square(page, "e6").click();
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.locator(".notice")).toContainText("Black has 0 men");
  await page.getByRole("radio", { name: "Black man" }).check();
  await square(page, "a8").click();
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByLabel("Position", { exact: true })).toHaveValue("p7/8/4P3/8/8/8/8/8 w 1");
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuetext", "+#1");

  await page.getByRole("link", { name: "Play from here" }).click();
  await page.getByRole("button", { name: "Start the game" }).click();
  await play(page, "e6-f6");
  await expect(page.locator(".status")).toContainText("White wins by");
});

test("of two captures with the same ends, the user picks one", async ({ page }) => {
  const line = { variant: "russian", fen: "W:We1:Bd2,d4,f2,f4,h8,d6", moves: [] };
  await page.goto(`#/analysis/${encodeURIComponent(JSON.stringify(line))}`);
  await play(page, "e1:c7");
  await expect(page.locator(".chooser button")).toHaveCount(2);
  await page.locator(".chooser button", { hasText: "g3" }).click();
  await expect(page.locator(".move")).toHaveText(["e1:g3:e5:c7"]);
});
