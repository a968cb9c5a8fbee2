// The feet that the user has corrected, and the command that measures again with them.

import { copyOnClick, showCommand } from "#page/common/copy.js";
import { byId, html, show } from "#page/common/dom.js";
import { gamePoint, videoPoint } from "#page/common/grid.js";
import { forShell } from "#page/common/shell.js";
import { keep, recall } from "#page/common/storage.js";
import { outputFolder } from "#page/report/folder.js";

/** @import { Point } from "#page/common/grid.js" */
/** @import { Data } from "#page/report/data.js" */

export class Fixes {
  /** @type {Map<number, {foot: Point, text: string}>} by frame; the foot is in game pixels */
  #fixes = new Map();
  #data;
  #onChange;

  /**
   * Starts with the fixes from before a reload, or else those that this report was measured with.
   * @param {Data} data
   * @param {() => void} onChange
   */
  constructor(data, onChange) {
    this.#data = data;
    this.#onChange = onChange;
    for (const { frame, x, y } of data.rerun.fixes)
      this.#fixes.set(frame, { foot: gamePoint(data.report.game, { x, y }), text: `${x},${y}` });
    const kept = /** @type {[number, {foot: Point, text: string}][] | null} */ (recall(this.#key));
    if (kept) this.#fixes = new Map(kept);
    copyOnClick("copy-fixes", "fix-command");
    byId("clear-fixes").addEventListener("click", () => this.#remove([...this.#fixes.keys()]));
    this.#show();
  }

  // A report that was measured again has another.
  get #key() {
    return `${location.pathname} ${JSON.stringify(this.#data.rerun)}`;
  }

  /** @param {number} frame */
  at(frame) {
    return this.#fixes.get(frame)?.foot ?? null;
  }

  /**
   * Giving the same pixel again takes the fix back.
   * @param {number} frame
   * @param {Point} foot
   */
  toggle(frame, foot) {
    const old = this.at(frame);
    if (old?.x === foot.x && old.y === foot.y) this.#fixes.delete(frame);
    else this.#fixes.set(frame, { foot, text: videoPoint(this.#data.report.game, foot) });
    this.#show();
    this.#onChange();
  }

  /** @param {number[]} frames */
  #remove(frames) {
    for (const frame of frames) this.#fixes.delete(frame);
    this.#show();
    this.#onChange();
    // The button that was pressed may be gone.
    byId("frame").focus({ preventScroll: true });
  }

  #show() {
    const { command, fixes: inForce } = this.#data.rerun;
    const fixes = [...this.#fixes].sort(([a], [b]) => a - b);
    keep(this.#key, fixes);
    const folder = outputFolder(this.#data);
    showCommand("fix-command", [
      command,
      folder.isDefault ? "" : `-o ${folder.word}`,
      ...fixes.map(([frame, { text }]) => `--fix ${forShell(`${frame}=${text}`)}`),
    ]);
    const chips = fixes.map(([frame]) => {
      const chip = html(
        "button",
        { "aria-label": `Remove the fix in frame ${frame}` },
        `${frame} ×`,
      );
      chip.addEventListener("click", () => this.#remove([frame]));
      return chip;
    });
    show("fix-list", ...chips);
    byId("fixes").hidden = fixes.length + inForce.length === 0;
  }
}
