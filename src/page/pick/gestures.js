// Turns a mouse, fingers or the keyboard into pointing, dragging and clicking on the frame.

import { ARROW_STEPS, byId, isShortcut } from "#page/common/dom.js";
import { middleOf } from "#page/pick/viewport.js";

/** @import { Point } from "#page/common/grid.js" */
/** @import { Viewport } from "#page/pick/viewport.js" */

/**
 * Places are in game pixels, with fractions.
 * @typedef {object} Tool
 * @property {(place: Point, byFinger: boolean) => boolean} pans whether a drag from there moves the picture
 * @property {(place: Point | null) => void} point
 * @property {(from: Point, to: Point, byFinger: boolean) => void} drag called all through the drag
 * @property {(kept: boolean) => void} drop
 * @property {(place: Point) => void} click
 */

// A press that moves less than this on screen is a click.
const CLICK_SLACK = 5;
const PINCH_STEP = 1.3;
const SHIFT_STEP_PX = 8;

/** @param {MouseEvent} event */
function screenPoint(event) {
  return { x: event.clientX, y: event.clientY };
}

/** @param {Point[]} points two of them */
function pinchOf([a, b]) {
  return {
    middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 },
    span: Math.hypot(a.x - b.x, a.y - b.y),
  };
}

export class Gestures {
  #viewport;
  #tool;
  /** @type {Map<number, Point>} the pointers that are down, on screen */
  #pointers = new Map();
  /** @type {{place: Point, start: Point, kind: "click" | "drag" | "pan"} | null} */
  #press = null;
  #pinchSpan = 0; // at the last step of the zoom
  /** @type {Point | null} the middle of the pixel that the keys point at */
  #keyPlace = null;
  /** @type {Point | null} where a drag by keys began */
  #keyStart = null;

  /**
   * @param {Viewport} viewport
   * @param {Tool} tool
   */
  constructor(viewport, tool) {
    this.#viewport = viewport;
    this.#tool = tool;
    const sheet = byId("sheet");
    sheet.addEventListener("pointerdown", (event) => this.#onDown(event));
    sheet.addEventListener("pointermove", (event) => this.#onMove(event));
    sheet.addEventListener("pointerup", (event) => this.#onUp(event, true));
    sheet.addEventListener("pointercancel", (event) => this.#onUp(event, false));
    sheet.addEventListener("pointerleave", () => tool.point(null));
    byId("window").addEventListener("keydown", (event) => this.#onKey(event));
    byId("window").addEventListener("blur", () => this.#keyStart && this.cancel());
  }

  /** Ends a drag, and puts back what it changed. */
  cancel() {
    this.#press = this.#keyStart = null;
    this.#tool.drop(false);
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    if (event.button > 1) return;
    byId("window").focus({ preventScroll: true }); // what was being typed is settled first
    this.cancel();
    const start = screenPoint(event);
    const place = this.#viewport.placeAt(start);
    this.#pointers.set(event.pointerId, start);
    byId("sheet").setPointerCapture(event.pointerId);
    if (this.#pointers.size > 1) this.#pinchSpan = pinchOf([...this.#pointers.values()]).span;
    else this.#press = { place, start, kind: event.button === 1 ? "pan" : "click" };
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const [point, before] = [screenPoint(event), this.#pointers.get(event.pointerId)];
    if (before && this.#pointers.size > 1) return this.#pinch(event.pointerId, point);
    const place = this.#viewport.placeAt(point);
    if (!this.#keyStart) this.#keyPlace = this.#viewport.middleOfPixel(place);
    this.#tool.point(place);
    if (!before) return;
    this.#pointers.set(event.pointerId, point);
    const [press, byFinger] = [this.#press, event.pointerType === "touch"];
    if (!press) return;
    if (
      press.kind === "click" &&
      Math.hypot(point.x - press.start.x, point.y - press.start.y) > CLICK_SLACK
    )
      press.kind = this.#tool.pans(press.place, byFinger) ? "pan" : "drag";
    if (press.kind === "drag") this.#tool.drag(press.place, place, byFinger);
    if (press.kind === "pan")
      this.#viewport.panBy({ x: point.x - before.x, y: point.y - before.y }, byFinger);
  }

  /**
   * @param {number} pointerId
   * @param {Point} point
   */
  #pinch(pointerId, point) {
    const before = pinchOf([...this.#pointers.values()]);
    const { middle, span } = pinchOf([...this.#pointers.set(pointerId, point).values()]);
    this.#viewport.panBy({ x: middle.x - before.middle.x, y: middle.y - before.middle.y });
    if (span < this.#pinchSpan * PINCH_STEP && span > this.#pinchSpan / PINCH_STEP) return;
    this.#viewport.zoomBy(span - this.#pinchSpan, middle);
    this.#pinchSpan = span;
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} meant
   */
  #onUp(event, meant) {
    this.#pointers.delete(event.pointerId);
    if (meant && this.#press?.kind === "click") this.#tool.click(this.#press.place);
    this.#tool.drop(meant);
    this.#press = null;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (isShortcut(event)) return;
    const step = ARROW_STEPS[event.key];
    const reach = event.shiftKey ? SHIFT_STEP_PX : 1;
    const from = this.#keyPlace ?? this.#viewport.placeAt();
    const place = this.#viewport.middleOfPixel(
      step ? { x: from.x + step.x * reach, y: from.y + step.y * reach } : from,
    );
    this.#keyPlace = place;
    this.#tool.point(place);
    if (step) {
      byId("pointer").scrollIntoView({ block: "nearest", inline: "nearest" });
      if (this.#keyStart) this.#tool.drag(this.#keyStart, place, false);
    } else if (["+", "=", "-"].includes(event.key)) {
      this.#viewport.zoomBy(event.key === "-" ? -1 : 1, middleOf(byId("pointer")));
    } else if (event.key === " " || (this.#keyStart && event.key === "Enter")) {
      this.#tool.drop(true);
      this.#keyStart = this.#keyStart ? null : place;
    } else if (event.key === "Enter") {
      this.#tool.click(place);
    } else {
      return;
    }
    event.preventDefault();
  }
}
