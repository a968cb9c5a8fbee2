// The frame stepper of report.html, on the report of samples/meadow.avi.

import assert from "node:assert/strict";
import { sample, trackedFeet } from "./workshop.js";

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const MEADOW = sample("meadow");

/**
 * @param {Page} page
 * @param {string} name
 */
export function readout(page, name) {
  return page.locator(`#readout dt:text-is("${name}") + dd`).innerText();
}

/**
 * Clicks the close-up some game pixels away from the foot's mark, which it finds by its colour.
 * @param {Page} page
 * @param {number} right
 * @param {number} down
 */
export async function clickFromFoot(page, right, down) {
  const found = await page.waitForFunction(() => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("closeup"));
    const { width, height } = canvas;
    const rgba = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
    const marked = [];
    for (let i = 0; i < rgba.length; i += 4)
      if (rgba[i] === 0xff && rgba[i + 1] === 0xe8 && rgba[i + 2] === 0) marked.push(i / 4);
    if (marked.length === 0) return null;
    const [first, last] = [marked[0], marked[marked.length - 1]];
    const [top, bottom] = [first, last].map((at) => Math.floor(at / width));
    // The mark's frame runs two screen pixels outside the game pixel.
    return {
      x: ((first % width) + (last % width)) / 2,
      y: (top + bottom) / 2,
      side: bottom - top - 2,
    };
  });
  const { x, y, side } = /** @type {{x: number, y: number, side: number}} */ (
    await found.jsonValue()
  );
  await page.click("#closeup", { position: { x: x + right * side, y: y + down * side } });
}

/**
 * @param {TestContext} t
 * @param {Page} page
 */
export async function checkStepper(t, page) {
  const [, short] = MEADOW.truth.jumps;
  await t.test("the arrow keys step, and the plots and the picture follow", async () => {
    await page.getByLabel("Step through jump 2").click();
    assert.equal(await readout(page, "Frame"), `${short.takeoff_frame}`);
    const looks = () =>
      page.evaluate(() => [
        document.querySelector("canvas")?.toDataURL(),
        ...[...document.querySelectorAll(".cursor")].map((line) => line.getAttribute("transform")),
      ]);
    const before = await looks();
    for (let frame = short.takeoff_frame; frame <= short.apex_frame; frame++)
      await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await readout(page, "Frame"), `${short.apex_frame}`);
    assert.equal(await readout(page, "Height"), `${short.height_px} px`);
    assert.equal(await page.innerText("#frame-status"), "Apex");
    assert.deepEqual(
      (await looks()).map((look, i) => look !== before[i]),
      [true, true, true, true],
    );
  });

  await t.test("Shift and an arrow move the foot", async () => {
    const [x, y] = trackedFeet("out")[short.apex_frame];
    await page.keyboard.press("Shift+ArrowUp");
    assert.ok(
      (await page.innerText("#fix-command")).endsWith(` --fix ${short.apex_frame}=${x},${y - 1}`),
    );
    await page.click("#clear-fixes");
    assert.ok(await page.isHidden("#fixes"));
  });

  await t.test("but not in the menu, or in a selection of text", async () => {
    await page.press("#passage", "Shift+ArrowLeft");
    await page.focus("#frame");
    await page.evaluate(() =>
      getSelection()?.selectAllChildren(document.getElementById("readout") ?? document),
    );
    await page.keyboard.press("Shift+ArrowLeft");
    assert.ok(await page.isHidden("#fixes"));
    await page.evaluate(() => getSelection()?.removeAllRanges());
  });

  await t.test("a button keeps the focus at the end of the jumps", async () => {
    await page.focus("#earlier");
    for (let press = 0; press < 3; press++) await page.keyboard.press("Enter");
    assert.equal(await page.locator("#earlier[aria-disabled=true]:focus").count(), 1);
  });
}
