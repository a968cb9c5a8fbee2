// Runs the plan or the courses in Chromium. The second argument is the source tree, for its packages.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [mode, source] = process.argv.slice(2);
const { chromium } = createRequire(`${source}/`)("playwright-core");
const PAGE = `<script type="importmap">{ "imports": { "phaser": "/phaser.js" } }</script>`;

// In the page. Keys go in as the browser's events, and time as the frames of a game's loop.
async function play(runs) {
  const { default: Phaser } = await import("phaser");
  const KEY_CODES = [37, 39, 32, 16, 88];
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.HEADLESS,
      audio: { noAudio: true },
      physics: { default: "arcade", arcade: { gravity: { y: 300 } } },
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
  scene.game.loop.stop();
  const block = (x, y) => scene.physics.add.existing(scene.add.zone(x, y, 8000, 8000), true);
  let keys = 0;
  let time = 0;
  const paths = [];
  for (const { script, rate, wall, steps, frames = 1 } of runs) {
    const { default: Player } = await import(`/jump${script}.js`);
    const player = new Player(scene, 0, -16, "__DEFAULT");
    const blocks = [block(0, 4000), block(wall + 16 + 4000, 0)];
    const collider = scene.physics.add.collider(player, blocks);
    // As a coin or a trigger, which is touched and is no ground.
    const trigger = block(0, 0);
    const overlap = scene.physics.add.overlap(player, trigger);
    scene.physics.world.setFPS(rate);
    // The keys of one step move the body in the next.
    const path = [0, 0, 0, ...steps, 0].map((bits) => {
      KEY_CODES.forEach((keyCode, bit) => {
        const type = (bits >> bit) & 1 ? "keydown" : "keyup";
        if (((bits ^ keys) >> bit) & 1) window.dispatchEvent(new KeyboardEvent(type, { keyCode }));
      });
      keys = bits;
      const ms = 1000 / rate / frames + 1e-6;
      for (let frame = 0; frame < frames; frame++) scene.game.headlessStep((time += ms), ms);
      return [player.x, -16 - player.y];
    });
    paths.push(path.slice(4));
    for (const thing of [collider, overlap, trigger, player, ...blocks]) thing.destroy();
  }
  return paths;
}

const runs = readFileSync(`${mode}.txt`, "utf8")
  .trim()
  .split("\n")
  .map((line) => {
    const [script, number, letters, buttons] = line.split(" ");
    if (mode === "plan")
      return { script, rate: +number, wall: 1000, steps: [...buttons].map((down) => 4 * down) };
    const steps = [...letters].map((letter) => letter.charCodeAt(0) - 65);
    return { script, rate: 60, wall: +number, steps, frames: 2 }; // as on a screen of 120 Hz
  });
const browser = await chromium.launch({
  executablePath: execSync('command -v "${CHROMIUM:-chromium}"', { encoding: "utf8" }).trim(),
});
try {
  const page = await browser.newPage();
  // Every request is answered from here, and none reaches a server.
  await page.route("**/*", (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    if (!name.endsWith(".js")) return route.fulfill({ contentType: "text/html", body: PAGE });
    const phaser = `${source}/node_modules/phaser/dist/phaser.esm.min.js`;
    return route.fulfill({ path: name === "phaser.js" ? phaser : name });
  });
  await page.goto("http://game.invalid/");
  for (const path of await page.evaluate(play, runs)) {
    if (mode === "plan") console.log("heights", ...path.map((at) => at[1]));
    else console.log("places", ...path.flat());
  }
} finally {
  await browser.close();
}
