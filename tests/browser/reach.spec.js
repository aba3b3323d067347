// On a phone, every square can be seen and tapped, and no control moves under the finger.

import { expect } from "@playwright/test";
import { ask, control, ON_ITS_SIDE, open, PHONE, play, square, test } from "./fixtures.js";

/** @import { Locator, Page } from "@playwright/test" */

const NARROW = { width: 320, height: 640 };

/** The squares and coordinates that are cut off, covered or too small to read, with the phone either way up.
 * @param {Page} page */
async function outOfReach(page) {
  const faults = [];
  for (const { viewport } of [ON_ITS_SIDE, PHONE]) {
    await page.setViewportSize(viewport);
    const names = await page.evaluate(() => {
      /** @param {Element} element @param {Element} target What a tap near each of its four sides must hit. */
      const isHit = (element, target) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const points = [0.1, 0.9].flatMap((share) => [
          [x + share * width, y + height / 2],
          [x + width / 2, y + share * height],
        ]);
        return points.every(([left, top]) => target.contains(document.elementFromPoint(left, top)));
      };
      const cells = [...document.querySelectorAll(".cell")];
      const picture = document.querySelectorAll(".board svg")[0];
      const labels = [...picture.querySelectorAll(".coordinate")];
      return [
        ...cells.filter((cell) => !isHit(cell.children[0], cell)).map((cell) => cell.ariaLabel),
        ...labels
          .filter((label) => !isHit(label, picture) || label.getBoundingClientRect().height < 9)
          .map((label) => label.textContent),
      ];
    });
    faults.push(...names.map((name) => `${name} at ${viewport.width} px`));
  }
  return faults;
}

/** Presses the middle of a control several times, and checks that it is still there after each.
 * @type {(page: Page, target: Locator, times: number) => Promise<void>} */
async function pressOnOneSpot(page, target, times) {
  // The board and the words stay at the top, and would cover it there.
  await target.evaluate((element) => element.scrollIntoView({ block: "end" }));
  const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
  for (let count = 0; count < times; count++) {
    const words = await page.locator(".caption").innerText();
    // Quick taps on two controls that come to one spot would be a double tap, whose second half is ignored.
    await page.mouse.click(x + width / 2, y + height / 2);
    await expect(page.locator(".caption")).not.toHaveText(words, { useInnerText: true });
    await expect(page.locator(".table")).toHaveAttribute("aria-busy", "false");
    await expect.poll(async () => Math.abs(Number((await target.boundingBox())?.y) - y)).toBeLessThan(1.5);
  }
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("nothing covers the board of a game that is scrolled to its end", async ({ page }) => {
    await open(page, { line: { variant: "corners" } });
    await play(page, "c2-d2");
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    const covered = await page.evaluate(() => {
      const { left, top, width, height } = document.querySelectorAll(".board")[0].getBoundingClientRect();
      const shares = Array.from({ length: 19 }, (_, index) => (index + 1) / 20);
      const atShare = (/** @type {number} */ share) =>
        document.elementFromPoint(left + width / 2, top + share * height);
      return shares.filter((share) => !atShare(share)?.closest(".board"));
    });
    expect(covered).toEqual([]);
  });

  test("every square of every variant can be seen and tapped, before and after a reply", async ({ page }) => {
    await page.addInitScript(() => localStorage.setItem("ugolki-coach", "off"));
    for (const { name } of (await ask(page, "setup")).variants) {
      const { turn, legal } = await ask(page, "board", { line: { variant: name } });
      await open(page, { line: { variant: name }, skill: 0, side: turn });
      await expect(page.locator(".move")).toHaveCount(0);
      await expect(page.locator(".board.ready")).toBeVisible();
      expect(await outOfReach(page), name).toEqual([]);
      await play(page, legal[0].text);
      await page.locator(".move").nth(1).waitFor();
      expect(await outOfReach(page), name).toEqual([]);
    }
  });

  test("neither the engine's bar nor the magnifier covers a square of a review", async ({ page }) => {
    await page.addInitScript(() => localStorage.setItem("ugolki-review-engine", "on"));
    for (const variant of ["halma", "chinese-checkers", "international"]) {
      const { board } = await ask(page, "board", { line: { variant } });
      await open(page, { line: { variant } }, "review");
      await expect(page.locator(".review .cell")).toHaveCount(board.cells.length);
      expect(await outOfReach(page), variant).toEqual([]);
    }
  });

  test("a magnified board goes back to the player's men, and to a hint or a mistake", async ({ page }) => {
    /** @param {string} move */
    const expectInSight = async (move) => {
      for (const name of move.split(/[-:]/)) await expect(square(page, name)).toBeInViewport({ ratio: 0.9 });
    };
    await open(page, { line: { variant: "halma" }, skill: 0, side: "white" });
    await control(page, "Magnify the board").tap();
    await expect(square(page, "p16")).not.toBeInViewport();
    await play(page, "e1-f1");
    await expect(page.locator(".move")).toHaveCount(2);
    await expect(page.locator(".board.ready")).toBeVisible();
    await expectInSight("e1-f1");

    await page.locator(".window").evaluate((window) => window.scrollTo(9999, 0));
    await control(page, "Hint").tap();
    await expect(page.locator(".advice")).toContainText("Hint: ");
    await expectInSight((await page.locator(".advice").innerText()).replace("Hint: ", ""));

    await open(
      page,
      { line: { variant: "halma", moves: ["e1-f1", "l16-k16", "f1-e1", "k16-j16"] } },
      "review",
    );
    await expect(page.locator(".move[data-verdict]")).toHaveCount(4);
    await control(page, "Worst mistake").tap();
    for (const kind of ["better", "played"])
      await expect(page.locator(`.arrow.${kind} path`)).toBeInViewport({ ratio: 0.9 });
  });

  test("no control moves under the finger", async ({ page }) => {
    const moves = ["c2-d2", "f7-e7", "a2:c2:e2", "h7:f7:d7", "e2:c2:a2", "f6-e6"];
    await open(page, { line: { moves } });
    await expect(page.locator(".advice")).toContainText("f6-e6 — ");
    await pressOnOneSpot(page, control(page, "One move back"), 4);
    await pressOnOneSpot(page, page.locator(".move").last(), 1);

    await page.goto("#/review/1");
    await expect(page.locator(".move[data-verdict]")).toHaveCount(6);
    for (const ply of [5, 1, 5]) await pressOnOneSpot(page, page.locator(".move").nth(ply - 1), 1);
    await pressOnOneSpot(page, page.locator(".proofs button").first(), 1);
    await pressOnOneSpot(page, control(page, "One move back"), 4);
  });
});

test.describe("on a narrow phone, in Russian", () => {
  test.use({ viewport: NARROW, hasTouch: true, locale: "ru-RU" });

  test("buttons hold their words at a size that can be read, and a count stays on one line", async ({
    page,
  }) => {
    await ask(page, "new-game");
    for (const [address, kind] of [
      ["game/1", "playing"],
      ["review/1", "review"],
      ["lessons/1", "lesson"],
    ]) {
      await page.goto(`#/${address}`);
      await page.locator(`.table.${kind}`).waitFor();
      const cramped = await page
        .locator(".controls > :visible")
        .evaluateAll((controls) =>
          controls
            .filter(
              (each) =>
                Number.parseFloat(getComputedStyle(each).fontSize) < 12 ||
                each.scrollWidth > each.clientWidth,
            )
            .map((each) => each.textContent),
        );
      expect(cramped, address).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(NARROW.width);
    }
    await page.goto("#/puzzles");
    await page.getByRole("radio").nth(1).check();
    expect(
      await page.locator(".standing strong span").evaluate((count) => count.getClientRects().length),
    ).toBe(1);
  });
});
