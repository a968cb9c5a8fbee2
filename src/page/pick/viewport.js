// Zooming and panning the frame.

import { byId, onWidthChange } from "#page/common/dom.js";
import { clamp } from "#page/common/numbers.js";

/** @import { Point } from "#page/common/grid.js" */

// Screen pixels for each game pixel. Whole numbers keep the pixels even.
const ZOOMS = [1 / 16, 1 / 8, 1 / 4, 1 / 3, 1 / 2, 3 / 4, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const LEAST_GRID_ZOOM = 6;
// A touchpad sends many small turns of the wheel, where a mouse sends one of about 100.
const WHEEL_PER_STEP = 50;
const CALM_SHARE = 0.3; // of the window, each way from its middle

export class Viewport {
  #window = byId("window");
  #sheet = byId("sheet");
  #grid;
  #fills;
  #zoom = 1;
  #fitted = true;
  #wheel = 0;

  /**
   * @param {{width: number, height: number}} grid
   * @param {boolean} [fills] whether to fit the window even with uneven pixels
   */
  constructor(grid, fills = false) {
    this.#fills = fills;
    this.#grid = grid;
    this.#sheet.style.setProperty("--columns", `${grid.width}`);
    this.#sheet.style.setProperty("--rows", `${grid.height}`);
    this.#window.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    onWidthChange(this.#window, () => this.#fitted && this.fit());
  }

  fit() {
    const { offsetWidth, offsetHeight } = this.#window;
    const room = Math.min(offsetWidth / this.#grid.width, offsetHeight / this.#grid.height);
    this.#setZoom(room >= 2 && !this.#fills ? Math.floor(room) : room);
    this.#fitted = true;
  }

  /**
   * Zooms one step in or out.
   * @param {number} direction
   * @param {Point} [anchor] the place on screen that stays where it is; the middle by default
   */
  zoomBy(direction, anchor = middleOf(this.#window)) {
    const next =
      direction > 0
        ? ZOOMS.find((zoom) => zoom > this.#zoom)
        : ZOOMS.findLast((zoom) => zoom < this.#zoom);
    if (!next) return;
    const place = this.placeAt(anchor);
    this.#setZoom(next);
    this.#fitted = false;
    const moved = this.placeAt(anchor);
    this.panBy({ x: (moved.x - place.x) * next, y: (moved.y - place.y) * next });
  }

  /**
   * @param {Point} shift of the picture, on screen
   * @param {boolean} [pageToo] what the picture cannot scroll, the page does
   */
  panBy(shift, pageToo = false) {
    const wanted = this.#window.scrollTop - shift.y;
    this.#window.scrollBy(-shift.x, -shift.y);
    if (pageToo) scrollBy(0, wanted - this.#window.scrollTop);
  }

  /**
   * Brings a pixel back to the middle once it nears the window's edge.
   * @param {Point} pixel
   */
  keepInView(pixel) {
    const middle = this.placeAt();
    const shift = (/** @type {"x" | "y"} */ axis, /** @type {number} */ side) => {
      const away = (middle[axis] - pixel[axis]) * this.#zoom;
      return Math.abs(away) > CALM_SHARE * side ? away : 0;
    };
    const { clientWidth, clientHeight } = this.#window;
    this.panBy({ x: shift("x", clientWidth), y: shift("y", clientHeight) });
  }

  /** Screen pixels for each game pixel. */
  get zoom() {
    return this.#zoom;
  }

  /**
   * In game pixels, with fractions.
   * @param {Point} [point] on screen; the middle by default
   */
  placeAt(point = middleOf(this.#window)) {
    const { left, top } = this.#sheet.getBoundingClientRect();
    return { x: (point.x - left) / this.#zoom, y: (point.y - top) / this.#zoom };
  }

  /**
   * The nearest game pixel.
   * @param {Point} place
   */
  pixelOf({ x, y }) {
    return {
      x: clamp(Math.floor(x), 0, this.#grid.width - 1),
      y: clamp(Math.floor(y), 0, this.#grid.height - 1),
    };
  }

  /** @param {Point} place */
  middleOfPixel(place) {
    const { x, y } = this.pixelOf(place);
    return { x: x + 0.5, y: y + 0.5 };
  }

  /** @param {number} zoom */
  #setZoom(zoom) {
    this.#zoom = zoom;
    this.#sheet.style.setProperty("--pixel", `${zoom}px`);
    this.#sheet.classList.toggle("fine", zoom >= LEAST_GRID_ZOOM);
    this.#sheet.classList.toggle("reduced", zoom < 1);
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    this.#wheel += event.deltaY;
    if (Math.abs(this.#wheel) < WHEEL_PER_STEP) return;
    this.zoomBy(-this.#wheel, { x: event.clientX, y: event.clientY });
    this.#wheel = 0;
  }
}

/** @param {Element} element */
export function middleOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}
