// From game pixels, which the pages show, to video pixels, which the options take.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/**
 * @typedef {object} Grid
 * @property {number} width of the game area, in game pixels
 * @property {number} height
 * @property {number} origin_x the game area's top left corner, in video pixels
 * @property {number} origin_y
 * @property {number} scale_x video pixels per game pixel
 * @property {number} scale_y
 */

/**
 * "X,Y" of the video pixel in the middle of a game pixel.
 * @param {Grid} grid
 * @param {Point} point
 */
export function videoPoint(grid, { x, y }) {
  return [
    Math.floor(grid.origin_x + (x + 0.5) * grid.scale_x),
    Math.floor(grid.origin_y + (y + 0.5) * grid.scale_y),
  ]
    .map((value) => Math.max(value, 0))
    .join();
}

/**
 * "X,Y,W,H" of the video pixels that show a box of game pixels.
 * @param {Grid} grid
 * @param {Box} box
 */
export function videoBox(grid, { x, y, width, height }) {
  const left = Math.max(Math.round(grid.origin_x + x * grid.scale_x), 0);
  const top = Math.max(Math.round(grid.origin_y + y * grid.scale_y), 0);
  const right = Math.round(grid.origin_x + (x + width) * grid.scale_x);
  const bottom = Math.round(grid.origin_y + (y + height) * grid.scale_y);
  return [left, top, right - left, bottom - top].join();
}

/**
 * @param {Box} box
 * @param {Point} point
 */
export function boxHolds(box, { x, y }) {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/**
 * The game pixel that a video pixel shows.
 * @param {Grid} grid
 * @param {Point} point
 */
export function gamePoint(grid, { x, y }) {
  return {
    x: Math.floor((x + 0.5 - grid.origin_x) / grid.scale_x),
    y: Math.floor((y + 0.5 - grid.origin_y) / grid.scale_y),
  };
}
