// The report on the bundled sample.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import * as support from "./support.js";

const { html, summary } = support.analyze(support.SAMPLE);
const browser = await support.launch();
after(() => browser.close());
const visit = support.visit.bind(null, browser, html);

test("the first sheet names the largest topic and prints on one page", () =>
  visit({}, async (page) => {
    assert.equal(await page.locator(".answer a").first().textContent(), summary.topics[0].name);
    await support.assertSummaryFitsOnePage(page);
  }));

test("without a script, the topics still open to their posts and numbers", () =>
  visit({ javaScriptEnabled: false }, async (page) => {
    await page.locator("#topic-1 > summary").click();
    assert.equal(await page.locator("#topic-1 blockquote").first().innerText(), summary.topics[0].examples[0].text);
    await page.locator("#topic-1 .numbers summary").last().click();
    assert.match(await page.locator("#topic-1 table").last().innerText(), /%\), \d+ of \d+/);
  }));

test("a chart is drawn only when it is reached", () =>
  visit({}, async (page) => {
    const volume = page.locator("#time .chart").first();
    assert.equal(await page.locator("#time .chart svg, .topic .chart svg").count(), 0);
    await volume.scrollIntoViewIfNeeded();
    await volume.locator(".bars").first().waitFor();
    assert.equal(await volume.locator(".bars").first().locator(".point").count(), summary.timeline.periods.length);
  }));

test("a topic opens by a link, the mouse and the keyboard", () =>
  visit({}, async (page) => {
    await page.locator(".answer a").first().click();
    await page.locator("#topic-1 .cloud text").getByText(summary.topics[0].words[0], { exact: true }).waitFor();
    await page.locator("#topic-2 > summary").click();
    await page.locator("#topic-2 blockquote mark").first().waitFor();
    await page.locator("#topic-3 > summary").press("Enter");
    await page.locator("#topic-3").getByText(`Row ${summary.topics[2].most_negative[0].row} ·`).waitFor();
  }));

test("the page may not ask for anything", () =>
  visit({}, async (page) => {
    const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
    assert.match(policy ?? "", /^default-src 'none';/);
    assert.doesNotMatch(policy ?? "", /\*|https?:|file:|'self'/);
  }));

test("every chart draws on a phone, with no sideways scroll", () =>
  visit(support.PHONE, async (page) => {
    await support.drawEverything(page);
    await support.assertNoSidewaysScroll(page);
  }));
