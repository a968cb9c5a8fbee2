// Saves the README's pictures in the given folder. scripts/pictures runs this.

import { copyFileSync } from "node:fs";
import path from "node:path";
import { closeWorkshop, PROGRAM, run, sample, scratch, withPage } from "./workshop.js";

const FRAMES_AFTER_TAKEOFF = 12;
const folder = process.argv[2];

run(PROGRAM, ["measure", sample("meadow").clip, "--animation", "gif", "-o", "meadow"]);
copyFileSync(scratch("meadow/jump.gif"), path.join(folder, "jump.gif"));

run(PROGRAM, [
  "measure",
  sample("meadow").clip.replace(/meadow.avi$/, "modern.mp4"),
  "-o",
  "modern",
]);
copyFileSync(scratch("modern/strobe.png"), path.join(folder, "strobe.png"));

await withPage("meadow/report.html", async (page) => {
  const stepper = page.locator("#stepper .card").first();
  await stepper.scrollIntoViewIfNeeded();
  for (let frame = 0; frame < FRAMES_AFTER_TAKEOFF; frame++)
    await page.keyboard.press("ArrowRight");
  await stepper.screenshot({ path: path.join(folder, "stepper.png") });
});
await closeWorkshop();
