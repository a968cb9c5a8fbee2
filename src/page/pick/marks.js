// What the user has marked: over the frame, in the steps beside it, and as the command.

import { showCommand } from "#page/common/copy.js";
import { byId, show, typedById } from "#page/common/dom.js";
import { boxHolds, videoBox, videoPoint } from "#page/common/grid.js";
import { forShell } from "#page/common/shell.js";

/** @import { Box, Grid, Point } from "#page/common/grid.js" */

/**
 * In game pixels.
 * @typedef {object} Marks
 * @property {number} frame that the box and the foot were marked in
 * @property {Box | null} box
 * @property {Point | null} foot
 * @property {number | null} tile a size that the user gave
 * @property {Point} tileCorner
 */
/**
 * What pick_page.c puts in the page.
 * @typedef {object} PickData
 * @property {string} name
 * @property {string} command up to the options that the marks give, quoted for a shell
 * @property {Grid} grid
 * @property {{frame: number, time_s: number, png: string}[]} shots in order
 * @property {number} frame of the shot to start on
 * @property {Box | null} box around the player that was found there
 * @property {Point & {size: number}} tiles a first guess: a tile's corner, and its side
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

/**
 * @param {PickData} data
 * @param {Marks} marks
 * @param {number} frame on show
 */
function boxHint(data, { box, frame: marked }, frame) {
  if (box && marked !== frame)
    return `The box is in frame ${marked}. Drag here to mark this frame instead.`;
  if (box && box === data.box)
    return "This is jumpscope’s own choice. If it is wrong, move the box or clear it.";
  if (box) return "Drag its sides to adjust it, or its middle to move it.";
  return "It may be loose, and take in ground and sky.";
}

/**
 * @param {Marks} marks
 * @param {boolean} outside
 */
function footHint({ box, foot }, outside) {
  if (outside)
    return "This is outside the box, so it is left out. Click the foot again, or clear it.";
  if (foot && !box) return "With no box, this is just a point on the player, which is enough.";
  return "For when the lowest pixel is not the foot, but a shadow or a tail.";
}

/**
 * @param {PickData} data
 * @param {Marks} marks
 * @param {{frame: number, name: string}} tools
 */
export function showMarks(data, marks, tools) {
  const { box, foot, tile, tileCorner } = marks;
  const here = marks.frame === tools.frame;
  const gridded = tile !== null || tools.name === "tiles";
  place("box", here ? box : null);
  place("foot", here ? foot : null);
  place("tile-grid", gridded ? { ...tileCorner, size: tile ?? data.tiles.size } : null);

  const outside = !!box && !!foot && !boxHolds(box, foot);
  const options = {
    box: box ? `--sprite ${forShell(videoBox(data.grid, box))}` : "",
    foot: foot && !outside ? `--foot ${forShell(videoPoint(data.grid, foot))}` : "",
    tile: tile ? `--tile ${tile}` : "",
  };
  for (const [name, option] of Object.entries(options))
    byId(`${name}-step`).classList.toggle("done", !!option);
  byId("foot-step").classList.toggle("problem", outside);
  show("box-text", options.box);
  show("foot-text", options.foot);
  show("box-hint", boxHint(data, marks, tools.frame));
  show("foot-hint", footHint(marks, outside));
  const size = typedById("tile-size", HTMLInputElement);
  if (size.valueAsNumber !== tile) size.value = `${tile ?? ""}`;
  const frame = box || foot ? marks.frame : tools.frame;
  showCommand("command", [
    data.command,
    frame > 0 ? `--at ${frame}` : "",
    ...Object.values(options),
  ]);
}
