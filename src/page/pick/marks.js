// What the user has marked: over the frame, in the steps beside it, and as the command.

import { showCommand } from "#page/common/copy.js";
import { byId, show, typedById } from "#page/common/dom.js";
import { boxHolds, videoBox, videoPoint } from "#page/common/grid.js";

/** @import { Box, Grid, Point } from "#page/common/grid.js" */

/** @typedef {{x: number, y: number, size: number}} Tiles a tile's corner, and its side */
/** @typedef {{box: Box | null, foot: Point | null, tiles: Tiles | null}} Marks in game pixels */
/**
 * What pick_page.c puts in the page.
 * @typedef {object} PickData
 * @property {string} name
 * @property {string} command up to the options that the marks give, quoted for a shell
 * @property {number} frame
 * @property {Grid} grid
 * @property {Tiles} tiles a first guess
 * @property {string} png
 */

/**
 * Hands a mark's lengths to the style sheet, or hides it.
 * @param {string} id
 * @param {Record<string, number> | null} lengths
 */
export function place(id, lengths) {
  const element = byId(id);
  element.hidden = !lengths;
  for (const [name, value] of Object.entries(lengths ?? {}))
    element.style.setProperty(`--${name}`, `${value}`);
}

/** @param {Marks} marks */
function showFootHint({ box, foot }) {
  const outside = !!box && !!foot && !boxHolds(box, foot);
  byId("foot-hint").classList.toggle("problem", outside);
  if (outside) show("foot-hint", "This is outside the box. Click the foot again, or clear it.");
  else if (foot && !box)
    show("foot-hint", "With no box, this is just a point on the player, which is enough.");
  else show("foot-hint", "For when the lowest pixel is not the foot, but a shadow or a tail.");
}

/**
 * @param {PickData} data
 * @param {Marks} marks
 */
export function showMarks({ grid, command }, marks) {
  const { box, foot, tiles } = marks;
  place("box", box);
  place("foot", foot);
  place("tile-grid", tiles);

  const options = {
    box: box ? `--sprite ${videoBox(grid, box)}` : "",
    foot: foot ? `--foot ${videoPoint(grid, foot)}` : "",
    tiles: tiles ? `--tile ${tiles.size}` : "",
  };
  for (const [name, option] of Object.entries(options))
    byId(`${name}-step`).classList.toggle("done", !!option);
  show("box-text", options.box);
  show("foot-text", options.foot);
  showFootHint(marks);
  const size = typedById("tile-size", HTMLInputElement);
  if (size.valueAsNumber !== tiles?.size) size.value = tiles ? `${tiles.size}` : "";
  showCommand("command", [command, ...Object.values(options)]);
}
