// A game's jump, tick by tick: src/motion/rule.c again. A test holds the two together.

/** @import { Model } from "#page/report/data.js" */

/**
 * @typedef {object} Flight
 * @property {number} tick
 * @property {number} height in game pixels
 * @property {number} speed the rise in the last tick
 * @property {boolean} released
 */

/** @returns {Flight} */
export function takeoff() {
  return { tick: 0, height: 0, speed: 0, released: false };
}

/**
 * @param {Model} model
 * @param {number} speed
 * @param {boolean} released
 */
function gravityAt(model, speed, released) {
  const { cut, apex_speed, gravity_apex } = model;
  const rising = speed > 0;
  if (released && cut?.variant === "to_landing") return cut.value;
  if (released && cut?.variant === "to_apex" && rising) return cut.value;
  if (apex_speed && gravity_apex && Math.abs(speed) < apex_speed.value) return gravity_apex.value;
  return (rising ? model.gravity_rise : (model.gravity_fall ?? model.gravity_rise)).value;
}

/**
 * @param {Model} model
 * @param {Flight} flight
 * @param {boolean} justReleased
 */
function nextSpeed(model, { tick, speed, released }, justReleased) {
  const { cut, terminal, table_px, thrust, thrust_ticks } = model;
  if (!released && table_px && tick < table_px.length) return table_px[tick] - table_px[tick - 1];
  if (released && cut?.variant === "cap") speed = Math.min(speed, cut.value);
  let pull = gravityAt(model, speed, released) + (model.drag?.value ?? 0) * speed;
  if (!released && speed > 0 && thrust && thrust_ticks) {
    const left = Math.max(thrust_ticks - (tick - 1), 0);
    pull -= thrust.value * (model.thrust_fades ? left / thrust_ticks : Math.min(left, 1));
  }
  const pastHold = Math.min(Math.max(tick + 1 - (model.hold_ticks ?? 0), 0), 1);
  speed -= (released ? 1 : pastHold) * pull;
  if (speed > 0 && justReleased && cut?.variant === "scale_once") speed *= cut.value;
  if (speed > 0 && released && cut?.variant === "scale_each_tick") speed *= cut.value;
  return terminal ? Math.max(speed, -terminal.value) : speed;
}

/**
 * Moves on by one tick.
 * @param {Model} model
 * @param {Flight} flight
 * @param {boolean} held
 */
export function stepRule(model, flight, held) {
  if (flight.tick === 0) {
    flight.speed = model.table_px?.[0] ?? model.launch.value;
  } else {
    const justReleased = !held && !flight.released && model.cut !== null;
    flight.released ||= justReleased;
    flight.speed = nextSpeed(model, flight, justReleased);
  }
  flight.height += flight.speed;
  flight.tick++;
}
