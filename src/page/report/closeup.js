// The enlarged picture of one frame, with a pixel grid and the foot marked.

import { byId, typedById } from "#page/common/dom.js";
import { boxHolds } from "#page/common/grid.js";
import { clamp } from "#page/common/numbers.js";
import { freshContext, readyImage } from "#page/report/canvas.js";

/** @import { Box, Point } from "#page/common/grid.js" */
/** @import { Crop } from "#page/report/data.js" */

// Below this many screen pixels for each of the game's, a single one cannot be seen or hit.
const LEAST_FINE_ZOOM = 4;
const ZOOMED_SIDE_PX = 48;
const ARM_LENGTH = 40;
// These lie over the game's picture, so they do not follow the page's theme.
const COLOURS = { grid: "#8886", foot: "#ffe800", fix: "#2dff7a", pointer: "#fff", edge: "#000" };

export class Closeup {
  canvas = typedById("closeup", HTMLCanvasElement);
  /** @type {Crop | null} */
  #crop = null;
  /** @type {Box} the part of the crop that is shown */
  #view = { x: 0, y: 0, width: 1, height: 1 };
  /** @type {Record<"pointer" | "foot" | "fix", Point | null>} */
  #marks = { pointer: null, foot: null, fix: null };

  /**
   * @param {(pixel: Point) => void} onPick
   * @param {() => void} onZoom which is to show the frame again
   */
  constructor(onPick, onZoom) {
    this.canvas.addEventListener("click", (event) => {
      const pixel = this.#pixelUnder(event);
      if (!pixel) return;
      if (!this.isCoarse()) return onPick(pixel);
      this.#zoomOn(pixel);
      onZoom();
    });
    this.canvas.addEventListener("mousemove", (event) => this.#point(this.#pixelUnder(event)));
    this.canvas.addEventListener("mouseleave", () => this.#point(null));
    byId("zoom-out").addEventListener("click", () => {
      this.#view = this.#crop ?? this.#view;
      this.canvas.focus({ preventScroll: true });
      onZoom();
    });
  }

  /**
   * @param {Crop | null} crop
   * @param {Point | null} foot
   * @param {Point | null} fix
   */
  show(crop, foot, fix) {
    if (crop && crop !== this.#crop) this.#view = crop;
    this.#crop = crop;
    this.#marks = { pointer: null, foot, fix };
    this.canvas.hidden = !crop;
    byId("zoom-out").hidden = !crop || this.#view === crop;
    this.#draw();
  }

  /** Whether a click zooms in, rather than picks a pixel. */
  isCoarse() {
    return this.#layout().zoom < LEAST_FINE_ZOOM && this.#view.width > ZOOMED_SIDE_PX;
  }

  /** @param {Point} pixel */
  #zoomOn(pixel) {
    const whole = this.#view;
    const width = Math.min(ZOOMED_SIDE_PX, whole.width);
    const height = Math.min(ZOOMED_SIDE_PX, whole.height);
    const x = clamp(pixel.x - (width >> 1), whole.x, whole.x + whole.width - width);
    const y = clamp(pixel.y - (height >> 1), whole.y, whole.y + whole.height - height);
    this.#view = { x, y, width, height };
  }

  /** @param {Point | null} pixel */
  #point(pixel) {
    this.#marks.pointer = pixel;
    this.#draw();
  }

  /** A game pixel is drawn `zoom` wide, and the game's own corner would lie at `left`, `top`. */
  #layout() {
    const { x, y, width, height } = this.#view;
    const side = this.canvas.clientWidth;
    const zoom = side / Math.max(width, height);
    return {
      zoom,
      left: side / 2 - (x + width / 2) * zoom,
      top: side / 2 - (y + height / 2) * zoom,
    };
  }

  /** @param {MouseEvent} event */
  #pixelUnder(event) {
    const { zoom, left, top } = this.#layout();
    // offsetX and clientWidth are rounded, which in a wide view is a whole game pixel.
    const box = this.canvas.getBoundingClientRect();
    const stretch = this.canvas.clientWidth / box.width;
    const pixel = {
      x: Math.floor(((event.clientX - box.left) * stretch - left) / zoom),
      y: Math.floor(((event.clientY - box.top) * stretch - top) / zoom),
    };
    return boxHolds(this.#view, pixel) ? pixel : null;
  }

  #draw = () => {
    const crop = this.#crop;
    // The last picture stays up until this one is ready, so stepping does not flicker.
    const image = crop?.png && readyImage(crop.png, this.#draw);
    if (!crop || !image) return;
    const context = freshContext(this.canvas);
    const { zoom, left, top } = this.#layout();
    this.canvas.style.cursor = this.isCoarse() ? "zoom-in" : "";
    context.translate(left, top);
    context.drawImage(image, crop.x * zoom, crop.y * zoom, crop.width * zoom, crop.height * zoom);
    if (zoom >= LEAST_FINE_ZOOM) drawGrid(context, this.#view, zoom);
    const { pointer, foot, fix } = this.#marks;
    if (foot) drawMark(context, foot, zoom, COLOURS.foot, true);
    if (fix) drawMark(context, fix, zoom, COLOURS.fix, true);
    if (pointer && !this.isCoarse()) drawMark(context, pointer, zoom, COLOURS.pointer, false);
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Box} view
 * @param {number} zoom
 */
function drawGrid(context, { x, y, width, height }, zoom) {
  const hair = 1 / devicePixelRatio;
  const snapped = (/** @type {number} */ at) => Math.round((at * zoom) / hair) * hair;
  context.fillStyle = COLOURS.grid;
  for (let i = 1; i < width; i++)
    context.fillRect(x * zoom + snapped(i), y * zoom, hair, height * zoom);
  for (let i = 1; i < height; i++)
    context.fillRect(x * zoom, y * zoom + snapped(i), width * zoom, hair);
}

/**
 * Frames a pixel without covering it.
 * @param {CanvasRenderingContext2D} context
 * @param {Point} pixel
 * @param {number} zoom
 * @param {string} colour
 * @param {boolean} withArms which show its row
 */
function drawMark(context, pixel, zoom, colour, withArms) {
  const [x, y] = [(pixel.x + 0.5) * zoom, (pixel.y + 0.5) * zoom];
  const reach = zoom / 2 + 1;

  context.beginPath();
  context.rect(x - reach, y - reach, 2 * reach, 2 * reach);
  for (const side of withArms ? [-1, 1] : []) {
    context.moveTo(x + side * reach, y);
    context.lineTo(x + side * (reach + ARM_LENGTH), y);
  }
  Object.assign(context, { strokeStyle: COLOURS.edge, lineWidth: 4 }).stroke();
  Object.assign(context, { strokeStyle: colour, lineWidth: 2 }).stroke();
}
