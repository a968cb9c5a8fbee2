// The page that `jumpscope pick` writes, and the commands that come out of it.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { test } from "node:test";
import {
  copied,
  drag,
  HOSTILE_NAME,
  PHONE,
  PROGRAM,
  reencode,
  run,
  sample,
  scratch,
  screenPlace,
  touch,
  withPage,
} from "./workshop.js";

/** @import { Page } from "playwright-core" */

const ARTICLE = sample("article");
const [LEFT, TOP, WIDTH, HEIGHT] = ARTICLE.truth.sprite.split(",").map(Number);

/** @param {string} command as it would be pasted */
function measureWith(command) {
  return JSON.parse(run("sh", ["-c", `${command} --json --frames none -o picked`]));
}

test("a dragged box gives a command that measures the jump, whatever the file is called", async () => {
  copyFileSync(ARTICLE.clip, scratch(HOSTILE_NAME));
  run(PROGRAM, ["pick", HOSTILE_NAME, "--at", "0", "-o", "pick.html"]);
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
    await page.mouse.move(...(await screenPlace(page, LEFT, TOP + HEIGHT)));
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
    `cp "$1" "${name}" && n="${name}" && "$0" pick --at 0 -o odd.html -- "\${n#./}"`,
    PROGRAM,
    ARTICLE.clip,
  ]);
  const use = async (/** @type {Page} */ page) => {
    await page.focus("#window");
    for (const key of [
      "Space",
      "Shift+ArrowRight",
      "ArrowDown",
      "ArrowDown",
      "Space",
      "ArrowLeft",
      "Enter",
    ])
      await page.keyboard.press(key);
    const [x, y] = (await page.innerText("#box-text")).split(/[ ,]/).slice(1).map(Number);
    assert.ok(
      (await page.innerText("#command")).endsWith(`${x},${y},9,3 --foot ${x + 7},${y + 2}`),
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

test("the picker passes over a black opening that is longer than its reel", async () => {
  reencode(ARTICLE.clip, "trim=end_frame=3,crop=64:64:60:160,tpad=start=1900", "dark.mkv");
  run(PROGRAM, ["pick", "dark.mkv"]);
  await withPage("dark-pick.html", async (page) =>
    assert.match(await page.innerText("#shot-text"), /frame 190\d/),
  );
});

test("the picker starts on its own choice, past a black opening", async (t) => {
  reencode(ARTICLE.clip, "drawbox=c=black:t=fill:enable='lt(n,8)'", "late.mkv");
  run(PROGRAM, ["pick", "late.mkv"]);
  await withPage("late-pick.html", async (page) => {
    const command = () => page.innerText("#command");
    const suggested = await command();
    const [x, y, width, height] = (await page.innerText("#box-text"))
      .split(/[ ,]/)
      .slice(1)
      .map(Number);
    /** @type {(from: number[], to: number[]) => Promise<void>} */
    const pull = async ([fromX, fromY], [toX, toY]) => {
      await page.mouse.move(...(await screenPlace(page, fromX, fromY)));
      await page.mouse.down();
      await page.mouse.move(...(await screenPlace(page, toX, toY)), { steps: 2 });
    };
    const expectAndUndo = async (/** @type {RegExp | string} */ pattern) => {
      await page.mouse.up();
      assert.match(await command(), RegExp(pattern));
      await page.keyboard.press("Control+z");
      assert.equal(await command(), suggested);
    };

    await t.test("its command measures the jump", () => {
      assert.match(suggested, /--at \d+ --sprite/);
      assert.equal(measureWith(suggested).article.height_px, 64);
    });
    await t.test("the box can be moved and resized, and each undone", async () => {
      await pull([x + 8, y + 8], [x + 13, y + 5]);
      await expectAndUndo(`--sprite ${x + 5},${y - 3},${width},${height}$`);
      await pull([x, y + 8], [x - 4, y + 2]);
      await expectAndUndo(`--sprite ${x - 4},${y},${width + 4},${height}$`);
    });
    await t.test("a drag from just outside the box, across it, draws a new one", async () => {
      await pull([x - 1, y - 1], [x + width, y + height]);
      await expectAndUndo(`--sprite ${x - 1},${y - 1},${width + 2},${height + 2}$`);
    });
    await t.test("a typed tile size is undone as a whole", async () => {
      await page.locator("#tile-size").pressSequentially("16");
      await page.focus("#window");
      await expectAndUndo(/--tile 16$/);
    });
    await t.test("Escape, a stray Space and a sliver leave the box alone", async () => {
      await pull([10, 10], [40, 40]);
      await page.keyboard.press("Escape");
      await page.mouse.up();
      for (const key of ["Space", "Space"]) await page.keyboard.press(key);
      await pull([10, 10], [40, 10]);
      await page.mouse.up();
      assert.equal(await command(), suggested);
    });
    await t.test("a foot outside the box gets no tick", async () => {
      await pull([10, 10], [10, 10]);
      await page.mouse.up();
      assert.equal(await page.getAttribute("#foot-step", "class"), "step problem");
      await expectAndUndo(/--sprite [\d,]+$/);
    });
    await t.test("a box in another frame is for that frame", async () => {
      await page.fill("#reel", "0");
      assert.ok(await page.isHidden("#box"));
      await page.click("#later");
      await page.mouse.click(...(await screenPlace(page, 10, 10)));
      assert.equal(await command(), suggested);
      const frame = /frame (\d+)/.exec(await page.innerText("#shot-text"))?.[1];
      await pull([10, 10], [40, 40]);
      await expectAndUndo(`--at ${frame} --sprite 10,10,31,31$`);
      assert.ok(await page.isVisible("#box"), "Undo goes back to the old box's frame");
    });
    await t.test("only a drag gives a tile size, and corner to corner is the tile", async () => {
      await page.getByLabel("Tiles").check();
      assert.ok(await page.isVisible("#tile-grid"));
      assert.equal(await command(), suggested);
      await pull([16, 16], [32, 32]);
      await expectAndUndo(/--tile 16$/);
    });
  });

  await t.test("a pinch zooms and a swipe scrolls, and the box stays", () =>
    withPage(
      "late-pick.html",
      async (page) => {
        const state = async () => [
          await page.innerText("#command"),
          (await page.locator("#sheet").boundingBox())?.width,
        ];
        for (const part of ["#clear-box", "#box-hint"]) {
          const hit = await page.$eval(part, (element) => {
            const { left, width, bottom } = element.getBoundingClientRect();
            return document.elementFromPoint(left + width / 2, bottom - 2) === element;
          });
          assert.ok(hit, `${part} is on the first screen`);
        }
        const [command, width] = await state();
        const [x, y] = await screenPlace(page, 160, 80);
        await touch(
          page,
          [
            [x - 20, y],
            [x + 20, y],
          ],
          [
            [x - 70, y],
            [x + 70, y],
          ],
        );
        await touch(page, [[x, y]], [[x - 30, y - 60]]);
        const [commandAfter, widthAfter] = await state();
        assert.equal(commandAfter, command);
        assert.ok(Number(widthAfter) > 2 * Number(width));
      },
      PHONE,
    ),
  );
});
