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

/** A board with one move, and these words on it.
 * @param {string} comment */
function boardWith(comment) {
  return { line: {}, nodes: [{}, { text: "c2-d2", comment }] };
}

/** Saves the first study over itself, as a restore or the terminal might change it.
 * @type {(page: Page, words: string) => Promise<void>} */
async function changeElsewhere(page, words) {
  const { seen } = await ask(page, "study", { game: 1 });
  await ask(page, "save-study", { ...boardWith(words), game: 1, seen });
}

test("a second tab follows what the first saves or discards, and saves the same study", async ({
  page,
  context,
}) => {
  await ask(page, "save-study", boardWith("saved"));
  const second = await context.newPage();
  for (const tab of [page, second]) await tab.goto("#/review/1");
  await expect(second.locator("blockquote")).toHaveText("saved");
  await comment(page, "a slip");
  await expect(second.locator("blockquote")).toHaveText("a slip");
  await control(page, "Discard them").click();
  await answer(page, "Discard them");
  await expect(second.locator("blockquote")).toHaveText("saved");

  for (const [tab, other, words] of /** @type {const} */ ([
    [page, second, "one tab"],
    [second, page, "the other"],
  ])) {
    await comment(tab, words);
    await expect(other.locator(".unsaved")).toBeVisible();
    await save(tab);
    for (const each of [tab, other]) await expect(each.locator(".unsaved")).toBeHidden();
    await expect(other.locator("blockquote")).toHaveText(words);
  }
  expect(await countStudies(page)).toBe(1);
  expect((await ask(page, "study", { game: 1 })).nodes[1].comment).toBe("the other");
});

test("a tab that has fallen behind is asked, and overwrites nothing through a newer one", async ({
  page,
  context,
}) => {
  await ask(page, "save-study", boardWith("first"));
  await page.goto("#/review/1");
  await expect(page.locator("blockquote")).toHaveText("first");
  await changeElsewhere(page, "later");
  const second = await context.newPage();
  await second.goto("#/review/1");
  await expect(second.locator("blockquote")).toHaveText("later");
  await comment(page, "behind");
  await expect(second.locator("blockquote")).toHaveText("later behind");
  await save(page);
  await answer(page, "Keep both");
  await expect.poll(() => countStudies(page)).toBe(2);
});

test("a study that was only looked at does not get its old words back", async ({ page }) => {
  await ask(page, "save-study", boardWith("old"));
  await page.goto("#/review/1");
  await page.locator("button", { hasText: "⇅" }).click();
  await changeElsewhere(page, "new");
  await page.reload();
  await expect(page.locator("blockquote")).toHaveText("new");
  await expect(page.locator(".unsaved")).toBeHidden();
});

test("words that are written during a save are kept", async ({ page, holdBack }) => {
  await ask(page, "save-study", boardWith(""));
  await page.goto("#/review/1");
  await comment(page, "first");
  const release = await holdBack("save-study");
  await save(page);
  await expect.poll(async () => (await ask(page, "study", { game: 1 })).nodes[1].comment).toBe("first");
  await comment(page, "first and more");
  const before = await page.locator(".review").elementHandle();
  await release();
  await before?.waitForElementState("hidden");
  await expect(page.locator("blockquote")).toHaveText("first and more");
});

test("moves that are tried after a game's end cost it no result, and a long title stays whole", async ({
  page,
}) => {
  const title = "Cup ".repeat(40).trim();
  await ask(page, "import", {}, GAME.replace("Cup", title));
  await page.goto("#/review/1");
  await play(page, "c3-d3");
  await comment(page, "and so on");
  await save(page);
  await expect(page).toHaveURL(/review\/2/);
  await expect(page.locator(".review blockquote")).toHaveText("and so on");
  await expect(page.locator(".unsaved")).toBeHidden();
  const pdn = (await downloaded(page, "Export")).replace(/\s+/g, " ");
  for (const part of [title, ...TAGS.slice(1), "f7-e7 (1... f7-e7 2. c3-d3 {and so on}) 1-0"])
    expect(pdn).toContain(part);
});

test("side lines that repeat a move keep their words, and leave the coach's sign off the game", async ({
  page,
}) => {
  const authors = "({one} 1. c3-d3 f7-e7) ({other} 1. c3-d3 f6-e6)";
  const moves = `1. c2-d2 ({[ugolki]} 1. c2-d2 g6-g5) ${authors} f7-e7 *`;
  await ask(page, "import", {}, `[Variant "corners"] ${moves}`);
  await page.goto("#/review/1");
  const pdn = (await downloaded(page, "Export")).replace(/\s+/g, " ");
  for (const part of ["1. c2-d2 ({one other} 1. c3-d3", "({[ugolki]} 1... g6-g5)"])
    expect(pdn).toContain(part);
});

withSecondDevice("the boards of an older backup push out no newer one", async ({ page, elsewhere }) => {
  await analyse(page, { moves: ["c2-d2"] });
  await expect(page.locator(".move")).toHaveCount(1);
  await page.evaluate(() => {
    const kept = Object.entries(localStorage).find(([name]) => name.includes("sheet-"))?.[1];
    for (let copy = 0; copy < 110; copy++) localStorage.setItem(`ugolki-sheet-s${copy}`, kept);
  });
  await analyse(elsewhere, { moves: ["c3-c4"] });
  await expect(elsewhere.locator(".move")).toHaveCount(1);
  await carry(page, elsewhere);
  await elsewhere.goto("#/analysis");
  await expect(elsewhere.locator(".move")).toHaveText(["c3-c4"]);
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
