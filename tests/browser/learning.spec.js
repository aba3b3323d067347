import { expect } from "@playwright/test";
import { play, run, square, test } from "./fixtures.js";

test("a lesson refuses a wrong move, and is ticked off when solved", async ({ page }) => {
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
  await expect(page.locator(".solved")).toHaveText(["✓The ladder"]);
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
  const combinations = run(["puzzles", "--json", "--variant", "russian"]).trim().split("\n");
  await expect(page.locator(".standing")).toContainText(`1 / ${lines.length + combinations.length}`);
});
