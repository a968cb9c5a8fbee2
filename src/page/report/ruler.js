// Lengths in the unit that the report was asked for.

import { counted, short } from "#page/common/numbers.js";

/** @import { Ruler } from "#page/report/data.js" */

const STANDARD_GRAVITY = 9.80665;

/**
 * Such as "1 tile", "57 px" or "2.4 m".
 * @param {Ruler} ruler
 * @param {number} px
 */
export function lengthIn({ symbol, px: unitPx }, px) {
  if (symbol.endsWith("s")) return counted(px / unitPx, symbol.slice(0, -1));
  return `${short(px / unitPx, symbol === "px" ? 1 : 2)} ${symbol}`;
}

/**
 * The unit of a gravity, which in metres also says how many times the Earth's it is.
 * @param {string} speedUnit such as "m/s"
 * @param {number} gravity
 */
export function gravityUnit(speedUnit, gravity) {
  return `${speedUnit}²${speedUnit === "m/s" ? ` (${short(gravity / STANDARD_GRAVITY)} g)` : ""}`;
}
