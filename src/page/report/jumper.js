// A figure that only jumps, on the spot: where it is, and the arc of its last jump.

import { takeoff } from "#page/report/rule.js";

/** @import { Flight } from "#page/report/rule.js" */
/** @typedef {(flight: Flight, held: boolean) => void} Step */

// A rule with no gravity in it would never come down.
const MOST_TICKS = 2000;

export class Jumper {
  /** @type {number[]} the height in each tick since it left the ground, in game pixels */
  arc = [];
  /** @type {{step: Step, flight: Flight} | null} */
  #air = null;

  get inAir() {
    return this.#air !== null;
  }

  /** @param {Step} step */
  jump(step) {
    this.arc = [0];
    this.#air = { step, flight: takeoff() };
  }

  /** @param {boolean} held */
  tick(held) {
    if (!this.#air) return;
    const { step, flight } = this.#air;
    step(flight, held);
    const height = this.arc.length < MOST_TICKS ? Math.max(flight.height, 0) : 0;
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
