// What matters is in sight together, whole, and controls keep their places.

import { expect } from "@playwright/test";
import {
  analyse,
  answer,
  ask,
  control,
  expectInSight,
  ON_ITS_SIDE,
  open,
  PHONE,
  play,
  press,
  run,
  square,
  test,
} from "./fixtures.js";

/** White has two moves in which to leave home. */
const LATE = "5PPP/5PP1/pppp4/ppppP3/p3P3/2P5/8/8 w 39";
const ALWAYS = [".board svg", ".desk .controls > :not([hidden])"];

/** @param {import("@playwright/test").Page} page */
function places(page) {
  const boxes = page.locator(".board svg, .desk .controls > :not([hidden])");
  return boxes.evaluateAll((all) =>
    all.map((each) => each.getBoundingClientRect()).map(({ x, y }) => [x, Math.round(y + scrollY)]),
  );
}

for (const [screen, options] of Object.entries({ phone: PHONE, desk: {} })) {
  test.describe(`in Kazakh, at a ${screen}`, () => {
    test.use({ ...options, locale: "kk-KZ" });

    test("a game, its review and its analysis show all that matters", async ({ page }) => {
      await open(page, { line: { fen: LATE }, skill: 0, side: "white", clock: "rapid" });
      await expectInSight(page, [...ALWAYS, ".status", ".warning", ".advice", ".seat"]);
      const before = await places(page);
      await play(page, "e5-e6");
      await expect(page.locator(".advice")).toContainText("e5-e6 — ");
      await expect(page.locator(".board.ready")).toBeVisible();
      await expectInSight(page, [...ALWAYS, ".status", ".warning", ".advice", ".seat"]);
      await play(page, "g7-g6");
      await expect(page.locator(".advice")).toContainText("жақсырақ еді");
      await expect(page.locator(".status")).toContainText("жеңді");
      await expectInSight(page, [...ALWAYS, ".status", ".advice"]);
      expect(await places(page)).toEqual(before);

      await press(page.getByRole("link", { name: "Шолу" }));
      await expect(page.locator(".move[data-verdict]")).toHaveCount(4);
      const inReview = await places(page);
      await press(control(page, "Ең үлкен қате"));
      await expect(page.locator(".arrow.better")).toHaveCount(1);
      await expectInSight(page, [
        ...ALWAYS,
        "h1",
        ".turn",
        ".advice",
        ".graph",
        ".proofs p:first-child button:first-of-type",
      ]);
      expect(await places(page)).toEqual(inReview);
      // The site may have a notice of its own further down.
      await page.locator("main").evaluate((main) => main.scrollIntoView({ block: "end" }));
      await expect(page.locator(".board svg")).toBeInViewport({ ratio: 0.99 });
      await page.evaluate(() => scrollTo(0, 0));

      await analyse(page, { fen: LATE });
      await expect(page.locator(".arrow")).toHaveCount(3);
      await expectInSight(page, [...ALWAYS, ".status", ".warning", ".lines"]);
    });

    test("every lesson shows its words, its board and the longest verdict", async ({ page }) => {
      const { texts } = await ask(page, "setup", { chosen: "kk" });
      const lessons = ["corners", "russian"].flatMap((variant) =>
        run(["lessons", "--json", "--variant", variant]).trim().split("\n"),
      );
      for (const [index, { id }] of lessons.map((line) => JSON.parse(line)).entries()) {
        await page.goto(`#/lessons/${id}`);
        await page.locator(`h1:has-text("${index + 1}. ")`).waitFor();
        const praise = `${texts.solved} ${texts[`lesson-${id}-done`]}`;
        await page.locator(".advice").evaluate((advice, words) => (advice.textContent = words), praise);
        await expectInSight(page, [...ALWAYS, ".heading", ".advice"]);
      }
    });
  });
}

test.describe("on a phone on its side", () => {
  test.use(ON_ITS_SIDE);

  test("the board, the controls and the warning are all in sight", async ({ page }) => {
    await open(page, { line: { fen: LATE }, skill: 0, side: "white", clock: "rapid" });
    await expectInSight(page, [...ALWAYS, ".status", ".warning", ".advice", ".seat"]);
    await open(page, { line: { moves: ["c2-d2"] } }, "review");
    await expectInSight(page, [...ALWAYS, ".graph", ".advice"]);
    await page.goto("#/puzzles/1");
    await expectInSight(page, [...ALWAYS, ".task", ".advice"]);
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the controls hold their words in Russian, which are the longest", async ({ page }) => {
    await page.goto("");
    await page.getByLabel("Language").selectOption("ru");
    for (const view of ["game", "review"]) {
      await open(page, {}, view);
      await expectInSight(page, [`.${view === "game" ? "playing" : view} h1`, ...ALWAYS]);
    }
  });

  test("no gap stands before the moves, and a tap on one leaves the coach's words in sight", async ({
    page,
  }) => {
    const line = { variant: "international", moves: /** @type {string[]} */ ([]) };
    for (let turn = 0; turn < 24; turn++) {
      const { legal } = await ask(page, "board", { line });
      line.moves.push(legal[turn % legal.length].text);
    }
    await open(page, { line });
    await expect(page.locator(".moves")).toBeInViewport({ ratio: 0.5 });
    await page.goto("#/review/1");
    await page.locator(".move[data-verdict]").nth(20).tap();
    await expect(page.locator(".advice")).toContainText(`${line.moves[20]} — `);
    for (const part of [".advice", ".board svg"])
      await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
    expect((await page.locator(".numeral").first().boundingBox())?.height).toBeGreaterThan(9);
  });

  test("Halma's squares can be made large enough for a finger", async ({ page }) => {
    await open(page, { line: { variant: "halma" } });
    await control(page, "Magnify the board").tap();
    expect((await page.locator(".cell").first().boundingBox())?.width).toBeGreaterThan(34);
    await play(page, (await ask(page, "game", { game: 1 })).position.legal[0].text);
    await expect(page.locator(".move")).toHaveCount(1);
  });

  test("two taps on Take back offer no draw, and a draw is confirmed", async ({ page }) => {
    await open(page, {
      line: { fen: "5PPP/5PPP/6PP/8/5P2/pp5p/ppp5/ppp5 w 30" },
      skill: 0,
      side: "white",
    });
    await play(page, "f4-f5");
    await expect(page.locator(".move")).toHaveCount(2);
    await expect(page.locator(".advice")).toContainText("f4-f5 — ");
    const { x = 0, y = 0 } = (await control(page, "Take back").boundingBox()) ?? {};
    await page.touchscreen.tap(x + 20, y + 20);
    await expect(page.locator(".move")).toHaveCount(0);
    await page.touchscreen.tap(x + 20, y + 20);
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await control(page, "Offer a draw").tap();
    await answer(page, "Cancel");
    await expect(page.locator(".status")).toHaveText("Move 30: White to play");
    await control(page, "Offer a draw").tap();
    await answer(page, "Offer a draw");
    await expect(page.locator(".status")).toContainText("A draw.");
  });

  test("the tap that asks which way does not also answer", async ({ page }) => {
    await open(page, { line: { variant: "russian", fen: "W:WKd8:Bh2,c3,f4,b8,e5,d4,e7,g3" } });
    await play(page, "d8:c5");
    await expect(page.locator(".chooser button")).toHaveCount(2);
    await expectInSight(page, [".chooser"]);
    const route = await page.locator(".chooser button").last().innerText();
    await page.locator(".chooser button").last().tap();
    await expect(page.locator(".move")).toHaveText([route]);
  });

  test("a chain is tapped hop by hop, and may stop after any hop", async ({ page }) => {
    await open(page, { line: { fen: "8/8/8/4p3/3p4/2P5/1P6/1P6 w 1" } });
    for (const [hops, move] of [
      ["b3 d3 d5 f5", "b1:b3:d3:d5:f5"],
      ["b3 d3 d3", "b1:b3:d3"],
    ]) {
      await page.locator('.movable[data-square="b1"]').tap();
      for (const name of hops.split(" ")) await square(page, name).tap();
      await expect(page.locator(".move")).toHaveText([move]);
      await control(page, "Take back").tap();
    }
  });

  test("a swipe on the board scrolls, unless it carries a man", async ({ page, context, browserName }) => {
    test.skip(browserName !== "chromium", "Only Chromium can be sent a swipe.");
    const device = await context.newCDPSession(page);
    const swipe = async (/** @type {string[]} */ names) => {
      for (const [index, name] of names.entries()) {
        const { x = 0, y = 0 } = (await square(page, name).boundingBox()) ?? {};
        const touchPoints = [{ x: x + 20, y: y + 20 }];
        await device.send("Input.dispatchTouchEvent", {
          type: index ? "touchMove" : "touchStart",
          touchPoints,
        });
      }
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await open(page, {});
    await expect(page.locator(".board.ready")).toBeVisible();
    await swipe(["c3", "c5", "c4"]);
    await expect(page.locator(".move")).toHaveText(["c3-c4"]);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await swipe(["e2", "e3", "e5", "e7"]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  });
});
