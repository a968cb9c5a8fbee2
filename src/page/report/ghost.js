// The jump that the article's equations give for a height, a time and a minimum height.

/** @import { Flight } from "#page/report/rule.js" */

/** @typedef {{height: number, time: number, minHeight: number}} Wish */
/** @typedef {ReturnType<typeof design>} Design */

/**
 * In the wish's own units.
 * @param {Wish} wish
 */
export function design({ height, time, minHeight }) {
  const gravity = (2 * height) / time ** 2;
  const velocity = Math.sqrt(2 * gravity * height);
  const terminationVelocity = Math.sqrt(2 * gravity * minHeight);
  return {
    gravity,
    velocity,
    terminationVelocity,
    terminationTime: (velocity - terminationVelocity) / gravity,
  };
}

/**
 * Moves on by one tick, exactly along the parabola. The flight's speed is that at the tick's end.
 * @param {Design} ghost in pixels and ticks
 * @param {Flight} flight
 * @param {boolean} held
 */
export function stepGhost(ghost, flight, held) {
  if (flight.tick === 0) flight.speed = ghost.velocity;
  else if (!held) flight.speed = Math.min(flight.speed, ghost.terminationVelocity);
  flight.height += flight.speed - ghost.gravity / 2;
  flight.speed -= ghost.gravity;
  flight.tick++;
}
