// Writes pages with the real programs, and opens them in the Chromium that is on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const SAMPLE = join(ROOT, "examples/data/sample.csv");
export const PHONE = { viewport: { width: 360, height: 740 } };

const scratch = mkdtempSync(join(tmpdir(), "topicmood-report-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * Runs a program that the workspace's tests build. Building it alone would compile every dependency
 * again, with other features.
 * @param {string} program
 * @param {string[]} words
 */
function run(program, ...words) {
  /** @type {import("node:child_process").ExecFileSyncOptions} */
  const options = { cwd: ROOT, stdio: ["ignore", "ignore", "inherit"] };
  execFileSync("cargo", ["test", "--workspace", "--no-run", "--quiet"], options);
  execFileSync(join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug", program), words, options);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function scratchFile(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/**
 * Runs `topicmood analyze`.
 * @param {string[]} words
 */
export function analyze(...words) {
  const out = mkdtempSync(join(scratch, "out-"));
  run("topicmood", "analyze", ...words, "--quiet", "--out", out);
  const json = join(out, "summary.json");
  const summary = JSON.parse(readFileSync(json, "utf8"));
  return { html: join(out, "report.html"), model: join(out, "topics.tmood"), json, summary };
}

/**
 * Runs the example that writes a `Page`.
 * @param {string} summary
 */
export function figures(summary) {
  const html = join(mkdtempSync(join(scratch, "out-")), "figures.html");
  run("examples/figures", html, summary);
  return html;
}

export function launch() {
  const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  assert.ok(executablePath, "put chromium on the PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath });
}

/**
 * Uses a page, and fails if it logs anything, throws, opens a dialog or asks for another file.
 * @param {Browser} browser
 * @param {string} html
 * @param {BrowserContextOptions} options
 * @param {(page: Page) => Promise<unknown>} use
 */
export async function visit(browser, html, options, use) {
  const page = await browser.newPage({ offline: true, ...options });
  const address = pathToFileURL(html).href;
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`error: ${error.stack}`));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => {
    // Plotly paints a heat map as an image in a data address.
    if (request.url() !== address && !request.url().startsWith("data:")) faults.push(`request: ${request.url()}`);
  });
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/**
 * Opens all that can be opened, and has every chart drawn, as for printing.
 * @param {Page} page
 */
export async function drawEverything(page) {
  await page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    dispatchEvent(new Event("beforeprint"));
  });
  assert.equal(await page.locator(".chart:not(:has(svg))").count(), 0);
}

/** @param {Page} page */
export async function assertNoSidewaysScroll(page) {
  const spare = await page.evaluate(() => document.documentElement.clientWidth - document.documentElement.scrollWidth);
  assert.equal(spare, 0);
}

/**
 * Presses the button that prints the summary, and checks the result on both usual papers.
 * @param {Page} page
 */
export async function assertSummaryFitsOnePage(page) {
  // The dialog would end the printing before the PDF is made.
  await page.evaluate(() => Object.assign(window, { print() {} }) && undefined);
  for (const format of ["A4", "Letter"]) {
    await page.getByRole("button", { name: "Print the summary" }).click();
    const pdf = (await page.pdf({ format })).toString("latin1");
    assert.equal(pdf.match(/\/Type \/Page\b/g)?.length, 1, format);
  }
}
