// Turns a mouse, a finger or the keyboard into pointing, dragging and clicking on game pixels.

import { ARROW_STEPS, byId, isShortcut } from "#page/common/dom.js";
import { middleOf } from "#page/pick/viewport.js";

/** @import { Box, Point } from "#page/common/grid.js" */
/** @import { Viewport } from "#page/pick/viewport.js" */

/**
 * @typedef {object} Tool
 * @property {() => boolean} pans whether a drag moves the picture
 * @property {(pixel: Point | null) => void} point
 * @property {(box: Box) => void} drag called all through the drag
 * @property {(pixel: Point) => void} click
 */

// A press that moves less than this on screen is a click.
const CLICK_SLACK = 4;
const SHIFT_STEP_PX = 8;

/**
 * The box with these two pixels in its corners.
 * @param {Point} a
 * @param {Point} b
 */
function boxBetween(a, b) {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, width: Math.abs(a.x - b.x) + 1, height: Math.abs(a.y - b.y) + 1 };
}

/** @param {MouseEvent} event */
function placeOf(event) {
  return { x: event.clientX, y: event.clientY };
}

/**
 * @param {Viewport} viewport
 * @param {Tool} tool
 */
export function listenToPointer(viewport, tool) {
  const sheet = byId("sheet");
  /** @type {{pixel: Point, place: Point, kind: "click" | "drag" | "pan"} | null} */
  let press = null;

  sheet.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button > 1) return;
    const place = placeOf(event);
    const kind = tool.pans() || event.button === 1 ? "pan" : "click";
    press = { pixel: viewport.pixelAt(place), place, kind };
    sheet.setPointerCapture(event.pointerId);
  });
  sheet.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const place = placeOf(event);
    const pixel = viewport.pixelAt(place);
    tool.point(pixel);
    if (!press) return;
    const shift = { x: place.x - press.place.x, y: place.y - press.place.y };
    const left = pixel.x !== press.pixel.x || pixel.y !== press.pixel.y;
    if (press.kind === "click" && left && Math.hypot(shift.x, shift.y) > CLICK_SLACK)
      press.kind = "drag";
    if (press.kind === "drag") tool.drag(boxBetween(press.pixel, pixel));
    if (press.kind === "pan") {
      viewport.panBy(shift);
      press.place = place;
    }
  });
  sheet.addEventListener("pointerup", () => {
    if (press?.kind === "click") tool.click(press.pixel);
    press = null;
  });
  sheet.addEventListener("pointercancel", () => (press = null));
  sheet.addEventListener("pointerleave", () => tool.point(null));
}

/**
 * @param {Viewport} viewport
 * @param {Tool} tool
 */
export function listenToKeys(viewport, tool) {
  /** @type {Point | null} */
  let pixel = null;
  /** @type {Point | null} */
  let corner = null; // where a drag began

  byId("sheet").addEventListener("pointermove", (event) => {
    pixel = viewport.pixelAt(placeOf(event));
    corner = null;
  });
  byId("window").addEventListener("keydown", (event) => {
    if (isShortcut(event)) return;
    const step = ARROW_STEPS[event.key];
    pixel ??= viewport.pixelAt();
    tool.point(pixel);
    if (step) {
      const reach = event.shiftKey ? SHIFT_STEP_PX : 1;
      pixel = viewport.within({ x: pixel.x + step.x * reach, y: pixel.y + step.y * reach });
      tool.point(pixel);
      byId("pointer").scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (["+", "=", "-"].includes(event.key)) {
      viewport.zoomBy(event.key === "-" ? -1 : 1, middleOf(byId("pointer")));
    } else if (event.key === " " || (corner && event.key === "Enter")) {
      corner = corner ? null : pixel;
    } else if (event.key === "Enter") {
      tool.click(pixel);
    } else {
      return;
    }
    if (corner) tool.drag(boxBetween(corner, pixel));
    event.preventDefault();
  });
}
