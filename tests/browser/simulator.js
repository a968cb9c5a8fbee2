// The modules that the report page plays a jump with, held to the C program.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { forShell, localPath } from "#page/common/shell.js";
import { Character } from "#page/report/character.js";
import { design, stepGhost } from "#page/report/ghost.js";
import { fullArc } from "#page/report/jumper.js";
import { roundValues } from "#page/report/plot.js";
import { stepRule, takeoff } from "#page/report/rule.js";
import { PROGRAM, run, scratch } from "./workshop.js";

test("the page's simulator flies every variant of the rule exactly as rule_step does", () => {
  /** @type {{model: import("#page/report/data.js").Model, held: boolean[], heights: number[]}[]} */
  const flights = JSON.parse(
    run(path.join(path.dirname(PROGRAM), "tests/browser/rule_flights"), []),
  );
  assert.equal(new Set(flights.map(({ model }) => model.cut?.variant)).size, 7);
  for (const { model, held, heights } of flights) {
    const flight = takeoff();
    const flown = held.map((button) => (stepRule(model, flight, button), flight.height));
    assert.deepEqual(flown, heights, JSON.stringify(model));
  }
});

test("the ghost's figures are those of the design command", () => {
  const words = "design --height 3.5 --time 0.4 --min-height 0.25 --json".split(" ");
  const designed = JSON.parse(run(PROGRAM, words));
  const ghost = design({ height: 3.5, time: 0.4, minHeight: 0.25 });
  const pairs = [
    [ghost.gravity, designed.gravity],
    [ghost.velocity, designed.jump_velocity],
    [ghost.terminationVelocity, designed.termination_velocity],
    [ghost.terminationTime, designed.termination_time],
  ];
  for (const [ours, theirs] of pairs)
    assert.ok(Math.abs(ours - theirs) < 1e-6, `${ours} is not ${theirs}`);
});

test("the ghost reaches its height on time, and its minimum height after a release", () => {
  const ghost = design({ height: 64, time: 16, minHeight: 16 });
  const held = fullArc((flight) => stepGhost(ghost, flight, true));
  assert.equal(held[16], 64);
  assert.equal(held.length, 33);
  const tapped = fullArc((flight) => stepGhost(ghost, flight, false));
  assert.equal(Math.max(...tapped), tapped[1] + 16);
});

/**
 * A report and the page's data for one made-up character.
 * @param {object} [moves]
 */
function madeUp(moves = {}) {
  const rule = (/** @type {string} */ kind, /** @type {number} */ launch, speed_x_px_tick = 0) => ({
    kind,
    speed_x_px_tick,
    launch: { value: launch },
    gravity_rise: { value: 0.25 },
    gravity_fall: { value: 0.5 },
    cut: { kind: "clamp", variant: "cap", value: 2 },
  });
  const models = [rule("standing", 5), rule("running", 6, 2.5), rule("double", 4)];
  const easings = {
    start: { law: "linear", value: 0.125 },
    stop: { law: "drag", value: 0.2 },
    turn: { law: "linear", value: 0.3 },
    air_start: { law: "drag", value: 0.1 },
    air_stop: { law: "linear", value: 0.01 },
    air_turn: { law: "instant" },
  };
  const movement = { top_speed: { value: 1.5 }, run_speed: { value: 2.5 }, ...easings };
  const play = {
    start_x: 0,
    top_speed: 1.5,
    run_speed: 2.5,
    easings,
    jumps: [
      { model: 0, from_speed: 0 },
      { model: 1, from_speed: 1.25 },
    ],
    kick: {
      speed: 2,
      hold_ticks: 1,
      stop: { law: "drag", value: 0.5 },
      turn: { law: "linear", value: 0.25 },
    },
    moves: { wall_slide: { speed: null }, wall_jump: {}, dash: {}, late_jump: {}, ...moves },
  };
  return { play, report: { format: 1, game: { tick_rate: 60, tile_px: 16 }, models, movement } };
}

test("the page's character goes where replay does, under random keys", () => {
  const { play, report } = madeUp();
  const presses = [];
  let keys = { stick: 0, run: false, jump: false };
  for (let seed = 7; presses.length < 3000; presses.push(keys)) {
    seed = (seed * 48271) % 2147483647;
    if (seed % 11 === 0) keys = { stick: (seed % 3) - 1, run: seed % 5 < 2, jump: seed % 7 < 3 };
  }
  writeFileSync(scratch("made-up.json"), JSON.stringify(report));
  const rows = presses.map((press) => `${press.stick},${+press.run},${+press.jump}`);
  writeFileSync(scratch("keys.csv"), ["stick,run,button", ...rows].join("\n"));
  const lines = run(PROGRAM, ["replay", "made-up.json", "keys.csv"]).split("\n").slice(1);
  const character = new Character(play, report.models, () => 0);
  presses.forEach((pressed, tick) => {
    character.tick(pressed);
    const [, x, height] = lines[tick].split(",").map(Number);
    assert.ok(Math.hypot(character.x - x, character.height - height) < 0.01, lines[tick]);
  });
});

test("the page's character stops at a wall, slides down it and kicks off with a fading kick", () => {
  const { play, report } = madeUp({
    wall_slide: { speed: 1 },
    wall_jump: { launch: 3, launch_x: 2 },
  });
  const character = new Character(play, report.models, (x) => (x > 10 ? 500 : 0));
  const step = (/** @type {boolean} */ jump, stick = 1) => {
    const { x, height } = character;
    character.tick({ stick, jump });
    return [character.x - x, character.height - height].map((px) => Number(px.toFixed(3)));
  };
  for (let tick = 0; tick < 30; tick++) step(true);
  assert.deepEqual(step(false), [0, -1]);
  assert.deepEqual(step(true), [-2, 3]);
  assert.deepEqual(
    [1, 1, 0, 0].map((stick) => step(true, stick)[0]),
    [-2, -1.75, -0.875, -0.438],
  );
});

test("an axis has a label besides 0, however short it is", () => {
  for (let high = 1.1; high < 40; high *= 1.07)
    assert.ok(roundValues(-high, high, 2).length > 1, `${high}`);
});

test("a folder and a fix are quoted for a Windows shell", () => {
  assert.equal(forShell(localPath("/C:/my $clips/a", "", true), true), '"C:\\my `$clips\\a"');
  assert.equal(forShell(localPath("/clips/a", "nas", true), true), '"\\\\nas\\clips\\a"');
  assert.equal(forShell("12=3,4", true), '"12=3,4"');
  assert.equal(forShell("12=3,4", false), "12=3,4");
});
