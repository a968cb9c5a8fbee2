// What pointing, dragging and clicking do with each of the tools.

import { byId, show } from "#page/common/dom.js";
import { boxHolds, videoPoint } from "#page/common/grid.js";
import { boxBetween, boxPulled, cursorFor, gripAt, passesMiddle } from "#page/pick/grips.js";
import { place as placeMark } from "#page/pick/marks.js";

/** @import { Point } from "#page/common/grid.js" */
/** @import { History } from "#page/pick/history.js" */
/** @import { Marks, PickData } from "#page/pick/marks.js" */
/** @import { Viewport } from "#page/pick/viewport.js" */

const GRIP_REACH = { mouse: 6, finger: 14 }; // on screen
export const LEAST_SIDE_PX = 3; // a smaller box or tile is a slip of the hand
const USUAL_TILE_STEP = 8;

/**
 * A drag may run between a tile's outer corners or between its corner pixels, which differ by one.
 * @param {number} length of the drag
 * @param {number} detected
 */
export function tileSize(length, detected) {
  const usual = Math.round(length / USUAL_TILE_STEP) * USUAL_TILE_STEP;
  return [detected, usual].find((size) => Math.abs(size - length) < 1.5) ?? Math.round(length);
}

export class Tools {
  name = "player";
  frame; // the one on show
  #data;
  #viewport;
  #history;

  /**
   * @param {PickData} data
   * @param {Viewport} viewport
   * @param {History<Marks>} history
   */
  constructor(data, viewport, history) {
    this.frame = data.frame;
    this.#data = data;
    this.#viewport = viewport;
    this.#history = history;
  }

  /** The player's marks in the frame on show. Those of another frame give way to new ones. */
  get #here() {
    const { frame, box, foot } = this.#history.settled;
    return frame === this.frame
      ? { frame, box, foot }
      : { frame: this.frame, box: null, foot: null };
  }

  /**
   * @param {Point} place
   * @param {boolean} byFinger
   */
  #gripAt(place, byFinger) {
    const { box } = this.#here;
    const reach = GRIP_REACH[byFinger ? "finger" : "mouse"] / this.#viewport.zoom;
    return box && this.name === "player" ? gripAt(box, place, reach) : null;
  }

  /**
   * A swipe beside the box is meant to scroll, not to replace it.
   * @param {Point} place
   * @param {boolean} byFinger
   */
  pans(place, byFinger) {
    const swipe = byFinger && this.name === "player" && !!this.#here.box;
    return this.name === "move" || (swipe && !this.#gripAt(place, byFinger));
  }

  /** @param {Point | null} place */
  point(place) {
    const pixel = place && this.#viewport.pixelOf(place);
    placeMark("pointer", pixel);
    show("pointer-text", pixel ? `video pixel ${videoPoint(this.#data.grid, pixel)}` : "");
    byId("sheet").style.cursor = cursorFor(place && this.#gripAt(place, false));
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {boolean} byFinger
   */
  drag(from, to, byFinger) {
    const [a, b] = [from, to].map((place) => this.#viewport.pixelOf(place));
    if (this.name === "tiles") {
      const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
      const corner = (/** @type {"x" | "y"} */ axis) =>
        Math.round(Math.min(from[axis], to[axis]) - 0.01);
      const tile = Math.max(tileSize(length, this.#data.tiles.size), 1);
      this.#history.draft({ tile, tileCorner: { x: corner("x"), y: corner("y") } });
    } else if (this.name === "player") {
      const here = this.#here;
      // A drag from outside the box to past its middle is meant for a new one.
      const redraws = here.box && !boxHolds(here.box, a) && passesMiddle(here.box, from, to);
      const grip = redraws ? null : this.#gripAt(from, byFinger);
      const shift = { x: b.x - a.x, y: b.y - a.y };
      const box =
        here.box && grip ? boxPulled(here.box, grip, shift, this.#data.grid) : boxBetween(a, b);
      this.#history.draft({ ...here, box });
    }
  }

  /** @param {boolean} kept */
  drop(kept) {
    const { box, tile } = this.#history.shown;
    const side = this.name === "tiles" ? tile : box && Math.min(box.width, box.height);
    this.#history.settle(kept && (side ?? 0) >= LEAST_SIDE_PX);
  }

  /** @param {Point} place */
  click(place) {
    const pixel = this.#viewport.pixelOf(place);
    const { box, frame } = this.#history.settled;
    const boxedElsewhere = box && frame !== this.frame;
    if (this.name === "player" && !boxedElsewhere)
      this.#history.change({ ...this.#here, foot: pixel });
    if (this.name === "tiles") this.#history.change({ tileCorner: pixel });
  }
}
