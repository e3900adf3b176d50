// Reports on files with markup, with Urdu, and with little to show.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import * as support from "./support.js";

/** @import { Page } from "playwright-core" */

const browser = await support.launch();
after(() => browser.close());

const URDU = "ڈینگی وارڈ 12 (ICU)";
const LINK = "&lt; <a href=x.html>ward</a> %{x}";
const IMAGE = "</script><img src=x onerror=alert(1)>";
const GROUPS = [URDU, LINK, IMAGE, "W".repeat(200)];
const THEMES = [
  `terrible dirty hospital ward beds nurse ${IMAGE}`,
  "wonderful kind blood donors platelets volunteers <b>thanks</b> 😊",
  "ڈینگی وارڈ میں مریض بہت پریشان ہیں اور ہسپتال خراب ہے",
];

/** Eight weeks of posts, in the last two of which the first theme takes over. */
function posts() {
  const rows = Array.from({ length: 56 * 45 }, (_, row) => {
    const day = Math.floor(row / 45);
    const date = new Date(Date.UTC(2024, 7, 5 + day, row % 24)).toISOString();
    const theme = THEMES[day >= 42 && row % 5 > 0 ? 0 : row % 3] ?? "";
    // Without words of their own, the posts would count as copies.
    const own = [1, 2, 3, 4].map((place) => `q${(row * 7919 + place * 104729).toString(26).replace(/\d/g, "z$&")}`);
    return JSON.stringify({ date, group: GROUPS[row % GROUPS.length], text: `${theme} ${own.join(" ")}` });
  });
  return support.scratchFile("posts.jsonl", rows.join("\n"));
}

const edits = support.scratchFile("edits.txt", `1: ${IMAGE}\n2: ${URDU}\n3: ${LINK}\n`);
const wordGroups = support.scratchFile("groups.txt", `${LINK}: ward, nurse\n${URDU}: مریض\n`);
const marked = support.analyze(posts(), "--topics", "3", "--topic-edits", edits, "--word-groups", wordGroups);

/** @param {Page} page */
async function assertMarkupIsText(page) {
  await support.drawEverything(page);
  assert.equal(await page.locator("img, main a:not([href^='#']), blockquote b").count(), 0);
  const labels = (await page.locator(".ytick text").allTextContents()).join();
  for (const name of [URDU, LINK]) assert.ok(labels.includes(`\u2068${name}\u2069`), name);
}

test("markup in posts, topic names and groups stays text, in labels and tooltips too", () =>
  support.visit(browser, marked.html, {}, async (page) => {
    await assertMarkupIsText(page);
    assert.ok((await page.locator("blockquote").allTextContents()).some((text) => text.includes(IMAGE)));
    assert.deepEqual(await page.locator(".title bdi").allTextContents(), [IMAGE, URDU, LINK]);
    assert.equal(await page.locator(".groups tbody th").getByText(LINK).count(), 1);

    const grid = page.locator("#groups .nsewdrag").first();
    await grid.hover({ position: { x: 10, y: ((await grid.boundingBox())?.height ?? 0) - 10 }, force: true });
    assert.ok((await page.locator(".hovertext").textContent())?.includes(LINK));
    assert.equal(await page.locator(".hovertext a").count(), 0);
  }));

test("an Urdu name runs from right to left", () =>
  support.visit(browser, marked.html, {}, async (page) => {
    const [first, last] = await page.locator("#topic-2 .title bdi").evaluate((name) =>
      [0, name.textContent.length - 1].map((place) => {
        const letter = new Range();
        letter.setStart(name.firstChild ?? name, place);
        letter.setEnd(name.firstChild ?? name, place + 1);
        return letter.getBoundingClientRect().x;
      }),
    );
    assert.ok(Number(first) > Number(last));
  }));

test("an alert is on the first sheet, which still prints on one page", () =>
  support.visit(browser, marked.html, {}, async (page) => {
    assert.match(await page.locator("#brief").innerText(), /Alert since[^]*retrospective/);
    await support.assertSummaryFitsOnePage(page);
  }));

test("long names cause no sideways scroll on a phone", () =>
  support.visit(browser, marked.html, support.PHONE, async (page) => {
    await support.drawEverything(page);
    await support.assertNoSidewaysScroll(page);
  }));

test("a page of figures draws each of them, with markup as text", async () => {
  const html = support.figures(marked.json);
  await support.visit(browser, html, {}, async (page) => {
    await assertMarkupIsText(page);
    assert.ok((await page.locator(".cloud text").allTextContents()).includes("<b>nurse</b>"));
    assert.equal(await page.locator(".tree li").count(), 3);
    await page.locator(".sky g").first().click();
    await page.locator(".word strong").waitFor();
  });
  await support.visit(browser, html, support.PHONE, async (page) => {
    await support.drawEverything(page);
    await support.assertNoSidewaysScroll(page);
  });
});

test("with --no-quotes a word opens to its count, and no post is in the file", () =>
  support.visit(browser, support.analyze(support.SAMPLE, "--no-quotes").html, {}, async (page) => {
    await support.drawEverything(page);
    await page.locator(".sky g").first().click();
    assert.match(await page.locator(".word").innerText(), /Used in \d+ post/);
    assert.ok(!(await page.content()).includes("<blockquote"));
  }));

test("a few posts without dates, groups or scores make a report without those sections", () => {
  const few = support.scratchFile("few.txt", "больница врач очередь\nбольница врач палата\nврач очередь палата\n");
  return support.visit(browser, support.analyze(few, "--topics", "1").html, {}, async (page) => {
    await support.drawEverything(page);
    assert.deepEqual(await page.locator("nav a").allTextContents(), ["Summary", "Topics", "Method"]);
    assert.doesNotMatch(await page.locator("main").innerText(), /NaN|undefined|Infinity/);
  });
});
