// The main paths of the pages, in the system's own Firefox, which Playwright cannot drive.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { installed, PROGRAM, run, sample, scratch, startApp } from "./workshop.js";

/** @import { Page } from "puppeteer-core" */

const ARTICLE = sample("article");

/**
 * @param {Page} page
 * @param {string} selector
 */
function textOf(page, selector) {
  return page.$eval(selector, (element) => element.textContent ?? "");
}

/** @param {Page} page */
async function checkReport(page) {
  assert.equal(await textOf(page, "#headline"), "4 tiles in 0.44 s");
  await page.focus("#forward");
  await page.keyboard.press("ArrowRight");
  await page.click("#closeup");
  assert.match(await textOf(page, "#fix-command"), / --fix 31=\d+,\d+$/);

  await page.focus("#stage");
  await page.$eval("#stage", (stage) => stage.scrollIntoView());
  await page.keyboard.press(" ");
  await page.waitForSelector("#player-outcome:not([hidden], :empty)");
  assert.match(await textOf(page, "#player-outcome"), /^Player: 4.0/);
}

/** @param {Page} page */
async function checkPicker(page) {
  await page.click("#later");
  const sheet = await page.$eval("#sheet", (element) => element.getBoundingClientRect().toJSON());
  const zoom = sheet.width / 256;
  await page.mouse.move(sheet.x + 10.5 * zoom, sheet.y + 20.5 * zoom);
  await page.mouse.down();
  await page.mouse.move(sheet.x + 29.5 * zoom, sheet.y + 49.5 * zoom);
  await page.mouse.up();
  assert.match(await textOf(page, "#command"), /--at \d+ --sprite 10,20,20,30$/);
  await page.click("#undo");
  assert.doesNotMatch(await textOf(page, "#command"), /--sprite/);
}

/** @param {Page} page */
async function checkApp(page) {
  await (await page.$("input#file"))?.uploadFile(ARTICLE.clip);
  await page.waitForSelector("#report[href]");
  assert.equal(await textOf(page, "#headline"), "4 tiles in 0.44 s");
  await page.click("[value=foot]");
  await page.click("#sheet");
  await page.waitForFunction(() =>
    /--marks [^]*frame 1|frame 1[^]*--marks /.test(document.body.innerText),
  );
}

test("the report, the picker and the app work in Firefox", async (t) => {
  run(PROGRAM, ["measure", ARTICLE.clip, "--sprite", ARTICLE.truth.sprite, "-o", "fox"]);
  run(PROGRAM, ["pick", ARTICLE.clip, "--at", "0", "-o", "fox.html"]);
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? installed("firefox-esr", "firefox"),
    defaultViewport: { width: 1280, height: 800 },
  });
  try {
    const page = await browser.newPage();
    /** @type {unknown[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(pathToFileURL(scratch("fox/report.html")).href);
    await checkReport(page);
    await page.goto(pathToFileURL(scratch("fox.html")).href);
    await checkPicker(page);
    await page.goto((await startApp(t, "fox")).address);
    await checkApp(page);
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
  }
});
