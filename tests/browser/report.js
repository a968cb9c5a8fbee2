// report.html, as `jumpscope measure` writes it for the project's samples.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  copied,
  HOSTILE_NAME,
  PHONE,
  PROGRAM,
  readJson,
  reencode,
  run,
  sample,
  scratch,
  touch,
  trackedFeet,
  withPage,
} from "./workshop.js";

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const ARTICLE = sample("article");
const MEADOW = sample("meadow");
const NOTHING_TO_MEASURE = 3;

/**
 * @param {string} clip
 * @param {string} options
 * @param {number} [status]
 */
function measure(clip, options, status = 0) {
  run(PROGRAM, ["measure", clip, "-q", "-o", "out", ...options.split(" ")], status);
  return readJson(scratch("out/report.json"));
}

/**
 * Changes the data in out/report.html, for what no sample shows.
 * @param {(data: import("#page/report/data.js").Data) => void} change
 */
function alterPage(change) {
  const file = scratch("out/report.html");
  const altered = readFileSync(file, "utf8").replace(/(?<=id="data">).*?(?=<\/script>)/, (json) => {
    const data = JSON.parse(json);
    change(data);
    return JSON.stringify(data);
  });
  writeFileSync(file, altered);
}

/**
 * @param {Page} page
 * @param {string} name
 */
function readout(page, name) {
  return page.locator(`#readout dt:text-is("${name}") + dd`).innerText();
}

/**
 * Clicks the close-up some game pixels away from the foot's mark, which it finds by its colour.
 * @param {Page} page
 * @param {number} right
 * @param {number} down
 */
async function clickFromFoot(page, right, down) {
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
 */
async function checkStepper(t, page) {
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

/**
 * @param {TestContext} t
 * @param {Page} page
 * @param {import("#page/report/data.js").Report} report
 */
async function checkPlay(t, page, { article, models }) {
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

test("the report of a clean clip", async (t) => {
  copyFileSync(MEADOW.clip, scratch(HOSTILE_NAME));
  const report = measure(HOSTILE_NAME, `--sprite ${MEADOW.truth.sprite} --tile 16`);
  await withPage("out/report.html", async (page) => {
    await t.test("the answer comes first, and a file name full of markup stays text", async () => {
      assert.equal(await page.textContent("h1"), HOSTILE_NAME);
      assert.equal(await page.locator("img[onerror]").count(), 0);
      assert.match(await page.locator("h2").first().innerText(), /^3.56 tiles in 0.317 s$/);
      assert.match(
        await page.innerText("#difference"),
        /falls under (1.9|2|2.1) times the gravity/,
      );
      assert.ok(await page.isVisible("#strobe img"));
      assert.ok(await page.isHidden("#warnings"));
      assert.ok(await page.isHidden("#left-out"));
    });
    await t.test("the copied code is what export writes", async () => {
      await page.getByLabel("Godot 4").check();
      const code = run(PROGRAM, ["export", "out/report.json", "--engine", "godot4"]);
      assert.equal(
        await copied(page, "#copy-code"),
        code.replace(/\n# jumpscope checksum .*\n$/, ""),
      );
    });
    await t.test("a typed tile size is in the copied code", async () => {
      for (const [title, engine, tile] of [
        ["Unity", "unity", "0.75"],
        ["Godot 4", "godot4", "48"],
      ]) {
        await page.getByLabel(title).check();
        await page.fill("#export-tile", tile);
        const code = run(PROGRAM, ["export", "out", "--engine", engine, "--tile", tile]);
        await page.click("#copy-code");
        const taken = await page.evaluate(() => navigator.clipboard.readText());
        assert.equal(taken, code.replace(/\n\S+ jumpscope checksum .*\n$/, ""));
      }
    });
    await t.test("the export command takes a tile size and a rate", async () => {
      await page.fill("#export-tile", "32");
      await page.fill("#export-rate", "120");
      assert.ok(await page.isHidden("#copy-code"));
      const command = (await copied(page, "#copy-export")).replace("jumpscope", '"$0"');
      assert.match(
        run("sh", ["-c", command, PROGRAM]),
        /For 120 physics steps[^]*CharacterBody2D[^]*tile_size: float = 32.0/,
      );
    });
    await t.test("the unit switch moves both cards, and each jump names its rule", async () => {
      await page.getByLabel("px/s").check();
      assert.match(await page.innerText("#article-rows"), /1136.84 px\/s²/);
      assert.match(await page.innerText("#models"), /px\/s²/);
      assert.match(await page.innerText("#jump-rows"), /short\s+Running jump/);
      assert.match(await page.innerText("#kinds"), /let go early/);
    });
    await checkStepper(t, page);
    await checkPlay(t, page, report);
  });
});

test("a click on the foot in scaled video gives a --fix that measure obeys", async () => {
  reencode(ARTICLE.clip, "trim=end_frame=90,scale=iw*3:ih*3:flags=neighbor", "triple.mkv");
  const sprite = ARTICLE.truth.sprite.split(",").map((/** @type {string} */ px) => Number(px) * 3);
  const options = `--scale 3 --sprite ${sprite}`;
  measure("triple.mkv", options);
  const frame = ARTICLE.truth.jumps[0].takeoff_frame;
  const [x, y] = trackedFeet("out")[frame];
  await withPage("out/report.html", async (page) => {
    await clickFromFoot(page, 2, -1);
    const copyButton = await page.locator("#copy-fixes").boundingBox();
    assert.ok(copyButton && copyButton.y + copyButton.height < 800);
    const command = await copied(page, "#copy-fixes");
    assert.ok(command.endsWith(` --fix ${frame}=${x + 6},${y - 3}`), command);
    run("sh", ["-c", command]);
    assert.deepEqual(trackedFeet("out")[frame], [x + 6, y - 3]);

    // A second round keeps the first one's fix, until that is removed.
    await page.reload();
    await page.click("#forward");
    await page.keyboard.press("Shift+ArrowUp");
    const fixes = async () => (await page.innerText("#fix-command")).match(/(?<=--fix )\d+/g);
    assert.equal((await fixes())?.length, 2);
    await page.getByLabel(`Remove the fix in frame ${frame}`).click();
    assert.equal((await fixes())?.length, 1);
  });
});

test("warnings and doubtful frames stand out, in the dark at phone width", async () => {
  const when = "enable='between(n,100,145)'";
  const cover = `drawbox=w=128:c=black:t=fill:${when},noise=alls=30:allf=t:${when}`;
  reencode(ARTICLE.clip, cover, "covered.mkv");
  const { warnings } = measure("covered.mkv", `--sprite ${ARTICLE.truth.sprite}`);
  assert.ok(warnings.length > 0);
  const use = async (/** @type {Page} */ page) => {
    const shown = await page.innerText("#warnings");
    for (const { message } of warnings)
      assert.ok(shown.includes(message.replaceAll("`", "")), message);
    await page.getByText("Show frame 100").first().tap();
    assert.equal(await readout(page, "Frame"), "100");
    assert.ok(await page.isVisible(".closeup.doubtful"));
    assert.ok((await page.locator("#frame-marks .doubtful").count()) > 0);

    // The frame is lost, so it has a wide view, which takes one tap to zoom and one to fix.
    await page.tap("#closeup");
    await page.tap("#zoom-out");
    await page.tap("#closeup");
    assert.ok(await page.isHidden("#fixes"));
    await page.tap("#closeup");
    assert.match(await page.innerText("#fix-command"), / --fix 100=12[6-8],1(18|19|20)$/);
    await page.tap("#clear-fixes");

    // The picture and the first plot fit one screen, and a swipe over the plot only scrolls.
    const [picture, plot] = await Promise.all(
      ["#closeup", "#plots svg >> nth=0"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(picture && plot && plot.y + plot.height - picture.y < 680);
    await page.locator("#plots").scrollIntoViewIfNeeded();
    const y = ((await page.locator("#plots").boundingBox())?.y ?? 0) + 200;
    await touch(page, [[300, y]], [[304, y - 100]]);
    assert.equal(await readout(page, "Frame"), "100");

    // The frames that the warning names run on from one passage into the next.
    await page.focus("#forward");
    for (let frame = 100; frame < 125; frame++) await page.keyboard.press("ArrowRight");
    assert.equal(await readout(page, "Frame"), "125");

    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.ok(
      background.match(/\d+/g)?.every((level) => Number(level) < 50),
      background,
    );
  };
  await withPage("out/report.html", use, { ...PHONE, colorScheme: "dark" });
});

test("without a jump, the page says so and shows what was tracked", async () => {
  rmSync(scratch("out"), { recursive: true, force: true }); // or the earlier results would stay
  measure(ARTICLE.clip, `--sprite ${ARTICLE.truth.sprite} --to 25`, NOTHING_TO_MEASURE);
  await withPage("out/report.html", async (page) => {
    assert.match(await page.innerText("#headline"), /^No /);
    assert.ok(await page.isHidden("#play"));
    assert.ok(await page.isHidden("#engine"));
  });
});

test("the page speaks in the unit asked for, under the name given", async () => {
  measure(
    ARTICLE.clip,
    `--sprite ${ARTICLE.truth.sprite} --frames none --player-height 1.1 --name 跳`,
  );
  await withPage("out/report.html", async (page) => {
    assert.equal(await page.innerText("h1"), "跳");
    assert.equal(await page.innerText("#headline"), "3.2 m in 0.44 s");
    assert.match(
      await page.innerText("#advice"),
      /gravity 32\.\d+ m\/s² \(3\.\d+ g\).*game itself uses/,
    );
    assert.doesNotMatch(await page.innerText("#stepper"), /tiles/);
  });
});

test("the page of a log leads with its grade, and keeps the log's unit", async () => {
  const rows = Array.from({ length: 300 }, (_, frame) => {
    const tick = Math.max((frame % 60) - 10, 0);
    return `${frame},0,${Math.max(0.1 * tick - 0.00251 * tick * (tick - 1), 0).toFixed(6)}`;
  });
  writeFileSync(scratch("log.csv"), ["frame,x (m),y (m)", ...rows].join("\n"));
  run(PROGRAM, ["fit", "log.csv", "--fps", "50"]);
  const { grade, grade_reason: reason } = readJson(scratch("log.jumpscope/report.json"));
  await withPage("log.jumpscope/report.html", async (page) => {
    assert.equal(await page.textContent("#grade-level"), grade);
    assert.ok(reason.startsWith(await page.innerText("#grade-reason")));
    assert.equal(await page.isVisible("#grade-advice"), grade !== "good");
    assert.match(await page.innerText("#headline"), /^1\.04\d m in 0\.4 s$/);
    assert.match(await page.innerText("#models"), /12\.55 m\/s²/);
    assert.doesNotMatch(await page.innerText("main"), /\bpx\b|--frames/);
  });
});

test("in a tall window the stepper keeps its arrows, and a reload keeps the fixes", async () => {
  measure(MEADOW.clip, `--sprite ${MEADOW.truth.sprite}`);
  const use = async (/** @type {import("playwright-core").Page} */ page) => {
    await page.locator("#bench").evaluate((bench) => bench.scrollIntoView());
    const frame = Number(await page.inputValue("#frame"));
    await page.keyboard.press("ArrowRight");
    assert.equal(Number(await page.inputValue("#frame")), frame + 1);
    await page.click("#closeup");
    const command = await page.innerText("#fix-command");
    assert.match(command, /--fix/);
    const [bar, figures] = await Promise.all(
      ["#fixes", "#readout"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(bar && figures && bar.y >= figures.y + figures.height, "the fixes cover the readout");
    await page.reload();
    assert.equal(await page.innerText("#fix-command"), command);
  };
  await withPage("out/report.html", use, { viewport: { width: 1100, height: 1400 } });
});

test("a sprite that hides, is white, and has a warning about several frames", async (t) => {
  t.after(() => rmSync(scratch("out"), { recursive: true })); // measure keeps an altered page
  const [first, second] = ARTICLE.truth.jumps;
  const hidden = first.takeoff_frame + 8;
  reencode(ARTICLE.clip, `drawbox=60:100:60:90:black:fill:enable='eq(n,${hidden})'`, "blink.mkv");
  measure("blink.mkv", `--sprite ${ARTICLE.truth.sprite}`);
  run("ffmpeg", [
    "-f",
    "lavfi",
    "-i",
    "color=white:16x16,format=rgb24",
    "-frames:v",
    "1",
    "white.png",
  ]);
  const png = `data:image/png;base64,${readFileSync(scratch("white.png"), "base64")}`;
  const message = `It happens in frames ${hidden}, ${second.apex_frame}-${second.landing_frame} and 7 more stretches.`;
  alterPage((data) => {
    data.poses = { standing: { png, mirrored: false }, rising: null, falling: null };
    data.report.warnings = [{ code: "sprite-lost", affects: "jumps", message }];
  });
  await withPage("out/report.html", async (page) => {
    await t.test("each stretch of the warning has a button", async () => {
      assert.equal(await page.locator("#warnings button").count(), 2);
      for (const frame of [second.apex_frame, hidden]) {
        await page.getByText(`Show frame ${frame}`).click();
        assert.equal(await readout(page, "Frame"), `${frame}`);
      }
    });
    await t.test(
      "the close-up reaches far from a foot that was guessed, and zooms out",
      async () => {
        const side = (await page.locator("#closeup").boundingBox())?.width ?? 0;
        const position = { x: side / 2, y: side / 10 };
        await page.click("#closeup", { position });
        await page.click("#zoom-out");
        for (let click = 0; click < 2; click++) await page.click("#closeup", { position });
        const spriteHeight = Number(ARTICLE.truth.sprite.split(",")[3]);
        const y = Number((await page.innerText("#fix-command")).split(",").at(-1));
        assert.ok(trackedFeet("out")[hidden][1] - y > 2 * spriteHeight, `${y}`);
      },
    );
    await t.test("the white sprite has a dark edge in Play", async () => {
      const beside = await page.waitForFunction(() => {
        const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("stage"));
        const { width, height } = canvas;
        const rgba = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
        const corner = rgba.findIndex((_, i) => i % 4 === 0 && rgba[i] + rgba[i + 3] === 2 * 255);
        const above = corner + 4 * (8 - 2 * width);
        return corner > 0 && [rgba[above], rgba[above + 3]];
      });
      const [red, alpha] = /** @type {number[]} */ (await beside.jsonValue());
      assert.ok(red < 100 && alpha > 20, `${red}, ${alpha}`);
    });
  });
});

test("the table gives a fall's drop", async () => {
  const { clip, truth } = sample("cavern");
  const { jumps } = measure(clip, `--sprite ${truth.sprite} --frames none`);
  const fall = jumps.find((/** @type {{ kind: string }} */ { kind }) => kind === "fall");
  await withPage("out/report.html", async (page) => {
    const row = await page.innerText('#jump-rows tr:has-text("fall")');
    assert.ok(row.includes(`↓${fall.drop_px}`), row);
  });
});

test("with --frames none, the page has no picture but still plots and plays", async () => {
  measure(ARTICLE.clip, `--sprite ${ARTICLE.truth.sprite} --frames none`);
  assert.doesNotMatch(readFileSync(scratch("out/report.html"), "utf8"), /data:image/);
  await withPage("out/report.html", async (page) => {
    assert.match(await page.innerText("#left-out"), /--frames none/);
    assert.equal(await page.locator("#plots path.rule, #plots path.article").count(), 4);
    await page.click("#jump");
    assert.match(await page.locator("#ghost-outcome:visible").innerText(), /^Ghost: 4.00 tiles/);
  });
});
