// The whole character in a level. On flat ground it is src/movement/character.c again, and a test
// holds the two together. Pixels and ticks; right and up are positive.

import { stepRule, takeoff } from "#page/report/rule.js";

/** @import { Model, Place, Play } from "#page/report/data.js" */
/** @import { Flight } from "#page/report/rule.js" */
/** @typedef {{stick: number, run: boolean, jump: boolean, dash: boolean}} Keys */
/** @typedef {(x: number) => number} Ground the height on which a character at `x` would stand */

const LEAST_GAP = 0.001; // drag alone would never arrive
const PAST_ANY_HOLD_TICKS = 10000;
const WALL_NEAR_PX = 0.5;

/**
 * @param {Play["easings"]} easings
 * @param {number} speed
 * @param {number} target
 * @param {boolean} airborne
 */
function steer(easings, speed, target, airborne) {
  const phase = speed * target < 0 ? "turn" : Math.abs(speed) > Math.abs(target) ? "stop" : "start";
  const { law, value } = easings[`${airborne ? "air_" : ""}${phase}`];
  if (phase === "turn" && law === "linear") target = 0;
  const gap = Math.abs(target - speed);
  const change = value * (law === "drag" ? gap : 1);
  if (law === "instant" || gap - change < LEAST_GAP) return target;
  return speed + Math.sign(target - speed) * change;
}

export class Character {
  x;
  height = 0;
  facing = 1;
  /** @type {Place[]} where it was in each tick since it last left the ground */
  arc = [];
  /** @type {number | null} the rule of the jump from the ground that began in the last tick */
  launched = null;
  #play;
  #models;
  #ground;
  #speed = 0;
  /** @type {{model: Model, flight: Flight, doubled: boolean, dashed: boolean} | null} */
  #air = null;
  #before = { jump: false, dash: false };
  #graceLeft = 0;
  #dashLeft = 0;
  /** @type {number | null} since it kicked off a wall, until it lands */
  #kickTicks = null;

  /**
   * @param {Play} play
   * @param {Model[]} models
   * @param {Ground} ground
   */
  constructor(play, models, ground) {
    this.#play = play;
    this.#models = models;
    this.#ground = ground;
    this.x = play.start_x;
  }

  get inAir() {
    return this.#air !== null;
  }

  get moving() {
    return this.inAir || this.#speed !== 0;
  }

  /** @returns {import("#page/report/data.js").PoseName} */
  get pose() {
    if (!this.#air) return "standing";
    return this.#air.flight.speed >= 0 ? "rising" : "falling";
  }

  get #groundModel() {
    const fitting = this.#play.jumps.filter((jump) => Math.abs(this.#speed) >= jump.from_speed);
    return fitting[fitting.length - 1].model;
  }

  get #wall() {
    return [-1, 1].find((side) => this.#ground(this.x + side * WALL_NEAR_PX) > this.height) ?? 0;
  }

  /** @param {Flight} flight */
  #leaveGround(flight) {
    this.#air = { model: this.#models[this.#groundModel], flight, doubled: false, dashed: false };
    this.arc = [{ x: this.x, height: this.height }];
  }

  #jump() {
    const { launch } = this.#play.moves.wall_jump;
    const { speed } = this.#play.kick;
    const double = this.#models.find((model) => model.kind === "double");
    if (!this.#air || this.#graceLeft > 0) {
      this.launched = this.#groundModel;
      this.#leaveGround(takeoff());
      this.#graceLeft = 0;
    } else if (launch && speed !== null && this.#wall) {
      const usual = this.#models[this.#groundModel];
      const model = { ...usual, table_px: null, launch: { ...usual.launch, value: launch } };
      Object.assign(this.#air, { model, flight: takeoff() });
      this.#speed = -this.#wall * speed;
      this.#kickTicks = 0;
    } else if (double && !this.#air.doubled) {
      Object.assign(this.#air, { model: double, flight: takeoff(), doubled: true });
    }
  }

  #dash() {
    const { ticks, distance_px: distance } = this.#play.moves.dash;
    if (!ticks || !distance || this.#air?.dashed || this.#dashLeft > 0) return;
    this.#dashLeft = ticks;
    this.#speed = (this.facing * distance) / ticks;
    if (this.#air)
      Object.assign(this.#air, {
        flight: { ...takeoff(), tick: PAST_ANY_HOLD_TICKS },
        dashed: true,
      });
  }

  #moveSideways() {
    const pieces = Math.ceil(Math.abs(this.#speed) / (WALL_NEAR_PX / 2));
    const start = this.x;
    for (let piece = 1; piece <= pieces; piece++) {
      const x = start + (this.#speed * piece) / pieces;
      if (this.#ground(x) > this.height) {
        this.#speed = 0;
        return;
      }
      this.x = x;
    }
  }

  /** @param {Keys} keys */
  #fly({ jump, stick }) {
    const floor = this.#ground(this.x);
    if (!this.#air && floor < this.height) {
      this.#leaveGround({ ...takeoff(), tick: PAST_ANY_HOLD_TICKS });
      this.#graceLeft = this.#play.moves.late_jump.ticks_late ?? 0;
    } else {
      this.#graceLeft--;
    }
    if (!this.#air) return;
    const { model, flight } = this.#air;
    const slide = this.#play.moves.wall_slide.speed;
    stepRule(model, flight, jump);
    if (slide !== null && stick && stick === this.#wall)
      flight.speed = Math.max(flight.speed, -slide);
    this.height = Math.max(this.height + flight.speed, floor);
    this.arc.push({ x: this.x, height: this.height });
    if (this.height === floor) this.#air = this.#kickTicks = null;
  }

  /** @param {Keys} keys */
  #steer({ stick, run }) {
    const { top_speed, run_speed, easings, kick } = this.#play;
    const target = stick * ((run && run_speed) || top_speed);
    if (this.#kickTicks === null) {
      this.#speed = steer(easings, this.#speed, target, this.inAir);
    } else if (this.#kickTicks++ > kick.hold_ticks) {
      const fading = { ...easings, air_start: kick.turn, air_stop: kick.stop, air_turn: kick.turn };
      this.#speed = steer(fading, this.#speed, target, true);
    }
  }

  /** @param {Keys} keys */
  tick(keys) {
    this.launched = null;
    if (this.#dashLeft <= 0) this.facing = keys.stick || this.facing;
    if (keys.dash && !this.#before.dash) this.#dash();
    const dashing = this.#dashLeft-- > 0;
    if (keys.jump && !this.#before.jump && !dashing) this.#jump();
    this.#before = { jump: keys.jump, dash: keys.dash };
    if (!dashing) this.#steer(keys);
    this.#moveSideways();
    if (!dashing) this.#fly(keys);
  }
}
