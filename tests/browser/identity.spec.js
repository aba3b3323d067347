// Work is neither lost nor doubled: by an export, a second save, a backup or a link.

import { expect } from "@playwright/test";
import { analyse, answer, ask, control, downloaded, open, play, test } from "./fixtures.js";
import { Server, StaticHost } from "./hosts.js";

/** @import { Page } from "@playwright/test" */

const TAGS = ['[Event "Cup"]', '[White "Ann"]', '[WhiteElo "1904"]', '[Termination "adjudication"]'];
const GAME = `${TAGS.join(" ")} [Variant "corners"] 1. c2-d2 {theirs} f7-e7 1-0`;

/** The page on another device, which has stored nothing. */
const withSecondDevice = test.extend(
  /** @type {import("@playwright/test").Fixtures<{ elsewhere: Page }, {}, { server: Server | StaticHost }, import("@playwright/test").PlaywrightWorkerArgs>} */ ({
    elsewhere: async ({ browser, server }, use) => {
      const other = server instanceof Server ? new Server() : new StaticHost();
      await other.start();
      const page = await browser.newPage({ baseURL: other.address });
      await page.goto(`?token=${other.token}#/nowhere`);
      await page.goto("#/nowhere");
      await use(page);
      await expect(page.locator(".notice")).toHaveCount(0);
      await page.close();
      await other.dispose();
    },
  }),
);

/** @type {(page: Page, words: string) => Promise<void>} */
function comment(page, words) {
  return page.getByLabel("Your comment on this move").fill(words);
}

/** @param {Page} page */
async function save(page) {
  await control(page, "Save").click();
  await answer(page, "Save");
}

/** @param {Page} page */
async function countStudies(page) {
  return (await ask(page, "games")).counts.studies;
}

/** Takes a backup from one device to another.
 * @type {(from: Page, to: Page) => Promise<void>} */
async function carry(from, to) {
  for (const page of [from, to]) {
    await page.goto("#/nowhere");
    await page.goto("#/history");
    await page.getByText("Backup", { exact: true }).click();
  }
  const buffer = Buffer.from(await downloaded(from, "Save a backup"));
  await to.locator(".backup [type=file]").setInputFiles({ name: "b.json", mimeType: "", buffer });
  await expect(to.locator(".backup .message")).toBeVisible();
}

test("a review has one export, with every tag and every note", async ({ page }) => {
  await ask(page, "import", {}, GAME);
  await page.goto("#/review/1");
  await comment(page, "mine");
  await expect(page.getByRole("button", { name: /PDN|Export/ })).toHaveCount(1);
  for (const withCoach of [false, true]) {
    await page.getByLabel("Export with the coach's comments").setChecked(withCoach);
    const pdn = await downloaded(page, "Export");
    for (const part of [...TAGS, "{theirs", "{mine", "1-0"]) expect(pdn).toContain(part);
    expect(pdn.includes('[Annotator "ugolki"]')).toBe(withCoach);
  }
});

withSecondDevice("notes that were never saved by name are in a backup", async ({ page, elsewhere }) => {
  await ask(page, "import", {}, GAME);
  await page.goto("#/review/1");
  await comment(page, "in a review");
  await analyse(page, { moves: ["c3-c4"] });
  await expect(page.locator(".analysis")).toBeVisible();
  await comment(page, "on a free board");
  await ask(elsewhere, "new-game");
  await carry(page, elsewhere);
  await carry(page, elsewhere);
  await elsewhere.goto("#/review/2");
  await expect(elsewhere.locator("blockquote")).toHaveText("in a review");
  await elsewhere.goto("#/analysis");
  await elsewhere.getByLabel("Earlier boards").selectOption({ index: 1 });
  await expect(elsewhere.locator("blockquote")).toHaveText("on a free board");
});

withSecondDevice(
  "a game that went on on a second device comes back as one game",
  async ({ page, elsewhere }) => {
    await open(page, { line: { moves: ["c2-d2"] } });
    await carry(page, elsewhere);
    await elsewhere.getByRole("link", { name: "Continue" }).click();
    await play(elsewhere, "f7-e7");
    await expect(elsewhere.locator(".move")).toHaveCount(2);
    await carry(elsewhere, page);
    await page.getByRole("link", { name: "Continue" }).click();
    await expect(page.locator(".move")).toHaveText(["c2-d2", "f7-e7"]);
    expect((await ask(page, "games")).games).toHaveLength(1);
  },
);

test("a board that is saved again is one study, or a question @main", async ({ page }) => {
  await analyse(page, { moves: ["c2-d2"] });
  for (const [words, way, studies] of /** @type {const} */ ([
    ["first", "", 1],
    ["first", "", 1],
    ["second", "Replace it", 1],
    ["third", "Keep both", 2],
  ])) {
    await comment(page, words);
    await save(page);
    if (way) await answer(page, way);
    await expect(page.locator(".review blockquote")).toHaveText(words);
    expect(await countStudies(page)).toBe(studies);
    await page.goBack();
    await expect(page.locator(".analysis")).toBeVisible();
  }
});

test("a study that two tabs save is one study, and the second tab is asked", async ({ page, context }) => {
  await ask(page, "save-study", { line: {}, nodes: [{}, { text: "c2-d2" }] });
  const second = await context.newPage();
  for (const tab of [page, second]) await tab.goto("#/review/1");
  await expect(second.locator(".move")).toHaveCount(1);
  await comment(page, "one tab");
  await save(page);
  await expect(page.locator(".unsaved")).toBeHidden();
  await comment(second, "the other");
  await save(second);
  await answer(second, "Replace it");
  await expect(second.locator(".unsaved")).toBeHidden();
  expect(await countStudies(page)).toBe(1);
  expect((await ask(page, "study", { game: 1 })).nodes[1].comment).toBe("the other");
});

withSecondDevice(
  "a game's link, and then the address bar, hold the game and its resignation",
  async ({ page, elsewhere }) => {
    await open(page, { line: { variant: "russian", moves: ["c3-d4", "f6-g5"] } });
    await control(page, "Resign").click();
    await answer(page, "White");
    await expect(page.locator(".status")).toContainText("resign");
    const ending = String(await page.locator(".status").textContent());
    await control(page, "Link").click();
    await page.goto(await page.getByRole("dialog").getByRole("textbox").inputValue());
    await expect(page.getByRole("link", { name: "This game is in your library" })).toHaveAttribute(
      "href",
      "#/review/1",
    );
    await control(page, "One move back").click();
    await expect(page.locator(".move.current")).toHaveText("c3-d4");

    await elsewhere.goto(new URL(page.url()).hash);
    await expect(elsewhere.locator(".move")).toHaveText(["c3-d4", "f6-g5"]);
    await expect(elsewhere.locator(".move.current")).toHaveText("c3-d4");
    await control(elsewhere, "To the end").click();
    await expect(elsewhere.locator(".status")).toHaveText(ending);
    await expect(elsewhere.getByText("This game is in your library")).toBeHidden();
    expect(await downloaded(elsewhere, "Export")).toContain('[Termination "resignation"]');

    await elsewhere.goto("#/analysis/s1x2y3z/6");
    await expect(elsewhere.locator("main")).toContainText("a board that another browser keeps");
  },
);
