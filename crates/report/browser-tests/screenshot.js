// Remakes the README's picture from the bundled sample: npm run screenshot

import { join } from "node:path";

import { ROOT, SAMPLE, analyze, launch, visit } from "./support.js";

const { html } = analyze(SAMPLE);
const browser = await launch();
await visit(browser, html, { viewport: { width: 1160, height: 1200 } }, async (page) => {
  const sheet = await page.locator("#brief").boundingBox();
  const clip = { x: 0, y: 0, width: 1160, height: (sheet?.y ?? 0) + (sheet?.height ?? 0) + 18 };
  await page.screenshot({ path: join(ROOT, "docs/images/report.png"), clip });
});
await browser.close();
