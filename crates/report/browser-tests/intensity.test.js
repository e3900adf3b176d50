// The slider of intensity, with each of its controls.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import * as support from "./support.js";

/** @import { Page } from "playwright-core" */

const { html, summary } = support.analyze(support.SAMPLE, "--sentiment", "vader");
const browser = await support.launch();
after(() => browser.close());

/** @type {{ word: string, posts: number, is_sentiment: boolean, is_emoji: boolean, quotes: number[] }[]} */
const WORDS = summary.words.words;
/** @type {{ intensity: number, cells: [number, number, number][] }[]} */
const BANDS = summary.words.precisions.at(-1).bands;

/** @param {number} intensity */
function wordsAt(intensity) {
  const cells = BANDS.find((band) => band.intensity === intensity)?.cells ?? [];
  return cells.flatMap(([index, here]) => (WORDS[index] ? [{ ...WORDS[index], here }] : []));
}

/**
 * @param {Page} page
 * @param {{ word: string }[]} words
 */
async function assertCloud(page, words) {
  assert.ok(words.length > 0);
  const drawn = await page.locator(".sky g").allTextContents();
  assert.deepEqual(drawn.sort(), words.slice(0, 60).map(({ word }) => word).sort());
}

/** @param {(page: Page) => Promise<unknown>} use */
function visit(use) {
  return support.visit(browser, html, {}, async (page) => {
    await page.locator(".sky").scrollIntoViewIfNeeded();
    await page.locator(".sky g").first().waitFor();
    await page.getByRole("slider").fill("-60");
    await use(page);
  });
}

test("the slider shows the summary's words, by keyboard and mouse, at each precision", () =>
  visit(async (page) => {
    const [slider, chosen] = [page.getByRole("slider"), page.locator("[name=chosen]")];
    await assertCloud(page, wordsAt(-60));
    await slider.press("ArrowRight");
    await assertCloud(page, wordsAt(-40));
    await slider.click({ position: { x: 0.8 * ((await slider.boundingBox())?.width ?? 0), y: 14 } });
    await assertCloud(page, wordsAt(60));
    await page.getByLabel("Precision").selectOption("steps of 1");
    await slider.press("ArrowLeft");
    assert.equal(await chosen.textContent(), "+59");
  }));

test("each filter leaves out its words", () =>
  visit(async (page) => {
    const withEmoji = BANDS.find(({ intensity }) => wordsAt(intensity).slice(0, 60).some((word) => word.is_emoji));
    assert.ok(withEmoji);
    await page.getByRole("slider").fill(String(withEmoji.intensity));
    await page.getByLabel("Hide emoji").check();
    await assertCloud(page, wordsAt(withEmoji.intensity).filter((word) => !word.is_emoji));

    await page.getByRole("slider").fill("-60");
    await page.getByLabel("Hide sentiment words").press("Space");
    const plain = wordsAt(-60).filter((word) => !word.is_emoji && !word.is_sentiment);
    await assertCloud(page, plain);
    await page.getByLabel("Hide these words").fill(`${plain[0]?.word.toUpperCase()}, ${plain[1]?.word}`);
    await page.getByLabel("Hide these words").press("Enter");
    await assertCloud(page, plain.slice(2));
    await page.getByLabel("Number of words").fill("5");
    await assertCloud(page, plain.slice(2, 7));
    await page.getByLabel("Fewest posts").fill("9999");
    assert.match(await page.locator("[name=status]").innerText(), /No word to show/);
  }));

test("palette, size and the vertical share change the look, and no words overlap", () =>
  visit(async (page) => {
    const drawing = () => page.locator(".sky").innerHTML();
    const first = await drawing();
    await page.getByLabel("Size shows").selectOption("posts");
    const mostUsed = Math.max(...wordsAt(-60).map(({ here }) => here));
    const largest = await page.locator(".sky g").first().textContent();
    assert.equal(wordsAt(-60).find(({ word }) => word === largest)?.here, mostUsed);
    await page.getByLabel("Size shows").selectOption("pull");
    assert.equal(await drawing(), first);

    await page.getByLabel("Number of words").fill("20");
    await page.getByLabel("Vertical words").fill("50");
    assert.equal(await page.locator(".sky text[transform='rotate(-90)']").count(), 10);
    await page.getByLabel("Palette").selectOption("black");
    assert.equal(await page.locator(".sky g[fill='#1c2430']").count(), 20);
    const targets = page.locator(".sky rect");
    const boxes = await targets.evaluateAll((all) => all.map((box) => box.getBoundingClientRect().toJSON()));
    for (const [place, a] of boxes.entries()) {
      const others = boxes.slice(0, place);
      assert.ok(!others.some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
    }
  }));

test("a word opens to its count and posts, by mouse, keyboard and table", () =>
  visit(async (page) => {
    const words = page.locator(".sky g");
    const assertOpen = async (/** @type {number} */ place) => {
      const text = await words.nth(place).textContent();
      const word = WORDS.find((entry) => entry.word === text);
      assert.match(await page.locator(".word p").innerText(), new RegExp(`^Used in ${word?.posts} post`));
      const quotes = word?.quotes.map((index) => summary.words.quotes[index].text);
      assert.deepEqual(await page.locator(".word blockquote").allTextContents(), quotes);
    };
    await words.nth(3).click();
    await assertOpen(3);
    await page.getByLabel("Hide emoji").focus();
    for (const key of ["Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await assertOpen(1);
    await page.getByText("Show these words as a table").click();
    await page.locator(".intensity th button").nth(2).click();
    await assertOpen(2);
  }));
