// What the browser tests share: one Chromium, a scratch folder, and the programs under test.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const PROGRAM = path.resolve(process.env.JUMPSCOPE ?? "build/jumpscope");
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
// It tries to break out of HTML, of a script and of a shell's quotes.
export const HOSTILE_NAME = `<img src=x onerror=alert(1)><!--<script> "it's" $(false) \\ &amp; 跳.avi`;

const ACTION_TIMEOUT_MS = 15000;

const folder = mkdtempSync(path.join(tmpdir(), "jumpscope-pages-"));
/** @type {Promise<Browser> | undefined} */
let browser;

export async function closeWorkshop() {
  await (await browser)?.close();
  rmSync(folder, { recursive: true });
}

/** @param {string} name */
export function scratch(name) {
  return path.join(folder, name);
}

/** @param {string} file */
export function readJson(file) {
  return JSON.parse(readFileSync(file, "utf8"));
}

/**
 * The foot in each row of a report's track.csv.
 * @param {string} report its folder, in the scratch folder
 */
export function trackedFeet(report) {
  const [names, ...rows] = readFileSync(scratch(`${report}/track.csv`), "utf8")
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((row) => ["foot_x", "foot_y"].map((name) => Number(row[names.indexOf(name)])));
}

/**
 * One of the project's sample clips, and what really happens in it.
 * @param {string} name
 */
export function sample(name) {
  const stem = fileURLToPath(new URL(`../../samples/${name}`, import.meta.url));
  return { clip: `${stem}.avi`, truth: readJson(`${stem}.json`) };
}

/**
 * Runs a program in the scratch folder, and gives what it printed.
 * @param {string} program
 * @param {string[]} words
 * @param {number} [status] that it must exit with
 */
export function run(program, words, status = 0) {
  const outcome = spawnSync(program, words, { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
  assert.equal(outcome.status, status, outcome.error?.message ?? outcome.stderr);
  return outcome.stdout;
}

/**
 * @param {string} clip
 * @param {string} filter of ffmpeg's
 * @param {string} output
 */
export function reencode(clip, filter, output) {
  run("ffmpeg", [
    "-v",
    "error",
    "-i",
    clip,
    "-vf",
    filter,
    "-c:v",
    "libx264rgb",
    "-qp",
    "0",
    "-preset",
    "ultrafast",
    output,
  ]);
}

/**
 * The path of the first of these programs that there is.
 * @param {...string} names
 */
export function installed(...names) {
  const script = names.map((name) => `command -v ${name}`).join(" || ");
  return execFileSync("sh", ["-c", script], { encoding: "utf8" }).trim();
}

function launch() {
  const executablePath = process.env.CHROMIUM ?? installed("chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/**
 * Starts `jumpscope app` in a folder of the scratch folder, until the test ends.
 * @param {{after: (cleanUp: () => unknown) => void}} t
 * @param {string} where
 * @param {...string} words
 */
export async function startApp(t, where, ...words) {
  const child = spawn(PROGRAM, ["app", "--no-open", ...words], { cwd: scratch(where) });
  const ended = once(child, "exit").then(([status]) => status);
  const stop = () => (child.kill(), ended);
  t.after(stop);
  const [address] = await once(createInterface(child.stdout), "line");
  return { address: `${address}`, ended, stop };
}

/**
 * @param {string} file in the scratch folder
 * @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} [options]
 */
export function withPage(file, use, options = {}) {
  return withAddress(pathToFileURL(scratch(file)).href, use, { offline: true, ...options });
}

/**
 * Opens a page for the length of `use`. Any console message, error, dialog or request for another
 * address fails the test, but for the app's refusals, which the browser logs.
 * @param {string} address
 * @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} [options]
 */
export async function withAddress(address, use, options = {}) {
  browser ??= launch();
  const page = await (
    await browser
  ).newPage({
    viewport: { width: 1100, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  /** @type {string[]} */
  const complaints = [];
  page.setDefaultTimeout(ACTION_TIMEOUT_MS);
  page.on(
    "console",
    (message) => /status of 400/.test(message.text()) || complaints.push(message.text()),
  );
  page.on("pageerror", (error) => complaints.push(`${error.stack}`));
  page.on("dialog", (dialog) => (complaints.push("a dialog"), dialog.dismiss()));
  page.on(
    "request",
    (request) => request.url().startsWith(address) || complaints.push(request.url()),
  );
  try {
    await page.goto(address);
    await use(page);
    assert.doesNotMatch(await page.innerText("body"), /\b(NaN|undefined|null|Infinity)\b/);
    assert.ok(
      await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      "too wide",
    );
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}

/**
 * Presses a copy button, and gives what it copied.
 * @param {Page} page
 * @param {string} button
 */
export async function copied(page, button) {
  await page.click(button);
  await page.locator(button, { hasText: "Copied" }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/**
 * Where the middle of a pixel of the picker's or the app's picture is on screen.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 * @returns {Promise<[number, number]>}
 */
export function screenPlace(page, x, y) {
  return page.$eval(
    "#picture",
    (picture, pixel) => {
      const { left, top, width } = picture.getBoundingClientRect();
      const zoom = width / (picture.naturalWidth ?? picture.width);
      return [left, top].map((edge, i) => edge + (pixel[i] + 0.5) * zoom);
    },
    [x, y],
  );
}

/**
 * Drags from the bottom right pixel of a box in that picture to the top left one.
 * @param {Page} page
 * @param {number[]} box
 */
export async function drag(page, [x, y, width, height]) {
  await page.mouse.move(...(await screenPlace(page, x + width - 1, y + height - 1)));
  await page.mouse.down();
  await page.mouse.move(...(await screenPlace(page, x, y)), { steps: 2 });
  await page.mouse.up();
}

/**
 * Moves fingers from one set of places on screen to another.
 * @param {Page} page
 * @param {number[][]} from
 * @param {number[][]} to
 */
export async function touch(page, from, to) {
  const session = await page.context().newCDPSession(page);
  for (let step = 0; step <= 8; step++) {
    const touchPoints = from.map(([x, y], id) => ({
      id,
      x: x + ((to[id][0] - x) * step) / 8,
      y: y + ((to[id][1] - y) * step) / 8,
    }));
    await session.send("Input.dispatchTouchEvent", {
      type: step ? "touchMove" : "touchStart",
      touchPoints,
    });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
