// Lengths in the unit that the report was asked for.

import { short } from "#page/common/numbers.js";

/** @import { Ruler } from "#page/report/data.js" */

const STANDARD_GRAVITY = 9.80665;

/**
 * Such as "1 tile", "57 px" or "2.4 m".
 * @param {Ruler} ruler
 * @param {number | null} px
 */
export function lengthIn(ruler, px) {
  const number = numberIn(ruler, px);
  return `${number} ${number === "1" ? ruler.symbol.replace(/s$/, "") : ruler.symbol}`;
}

/**
 * The same without its unit.
 * @param {Ruler} ruler
 * @param {number | null} px
 */
export function numberIn(ruler, px) {
  return short(px && px / ruler.px, ruler.decimals);
}

/**
 * The unit of a gravity, which in metres also says how many times the Earth's it is.
 * @param {string} speedUnit such as "m/s"
 * @param {number} gravity
 */
export function gravityUnit(speedUnit, gravity) {
  return `${speedUnit}²${speedUnit === "m/s" ? ` (${short(gravity / STANDARD_GRAVITY)} g)` : ""}`;
}
