// report.html, as `jumpscope measure` writes it for the project's samples.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { checkPlay } from "./play.js";
import { checkStepper, clickFromFoot, readout } from "./stepper.js";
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
      /gravity 32\.\d+ m\/s² \(3\.\d+ g\).*own jump follows these/,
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
