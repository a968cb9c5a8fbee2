// The page that `jumpscope pick` writes, and the commands that come out of it.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { test } from "node:test";
import {
  copied,
  HOSTILE_NAME,
  PHONE,
  PROGRAM,
  reencode,
  run,
  sample,
  scratch,
  withPage,
} from "./workshop.js";

/** @import { Page } from "playwright-core" */

const ARTICLE = sample("article");
const [LEFT, TOP, WIDTH, HEIGHT] = ARTICLE.truth.sprite.split(",").map(Number);

/**
 * Where the middle of a game pixel is on screen.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 */
function screenPlace(page, x, y) {
  return page.locator("#picture").evaluate(
    (/** @type {HTMLImageElement} */ image, pixel) => {
      const { left, top, width } = image.getBoundingClientRect();
      const zoom = width / image.naturalWidth;
      return /** @type {[number, number]} */ ([
        left + (pixel.x + 0.5) * zoom,
        top + (pixel.y + 0.5) * zoom,
      ]);
    },
    { x, y },
  );
}

/**
 * Drags from the bottom right pixel of a box to the top left one.
 * @param {Page} page
 * @param {number[]} box
 */
async function drag(page, [x, y, width, height]) {
  await page.mouse.move(...(await screenPlace(page, x + width - 1, y + height - 1)));
  await page.mouse.down();
  await page.mouse.move(...(await screenPlace(page, x, y)), { steps: 2 });
  await page.mouse.up();
}

/** @param {string} command as it would be pasted */
function measureWith(command) {
  return JSON.parse(run("sh", ["-c", `${command} --json --frames none -o picked`]));
}

test("a dragged box gives a command that measures the jump, whatever the file is called", async () => {
  copyFileSync(ARTICLE.clip, scratch(HOSTILE_NAME));
  run(PROGRAM, ["pick", HOSTILE_NAME, "-o", "pick.html"]);
  await withPage("pick.html", async (page) => {
    assert.equal(await page.textContent("h1"), HOSTILE_NAME);
    assert.equal(await page.locator("img").count(), 1);
    await drag(page, [LEFT, TOP, WIDTH, HEIGHT]);
    const command = await copied(page, "#copy-command");
    assert.ok(command.endsWith(` --sprite ${ARTICLE.truth.sprite}`), command);
    const { article } = measureWith(command);
    assert.deepEqual([article.frames_to_apex, article.height_px], [22, 64]);
  });
});

test("marks on zoomed, scaled video are in video pixels, after the video's options", async () => {
  reencode(
    ARTICLE.clip,
    "trim=end_frame=90,scale=iw*3:ih*2:flags=neighbor,pad=iw+40:ih+20:30:10",
    "big.mkv",
  );
  const given = "--fps 25 --scale 3,2 --crop 30,10,768,480 --at 5";
  run(PROGRAM, ["pick", "big.mkv", ...given.split(" ")]);
  await withPage("big-pick.html", async (page) => {
    await page.mouse.move(...(await screenPlace(page, LEFT, TOP)));
    for (let turn = 0; turn < 3; turn++) await page.mouse.wheel(0, -120);
    await page.locator("#sheet.fine").waitFor();
    await drag(page, [LEFT, TOP, WIDTH, HEIGHT]);
    await page.mouse.click(...(await screenPlace(page, LEFT + 5, TOP + HEIGHT - 1)));
    await page.getByLabel("Tiles").check();
    await drag(page, [LEFT, TOP, 8, 7]);

    const command = await copied(page, "#copy-command");
    const sprite = [30 + LEFT * 3, 10 + TOP * 2, WIDTH * 3, HEIGHT * 2];
    const foot = [30 + (LEFT + 5) * 3 + 1, 10 + (TOP + HEIGHT - 1) * 2 + 1];
    assert.ok(
      command.endsWith(` big.mkv ${given} --sprite ${sprite} --foot ${foot} --tile 8`),
      command,
    );
    const { game, player } = measureWith(command);
    assert.deepEqual([game.tile_px, game.tick_rate, player.frame], [8, 25, 5]);
    assert.deepEqual(Object.values(player.box), sprite);
  });
});

test("the picker works by keyboard and by touch at phone width, for a name that is not text", async () => {
  const name = "$(printf './-a\\351\\nb.avi')";
  run("sh", [
    "-c",
    `cp "$1" "${name}" && n="${name}" && "$0" pick -o odd.html -- "\${n#./}"`,
    PROGRAM,
    ARTICLE.clip,
  ]);
  const use = async (/** @type {Page} */ page) => {
    await page.focus("#window");
    for (const key of ["Space", "Shift+ArrowRight", "ArrowDown", "Space", "ArrowLeft", "Enter"])
      await page.keyboard.press(key);
    const [x, y] = (await page.innerText("#box-text")).split(/[ ,]/).slice(1).map(Number);
    assert.ok(
      (await page.innerText("#command")).endsWith(`${x},${y},9,2 --foot ${x + 7},${y + 1}`),
    );

    await page.tap("#clear-box");
    await page.evaluate(() => scrollTo(0, 0));
    await page.touchscreen.tap(...(await screenPlace(page, LEFT + WIDTH / 2, TOP + HEIGHT / 2)));
    const command = await page.innerText("#command");
    assert.doesNotMatch(command, /--sprite/);
    assert.equal(measureWith(command).article.height_px, 64);
  };
  await withPage("odd.html", use, PHONE);
});
