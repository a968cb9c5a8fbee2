// Numbers as people read them, the same in every locale.

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * With at most this many decimals, and no zeros at the end.
 * @param {number | null} value
 * @param {number} [decimals]
 */
export function short(value, decimals = 2) {
  return value === null ? "–" : `${Number(value.toFixed(decimals))}`;
}

/**
 * With exactly this many decimals, for columns.
 * @param {number | null} value
 * @param {number} [decimals]
 */
export function fixed(value, decimals = 2) {
  return value === null ? "–" : Number(value.toFixed(decimals)).toFixed(decimals);
}

/**
 * Such as "1 tile" or "2.5 tiles".
 * @param {number} value
 * @param {string} noun
 */
export function counted(value, noun) {
  const number = short(value);
  return `${number} ${noun}${number === "1" ? "" : "s"}`;
}
