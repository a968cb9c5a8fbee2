// What clicking and dragging on the frame do with each of the app's tools.

import { marksChanged, trimHolding } from "#page/app/edits.js";
import { placeIn } from "#page/app/overlay.js";
import { show } from "#page/common/dom.js";
import { boxHolds } from "#page/common/grid.js";
import { boxBetween } from "#page/pick/grips.js";
import { place as placeMark } from "#page/pick/marks.js";
import { LEAST_SIDE_PX, tileSize } from "#page/pick/tools.js";

/** @import { Editor } from "#page/app/editor.js" */
/** @import { Box, Point } from "#page/common/grid.js" */

/** @type {Record<string, string>} */
export const HINTS = {
  player: "Click the player, or drag a box around it. A click in your box pins the foot.",
  foot: "Click the foot, and the next frame comes. Drag to correct this frame alone.",
  scenery: "If the scrolling is misread, click the same point of the level in each frame.",
  tile: "Drag across one tile.",
  move: "Drag to move the picture.",
};

const FOLLOWED =
  "That sprite is followed already. Click it in a frame where the track is wrong, or drag a box.";

export class Tools {
  name = "player";
  #editor;
  /** @type {Box | null} */
  #dragged = null;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  pans() {
    return this.name === "move";
  }

  /** @param {Point | null} place */
  point(place) {
    placeMark("pointer", place && this.#editor.viewport.pixelOf(place));
  }

  /** @param {Point} pixel */
  #marked(pixel) {
    const { history, projector } = this.#editor;
    const span = { first: projector.shown, last: projector.shown };
    return marksChanged(history.settled, span, { [this.name]: pixel, left_out: false });
  }

  /** @param {{sprite: Box | null, foot: Point | null}} player */
  #choosePlayer(player) {
    const { history, projector } = this.#editor;
    const at = projector.shown;
    history.change({ ...player, ...trimHolding(history.settled, at), at, marks_only: false });
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  drag(from, to) {
    const { viewport, history, projector } = this.#editor;
    projector.goTo(projector.shown);
    if (this.name === "foot" || this.name === "scenery")
      return history.draft(this.#marked(viewport.pixelOf(to)));
    this.#dragged = boxBetween(viewport.pixelOf(from), viewport.pixelOf(to));
    placeMark("dragged", this.#dragged);
  }

  /** @param {boolean} kept */
  drop(kept) {
    const { history, answer } = this.#editor;
    const box = this.#dragged;
    this.#dragged = null;
    placeMark("dragged", null);
    history.settle(kept);
    if (!kept || !box) return;
    if (this.name === "player" && Math.min(box.width, box.height) >= LEAST_SIDE_PX)
      this.#choosePlayer({ sprite: box, foot: null });
    if (this.name !== "tile" || !answer) return;
    const { scale_x, scale_y, tile_px } = answer.data.report.game;
    const length = Math.max(box.width / scale_x, box.height / scale_y);
    if (length >= LEAST_SIDE_PX) history.change({ tile: tileSize(length, tile_px) });
  }

  /** @param {Point} place */
  click(place) {
    const { viewport, history, projector, answer, busy } = this.#editor;
    const [pixel, frame] = [viewport.pixelOf(place), projector.shown];
    if (frame < 0) return;
    const { sprite, at } = history.settled;
    const pins = sprite && at === frame && boxHolds(sprite, pixel);
    // Such a click corrects nothing, and a new search might start from a worse view of the sprite.
    const followed = !busy && !pins && placeIn(answer, frame)?.box;
    if (this.name === "player" && followed && boxHolds(followed, pixel))
      return show("hint", FOLLOWED);
    if (this.name === "player") this.#choosePlayer({ sprite: pins ? sprite : null, foot: pixel });
    const marks = this.name === "foot" || this.name === "scenery";
    if (marks) history.change(this.#marked(pixel));
    projector.goTo(marks ? frame + 1 : frame);
  }
}
