// The page that `jumpscope compare` writes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { HOSTILE_NAME, PHONE, PROGRAM, run, scratch, withPage } from "./workshop.js";

/** @import { Page } from "playwright-core" */

test("the page of a comparison gives the verdict, the arcs and the table on a phone", async () => {
  const game = (/** @type {number} */ launch, /** @type {string} */ name) => {
    const gravity = { value: 0.25 };
    const models = [{ launch: { value: launch }, gravity_rise: gravity, gravity_fall: gravity }];
    const report = { format: 1, name, game: { tick_rate: 60, tile_px: 16 }, models };
    writeFileSync(scratch(`${launch}.json`), JSON.stringify(report));
    return `${launch}.json`;
  };
  run(PROGRAM, ["compare", game(5, "original"), game(5.5, HOSTILE_NAME), "-o", "both.html"]);
  const use = async (/** @type {Page} */ page) => {
    assert.ok((await page.innerText("h2")).startsWith(`Different: ${HOSTILE_NAME}`));
    assert.equal(await page.locator("img, script").count(), 0);
    assert.match(await page.innerText("table"), /Launch \(tiles\/s\)\s+18.75\s+20.6\d\s+\+10.0%/);
    const arc = await page.locator('svg:visible text:text("original")').boundingBox();
    assert.ok(arc && arc.x + arc.width <= PHONE.viewport.width && arc.height >= 9, "names an arc");
    await page.setViewportSize({ width: PHONE.viewport.width, height: 300 });
    await page.locator("section.scroller").evaluate((card) => {
      card.scrollIntoView();
      card.scrollTo(card.scrollWidth, card.scrollHeight);
    });
    const boxOf = (/** @type {string} */ words) =>
      page.locator("table").getByText(words).boundingBox();
    assert.ok(Number((await boxOf("Difference"))?.y) >= 0, "the names stay in view");
    for (const words of ["Grade", "own rule"])
      assert.ok(Number((await boxOf(words))?.x) >= 0, "the labels of the rows stay in view");
  };
  await withPage("both.html", use, PHONE);
});
