// Saves the manual's pictures in the given folder. scripts/pictures runs this.

import { copyFileSync } from "node:fs";
import path from "node:path";
import {
  closeWorkshop,
  PROGRAM,
  run,
  sample,
  scratch,
  startApp,
  withAddress,
  withPage,
} from "./workshop.js";

const FRAMES_AFTER_TAKEOFF = 12;
const APP_FRAME = 60;
const folder = process.argv[2];

run(PROGRAM, ["measure", sample("meadow").clip, "--animation", "gif", "-o", "meadow"]);
copyFileSync(scratch("meadow/jump.gif"), path.join(folder, "jump.gif"));

copyFileSync(scratch("meadow/strobe.png"), path.join(folder, "strobe.png"));

for (const name of ["article", "cavern"]) run(PROGRAM, ["measure", sample(name).clip, "-o", name]);
run(PROGRAM, ["compare", "article", "cavern", "meadow", "--unit", "heights", "-o", "games.png"]);
copyFileSync(scratch("games.png"), path.join(folder, "compare.png"));

await withPage("meadow/report.html", async (page) => {
  const stepper = page.locator("#stepper .card").first();
  await stepper.scrollIntoViewIfNeeded();
  for (let frame = 0; frame < FRAMES_AFTER_TAKEOFF; frame++)
    await page.keyboard.press("ArrowRight");
  await stepper.screenshot({ path: path.join(folder, "stepper.png") });
});

const app = await startApp({ after: () => {} }, ".", sample("meadow").clip);
const showApp = async (/** @type {import("playwright-core").Page} */ page) => {
  await page.waitForSelector("#report[href]");
  await page.fill("#frame", `${APP_FRAME}`);
  await page.locator("#frame-text", { hasText: `${APP_FRAME}` }).waitFor();
  await page.locator("#frame").blur();
  await page.screenshot({ path: path.join(folder, "app.png") });
};
await withAddress(app.address, showApp, { viewport: { width: 1366, height: 820 } });
await app.stop();
await closeWorkshop();
