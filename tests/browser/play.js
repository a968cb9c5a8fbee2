// The Play card of report.html, on the report of samples/meadow.avi.

import assert from "node:assert/strict";

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

/**
 * Holds the space bar for a time on the page's own clock, and gives the heights reached in tiles.
 * @param {Page} page
 * @param {number} holdMs
 */
async function jump(page, holdMs) {
  await page.keyboard.down("Space");
  await page.clock.runFor(holdMs);
  await page.keyboard.up("Space");
  await page.clock.runFor(1200 - holdMs);
  const outcomes = await page.locator(".outcome p").allInnerTexts();
  return outcomes.map((text) => parseFloat(text.split(": ")[1]));
}

/**
 * @param {TestContext} t
 * @param {Page} page
 * @param {import("#page/report/data.js").Report} report
 */
export async function checkPlay(t, page, { article, models }) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60000);
  await page.locator("#stage").evaluate((stage) => stage.scrollIntoView());
  await t.test("the space bar jumps by the rule, and a tap jumps lower", async () => {
    const [player, ghost] = await jump(page, 600);
    assert.ok(Math.abs(player - models[0].height_tiles) < 0.01, `${player}`);
    assert.ok(Math.abs(ghost - (article?.height_tiles ?? 0)) < 0.01, `${ghost}`);
    const [tapped] = await jump(page, 50);
    assert.ok(tapped > 0.5 && tapped < player / 2, `${tapped}`);
  });

  await t.test("the sliders change the ghost alone", async () => {
    for (const [slider, value] of [
      ["#height", "4"],
      ["#time", "0.44"],
      ["#min-height", "1"],
    ])
      await page.fill(slider, value);
    assert.ok(await page.isHidden("#player-outcome"));
    await page.press("#copy-design", "Space");
    await page.locator("#copy-design", { hasText: "Copied" }).waitFor();
    await page.focus("#stage");
    await page.locator("#stage").evaluate((stage) => stage.scrollIntoView());
    assert.deepEqual(await page.locator("#ghost-rows b").allInnerTexts(), [
      "41.32",
      "18.18",
      "9.09",
      "0.22",
    ]);
    const [player, ghost] = await jump(page, 600);
    assert.ok(Math.abs(player - models[0].height_tiles) < 0.01, `${player}`);
    assert.equal(ghost, 4);
  });

  await t.test(
    "an arrow key and a button steer, and a running jump goes as far as the game's",
    async () => {
      const along = async () =>
        parseFloat((await page.innerText("#player-outcome")).split(", ")[1]);
      const ticks = 38;
      await page.keyboard.down("ArrowRight");
      await jump(page, 600);
      await page.keyboard.up("ArrowRight");
      assert.ok(Math.abs((await along()) - (ticks * 1.75) / 16) < 0.15, `${await along()}`);
      await page.dispatchEvent("#left", "pointerdown", { button: 0, pointerId: 5 });
      await jump(page, 50);
      await page.dispatchEvent("#left", "pointerup", { pointerId: 5 });
      assert.ok((await along()) > 1 && (await along()) < 3, `${await along()}`);
    },
  );

  await t.test("the space bar on Reset resets, and does not jump", async () => {
    await page.press("#reset-ghost", "Space");
    await page.clock.runFor(1200);
    assert.notEqual(await page.inputValue("#height"), "4");
    assert.ok(await page.isHidden("#player-outcome"));
  });

  await t.test("the ghost lands on a step, as the player does", async () => {
    await page.focus("#stage");
    const airSeconds = async () => {
      await jump(page, 600);
      const outcomes = await page.locator(".outcome p").allInnerTexts();
      return outcomes.map((text) => parseFloat(text.split(", ")[2]));
    };
    const level = await airSeconds();
    await page.keyboard.down("ArrowRight");
    let now = level;
    for (let tries = 0; tries < 10 && now[0] >= level[0]; tries++) now = await airSeconds();
    await page.keyboard.up("ArrowRight");
    assert.ok(now[0] < level[0] && now[1] < level[1], `${now} against ${level}`);
  });
}
