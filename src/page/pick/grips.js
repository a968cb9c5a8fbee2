// What a drag does to a box: draws a new one, moves it, or pulls its sides.

import { clamp } from "#page/common/numbers.js";

/** @import { Box, Point } from "#page/common/grid.js" */
/** @typedef {Point} Grip on each axis -1 or 1 for a side, or 0 for none; two zeros hold the middle */

/**
 * The box with these two pixels in its corners.
 * @param {Point} a
 * @param {Point} b
 */
export function boxBetween(a, b) {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, width: Math.abs(a.x - b.x) + 1, height: Math.abs(a.y - b.y) + 1 };
}

/**
 * @param {number} at
 * @param {number} start
 * @param {number} length
 * @param {number} reach
 */
function sideAt(at, start, length, reach) {
  const inside = Math.min(reach, length / 4);
  if (at < start - reach || at > start + length + reach) return null;
  return at < start + inside ? -1 : at > start + length - inside ? 1 : 0;
}

/**
 * @param {Box} box
 * @param {Point} place in game pixels, with fractions
 * @param {number} reach how near a side is near enough
 * @returns {Grip | null}
 */
export function gripAt(box, place, reach) {
  const x = sideAt(place.x, box.x, box.width, reach);
  const y = sideAt(place.y, box.y, box.height, reach);
  return x === null || y === null ? null : { x, y };
}

/**
 * @param {Box} box
 * @param {Grip} grip
 * @param {Point} shift in whole pixels
 * @param {{width: number, height: number}} bounds
 */
export function boxPulled(box, grip, shift, bounds) {
  if (grip.x === 0 && grip.y === 0)
    return {
      ...box,
      x: clamp(box.x + shift.x, 0, bounds.width - box.width),
      y: clamp(box.y + shift.y, 0, bounds.height - box.height),
    };
  const corner = (/** @type {number} */ side) => ({
    x: clamp(
      box.x + (side > 0 ? box.width - 1 : 0) + (grip.x === side ? shift.x : 0),
      0,
      bounds.width - 1,
    ),
    y: clamp(
      box.y + (side > 0 ? box.height - 1 : 0) + (grip.y === side ? shift.y : 0),
      0,
      bounds.height - 1,
    ),
  });
  return boxBetween(corner(-1), corner(1));
}

/**
 * Whether a drag goes from beyond one of the box's sides to past its middle.
 * @param {Box} box
 * @param {Point} from
 * @param {Point} to
 */
export function passesMiddle(box, from, to) {
  /** @type {(axis: "x" | "y", length: number) => boolean} */
  const passes = (axis, length) => {
    const [start, end] = [from, to].map((place) => place[axis] - box[axis] - length / 2);
    return Math.abs(start) >= length / 2 && start * end < 0;
  };
  return passes("x", box.width) || passes("y", box.height);
}

/** @param {Grip | null} grip */
export function cursorFor(grip) {
  if (!grip) return "";
  const compass = ["n", "", "s"][grip.y + 1] + ["w", "", "e"][grip.x + 1];
  return compass ? `${compass}-resize` : "move";
}
