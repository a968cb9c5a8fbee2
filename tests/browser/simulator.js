// The modules that the report page plays a jump with, held to the C program.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { design, stepGhost } from "#page/report/ghost.js";
import { fullArc, Jumper } from "#page/report/jumper.js";
import { roundValues } from "#page/report/plot.js";
import { stepRule, takeoff } from "#page/report/rule.js";
import { PROGRAM, run } from "./workshop.js";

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

test("a double jump starts from where the figure is, once in each flight", () => {
  const ghost = design({ height: 64, time: 16, minHeight: 64 });
  /** @type {import("#page/report/jumper.js").Step} */
  const step = (flight, held) => stepGhost(ghost, flight, held);
  const jumper = new Jumper();
  jumper.jump(step);
  for (let tick = 1; jumper.inAir; tick++) {
    jumper.tick(true);
    if (tick % 16 === 0) jumper.doubleJump(step);
  }
  assert.equal(Math.max(...jumper.arc), 128);
});

test("an axis has a label besides 0, however short it is", () => {
  for (let high = 1.1; high < 40; high *= 1.07)
    assert.ok(roundValues(-high, high, 2).length > 1, `${high}`);
});
