import { expect } from "@playwright/test";
import { analyse, control, play, square, test } from "./fixtures.js";

test("the analysis follows the moves, and survives a reload", async ({ page }) => {
  await page.goto("#/analysis");
  await expect(page.locator(".arrow")).toHaveCount(3);
  await play(page, "c2-d2");
  await expect(page.locator(".status")).toContainText("Black to play");
  await page.reload();
  await page.locator(".lines p button").first().click();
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
  await expect(page.locator(".counts .count")).toHaveText(["1", "1"]);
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
  await analyse(page, line);
  await play(page, "e1:c7");
  await expect(page.locator(".chooser button")).toHaveCount(2);
  await page.locator(".chooser button", { hasText: "g3" }).click();
  await expect(page.locator(".move")).toHaveText(["e1:g3:e5:c7"]);
});

test("the place and the moves outlive a reload, another tab and the editor", async ({ page }) => {
  const expectUnchanged = async () => {
    await expect(page.locator(".move")).toHaveText(["c2-d2", "f7-e7"]);
    await expect(page.locator(".move.current")).toHaveText("c2-d2");
    await expect(page.locator(".status")).toHaveText("Move 1: Black to play");
  };
  await page.goto("#/analysis");
  for (const move of ["c2-d2", "f7-e7"]) await play(page, move);
  await control(page, "One move back").click();
  await page.reload();
  await expectUnchanged();
  await page.getByRole("link", { name: "Course" }).click();
  await page.getByRole("link", { name: "Analysis" }).click();
  await expectUnchanged();
  await control(page, "Edit the position").click();
  await control(page, "Done").click();
  await expectUnchanged();

  await control(page, "Edit the position").click();
  await control(page, "Clear the board").click();
  await page.getByLabel("Language").selectOption("kk");
  await control(page, "Дайын").click();
  await expect(page.locator(".notice")).toContainText("ақтардың 0 тасы бар");
  await control(page, "Бас тарту").click();
  await expect(page.locator(".lines strong").first()).toHaveText(/^.?\d,\d$/);
});

test("the house rules hold in analysis, and a best line is shown whole", async ({ page }) => {
  const line = { fen: "5PPP/5PPP/6PP/5P2/8/pp6/pppp4/ppp5 w 39", moves: ["f5-f6"] };
  await analyse(page, line);
  await expect(page.locator(".status")).toContainText("Black to play");
  await page.getByText("House rules").click();
  await page.getByLabel("Finish").selectOption("first");
  await expect(page.locator(".status")).toContainText("White wins");
  await page.getByRole("combobox", { name: "Game" }).selectOption("corners-4x4");
  await expect(page.getByLabel("Home deadline")).not.toHaveValue("40");
  await analyse(page, {});
  await expect(page.locator(".lines p").first().locator("button").nth(5)).toBeVisible();
});

test("a position of draughts is given a move number in the editor", async ({ page }) => {
  await analyse(page, { variant: "russian" });
  await control(page, "Edit the position").click();
  await page.getByLabel("Move number").fill("17");
  await control(page, "Done").click();
  await expect(page.locator(".status")).toHaveText("Move 17: White to play");
  await play(page, "c3-d4");
  await expect(page.locator(".moves .number")).toHaveText("17");
});
