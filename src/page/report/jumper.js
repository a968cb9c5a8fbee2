// One figure on the stage: where it is, and the arc of its last jump.

import { takeoff } from "#page/report/rule.js";

/** @import { Flight } from "#page/report/rule.js" */
/** @typedef {(flight: Flight, held: boolean) => void} Step */

// A rule with no gravity in it would never come down.
const MOST_TICKS = 2000;

export class Jumper {
  /** @type {number[]} the height in each tick since it left the ground, in game pixels */
  arc = [];
  /** @type {{step: Step, flight: Flight, base: number, second: boolean} | null} */
  #air = null;

  get inAir() {
    return this.#air !== null;
  }

  get height() {
    return this.arc.at(-1) ?? 0;
  }

  /** @returns {import("#page/report/data.js").PoseName} */
  get pose() {
    if (!this.#air) return "standing";
    return this.#air.flight.speed >= 0 ? "rising" : "falling";
  }

  /** @param {Step} step */
  jump(step) {
    this.arc = [0];
    this.#air = { step, flight: takeoff(), base: 0, second: false };
  }

  /**
   * Jumps again from where it is in the air, once in each flight.
   * @param {Step} step
   */
  doubleJump(step) {
    if (this.#air && !this.#air.second)
      this.#air = { step, flight: takeoff(), base: this.height, second: true };
  }

  /** @param {boolean} held */
  tick(held) {
    if (!this.#air) return;
    const { step, flight, base } = this.#air;
    step(flight, held);
    const height = this.arc.length < MOST_TICKS ? Math.max(base + flight.height, 0) : 0;
    this.arc.push(height);
    if (height === 0) this.#air = null;
  }
}

/**
 * The arc of a jump with the button held throughout.
 * @param {Step} step
 */
export function fullArc(step) {
  const jumper = new Jumper();
  jumper.jump(step);
  while (jumper.inAir) jumper.tick(true);
  return jumper.arc;
}
