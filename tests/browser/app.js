// `jumpscope app`: the whole job in a browser, and the guards of its server.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import {
  copied,
  drag,
  PHONE,
  PROGRAM,
  readJson,
  run,
  sample,
  scratch,
  screenPlace,
  startApp,
  trackedFeet,
  withAddress,
} from "./workshop.js";

/** @import { Page } from "playwright-core" */

const ARTICLE = sample("article");
const CAVERN = sample("cavern");
const TWIN = [233, 148]; // in the cavern's first frame
const NAME = "<b onclick=alert(1)>it's $(false) 跳.avi";
const FOLDER = "app/_b onclick=alert(1)_it's $(false) 跳.jumpscope";

/**
 * @param {Page} page
 * @param {string} name
 * @param {Buffer} bytes
 */
function drop(page, name, bytes) {
  return page.evaluate(
    ([fileName, base64]) => {
      const dataTransfer = new DataTransfer();
      const content = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      dataTransfer.items.add(new File([content], fileName));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, bytes.toString("base64")],
  );
}

/**
 * @param {Page} page
 * @param {number} frame
 */
function shows(page, frame) {
  return page.waitForFunction(
    (text) => document.getElementById("frame-text")?.textContent === text,
    `frame ${frame}`,
  );
}

/**
 * @param {Page} page
 * @param {number} frame
 */
async function goTo(page, frame) {
  await page.fill("#frame", `${frame}`);
  await shows(page, frame);
}

/**
 * Waits until the report of such a command is saved.
 * @param {Page} page
 * @param {RegExp} command
 */
function saves(page, command) {
  const card = page.locator("aside > section", { has: page.locator("#saved:visible") });
  return card.locator("#command", { hasText: command }).waitFor();
}

test("the app takes a clip from a drop to a project, and has it all after a restart", async (t) => {
  mkdirSync(scratch("app"));
  const report = () => readJson(scratch(`${FOLDER}/report.json`));
  let command = "";
  const first = await startApp(t, "app");
  await withAddress(first.address, async (page) => {
    await t.test("a file that is no video gets a message, and leaves nothing", async () => {
      await drop(page, "notes.txt", Buffer.from("no video"));
      assert.match(await page.locator("#refusal:visible").innerText(), /notes\.txt.*video/);
      assert.deepEqual(readdirSync(scratch("app")), []);
    });
    await t.test("a dropped clip is measured, and plays", async () => {
      await drop(page, NAME, readFileSync(ARTICLE.clip));
      await saves(page, /measure/);
      assert.equal(await page.innerText("#headline"), "4 tiles in 0.44 s");
      const { gravity_tiles_s2: gravity, velocity_tiles_s: velocity } = report().recommended;
      const pair = (await page.locator("#advice b").allInnerTexts()).map(parseFloat);
      assert.ok(Math.abs(pair[0] - gravity) + Math.abs(pair[1] - velocity) < 0.01, `${pair}`);
      const takeoff = /Speed at takeoff\s+([\d.]+)/.exec(await page.innerText("#figures"))?.[1];
      assert.ok(Math.abs(Number(takeoff) - velocity) < 0.06, `${takeoff}`);
      assert.ok(await page.isVisible("#timeline .flight"));
      await page.click("#play");
      await page.locator("#frame-text", { hasText: /frame \d\d/ }).waitFor();
    });
    await t.test(
      "a drag across a tile gives its size, and can be undone after a reload",
      async () => {
        await page.getByLabel("Tile", { exact: true }).check();
        await drag(page, [16, 16, 32, 32]);
        await page.locator("#headline", { hasText: "2 tiles" }).waitFor();
        await goTo(page, 40);
        await page.reload();
        await shows(page, 40);
        await page.click("#undo");
        await page.locator("#headline", { hasText: "4 tiles" }).waitFor();
      },
    );
    await t.test("a jump marked by hand in a zoomed picture gives the rule", async () => {
      await saves(page, /^(?!.*--tile)/);
      const [feet, { jumps, models }] = [trackedFeet(FOLDER), report()];
      const [start, end] = [jumps[0].takeoff_frame - 3, jumps[0].landing_frame + 3];
      await page.check("#marks-only");
      await goTo(page, start);
      const resizes = await page.evaluateHandle(() => {
        const sizes = [];
        new ResizeObserver(([{ borderBoxSize }]) => sizes.push(borderBoxSize[0].blockSize)).observe(
          document.getElementById("window"),
          { box: "border-box" },
        );
        return sizes;
      });
      for (let frame = start; frame <= end; frame++) {
        // The jump is then higher than the window, which has to follow it.
        for (let step = 0; step < 5 && frame === start + 1; step++) await page.click("#zoom-in");
        await page.mouse.click(...(await screenPlace(page, feet[frame][0], feet[frame][1] - 9)));
        await shows(page, frame + 1);
      }
      await page.getByRole("button", { name: "End here" }).click();
      await saves(page, /--to \d+ --marks-only --marks /);
      assert.equal((await resizes.jsonValue()).length, 1, "the picture moved under the pointer");
      assert.equal(report().track.seen, end - start + 1);
      assert.ok(Math.abs(report().models[0].launch.value / models[0].launch.value - 1) < 0.03);
    });
    await t.test("its command gives the same report", async () => {
      command = await copied(page, "#copy-command");
      const again = run("sh", ["-c", `cd app && ${command} -o ../again --frames none --json`]);
      assert.deepEqual(JSON.parse(again).models, report().models);
    });
    await t.test("the project is the one that export writes", async () => {
      const [download] = await Promise.all([page.waitForEvent("download"), page.click("#godot")]);
      await download.saveAs(scratch("project.zip"));
      const code = run("unzip", ["-p", "project.zip", "main.gd"]);
      run(PROGRAM, ["export", "again", "--engine", "godot4", "--project", "tried"]);
      assert.ok(code && readFileSync(scratch("tried/main.gd"), "utf8").startsWith(code));
      assert.match(
        await (await fetch(await page.getAttribute("#report", "href"))).text(),
        /Play it/,
      );
    });
  });
  await first.stop();

  const second = await startApp(t, "app");
  const use = async (/** @type {Page} */ page) => {
    await t.test("the same clip has its marks after a restart", async () => {
      await drop(page, NAME, readFileSync(ARTICLE.clip));
      await saves(page, /--marks-only/);
      assert.equal(await page.innerText("#command"), command);
      assert.ok(await page.isVisible("#timeline .marked"));
    });
    await t.test("a tap corrects a wrong player in a second clip, which compares", async () => {
      await page.setInputFiles("#file", CAVERN.clip);
      await saves(page, /cavern/);
      const [x, y, width, height] = CAVERN.truth.sprite.split(",").map(Number);
      await shows(page, 0);
      await page.touchscreen.tap(...(await screenPlace(page, ...TWIN)));
      await saves(page, /--foot 2\d\d,/);
      assert.ok(readJson(scratch("app/cavern.jumpscope/report.json")).player.box.x > 200);
      await page.touchscreen.tap(...(await screenPlace(page, x + width / 2, y + height / 2)));
      await saves(page, /--foot \d\d,\d+ --at 0/);
      assert.equal(readJson(scratch("app/cavern.jumpscope/report.json")).article.height_px, 63);
      const comparison = await fetch(await page.getAttribute("#comparison", "href"));
      assert.match(await comparison.text(), /cavern/);
    });
    await t.test("a tap on the sprite that is followed changes nothing, and says so", async () => {
      const [x, y] = trackedFeet("app/cavern.jumpscope")[20];
      await goTo(page, 20);
      await page.touchscreen.tap(...(await screenPlace(page, x, y - 9)));
      assert.match(await page.innerText("#hint"), /followed already/);
      assert.match(await page.innerText("#command"), /--at 0/);
    });
    await t.test("a pin on the back shoe keeps the height", async () => {
      await goTo(page, 30);
      await drag(page, [45, 110, 23, 29]);
      await page.mouse.click(...(await screenPlace(page, 52, 132)));
      await saves(page, /--sprite 45,110,23,29 --foot 52,132 --at 30/);
      assert.equal(readJson(scratch("app/cavern.jumpscope/report.json")).article.height_px, 63);
    });
    await t.test("a short jump can be called full, and that taken back", async () => {
      const cavern = () => readJson(scratch("app/cavern.jumpscope/report.json"));
      const short = cavern().jumps.find(
        (/** @type {{kind: string}} */ { kind }) => kind === "short",
      );
      await goTo(page, short.takeoff_frame + 1);
      await page.click("#full");
      await saves(page, /--marks /);
      assert.equal(cavern().article.height_px, short.height_px);
      await page.click("#full[aria-pressed=true]");
      await saves(page, /^(?!.*--marks)/);
      assert.equal(cavern().article.height_px, 63);
    });
    await t.test("a jump can be left out", async () => {
      const jumps = () => readJson(scratch("app/cavern.jumpscope/report.json")).jumps;
      const before = jumps();
      await goTo(page, before[0].apex_frame);
      await page.click("#leave-out");
      await saves(page, /--marks /);
      assert.equal(jumps()[0].takeoff_frame, before[1].takeoff_frame);
    });
  };
  await withAddress(second.address, use, PHONE);
});

/**
 * The status and the text of the app's reply.
 * @param {string} address
 * @param {import("node:http").RequestOptions} [options]
 * @param {string | Buffer} [body]
 * @returns {Promise<[number | undefined, string]>}
 */
function ask(address, options = {}, body = undefined) {
  return new Promise((resolve, reject) => {
    const asking = request(address, options, async (reply) =>
      resolve([reply.statusCode, Buffer.concat(await reply.toArray()).toString()]),
    );
    asking.on("error", reject).end(body);
  });
}

test("the app leaves the results of another video of that name alone", async (t) => {
  mkdirSync(scratch("namesake/other"), { recursive: true });
  copyFileSync(ARTICLE.clip, scratch("namesake/clip.avi"));
  copyFileSync(CAVERN.clip, scratch("namesake/other/clip.avi"));
  const folder = scratch("namesake/clip.jumpscope");
  run(PROGRAM, ["measure", "namesake/clip.avi", "-q", "--frames", "none", "-o", folder]);
  const before = readFileSync(`${folder}/report.json`);
  const { address } = await startApp(t, "namesake", "other/clip.avi");
  await withAddress(address, (page) => saves(page, /clip\.avi/));
  assert.deepEqual(readFileSync(`${folder}/report.json`), before);
  assert.ok(existsSync(scratch("namesake/clip-2.jumpscope/report.json")));
});

test("the app's server answers only its own page, and stops when that has gone", async (t) => {
  mkdirSync(scratch("guards/inner"), { recursive: true });
  copyFileSync(ARTICLE.clip, scratch("guards/inner/given.avi"));
  const { address, ended } = await startApp(t, "guards/inner", "given.avi");
  const { origin, port } = new URL(address);
  const status = async (/** @type {Parameters<typeof ask>} */ ...words) => (await ask(...words))[0];
  const own = { method: "POST", headers: { origin } };

  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  assert.equal(await status(address), 200);
  for (const wrong of ["/", "/news", `/${"0".repeat(32)}/`])
    assert.equal(await status(origin + wrong), 403);
  assert.equal(await status(address, { headers: { host: `other.invalid:${port}` } }), 403);
  for (const headers of [{}, { origin: "null" }, { origin: "http://other.invalid" }])
    assert.equal(await status(`${address}cancel?clip=1`, { method: "POST", headers }), 403);
  assert.equal(await status(`${address}cancel?clip=1`, { ...own, method: "PUT" }), 403);
  assert.equal(await status(`${address}cancel?clip=1`), 400);

  for (const file of ["given.avi", "..%2Finner%2Fgiven.avi"]) {
    assert.equal(await status(address + file), 400);
    assert.equal(await status(`${address}sample?name=${file}`, own), 400);
  }
  const choices = JSON.parse((await ask(`${address}choices?clip=1`))[1]);
  for (const body of ["", "[", JSON.stringify({ ...choices, sprite: "given.png" })])
    assert.equal(await status(`${address}choices?clip=1`, own, body), 400);
  assert.equal(await status(`${address}choices?clip=2`, own, JSON.stringify(choices)), 400);

  assert.equal(
    await status(`${address}clip?name=..%2Fup.avi`, own, readFileSync(ARTICLE.clip)),
    200,
  );
  assert.deepEqual(readdirSync(scratch("guards")), ["inner"]);
  assert.ok(existsSync(scratch("guards/inner/_up.jumpscope/video/_up.avi")));

  assert.equal(await status(`${address}cancel?clip=2`, own), 200);
  for (let news = { number: -1, status: { busy: true } }; news.status.busy;)
    news = JSON.parse((await ask(`${address}news?after=${news.number}`))[1]);
  assert.equal(await ended, 0);
});
