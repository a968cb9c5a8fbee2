// The feet that the user has corrected, as --fix options.

import { copyOnClick, showCommand } from "#page/common/copy.js";
import { byId } from "#page/common/dom.js";
import { videoPoint } from "#page/common/grid.js";

/** @import { Grid, Point } from "#page/common/grid.js" */

export class Fixes {
  /** @type {Map<number, Point>} by frame, in game pixels */
  #feet = new Map();
  #grid;
  #onChange;

  /**
   * @param {Grid} grid
   * @param {() => void} onChange
   */
  constructor(grid, onChange) {
    this.#grid = grid;
    this.#onChange = onChange;
    copyOnClick("copy-fixes", "fix-options");
    byId("clear-fixes").addEventListener("click", () => {
      this.#feet.clear();
      this.#changed();
    });
  }

  /** @param {number} frame */
  at(frame) {
    return this.#feet.get(frame) ?? null;
  }

  /**
   * Giving the same pixel again takes the fix back.
   * @param {number} frame
   * @param {Point} foot
   */
  toggle(frame, foot) {
    const old = this.at(frame);
    if (old?.x === foot.x && old.y === foot.y) this.#feet.delete(frame);
    else this.#feet.set(frame, foot);
    this.#changed();
  }

  #changed() {
    const options = [...this.#feet]
      .sort(([a], [b]) => a - b)
      .map(([frame, foot]) => `--fix ${frame}=${videoPoint(this.#grid, foot)}`);
    showCommand("fix-options", options);
    byId("fixes").hidden = options.length === 0;
    this.#onChange();
  }
}
