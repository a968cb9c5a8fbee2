// The ghost's sliders, with the figures and the `design` command that they give.

import { copyOnClick, showCommand } from "#page/common/copy.js";
import { byId, show, typedById } from "#page/common/dom.js";
import { counted, fixed, short } from "#page/common/numbers.js";
import { design } from "#page/report/ghost.js";
import { quantity, valueRow } from "#page/report/parts.js";

/** @import { Wish } from "#page/report/ghost.js" */

// Height and time run between these shares of what was measured.
const REACH = { least: 0.25, most: 2 };

/** @param {Wish} wish */
function showWish(wish) {
  show("height-text", counted(wish.height, "tile"));
  show("time-text", `${short(wish.time, 3)} s`);
  show("min-height-text", counted(wish.minHeight, "tile"));
  const ghost = design(wish);
  show(
    "ghost-rows",
    valueRow("Gravity", quantity(fixed(ghost.gravity), "tiles/s²")),
    valueRow("Jump velocity", quantity(fixed(ghost.velocity), "tiles/s")),
    valueRow("Termination velocity", quantity(fixed(ghost.terminationVelocity), "tiles/s")),
    valueRow("Termination time", quantity(fixed(ghost.terminationTime), "s")),
  );
  const [height, time, minHeight] = [wish.height, wish.time, wish.minHeight].map((value) =>
    short(value, 4),
  );
  const cut = minHeight === height ? "" : `--min-height ${minHeight}`;
  showCommand("design-command", ["jumpscope design", `--height ${height}`, `--time ${time}`, cut]);
}

/**
 * @param {Wish} measured in tiles and seconds
 * @param {(wish: Wish) => void} onChange also called at once
 */
export function showSliders(measured, onChange) {
  const sliders = {
    height: typedById("height", HTMLInputElement),
    time: typedById("time", HTMLInputElement),
    minHeight: typedById("min-height", HTMLInputElement),
  };
  let wish = measured;

  /** @param {Wish} wanted */
  function set(wanted) {
    wish = { ...wanted, minHeight: Math.min(wanted.minHeight, wanted.height) };
    Object.assign(sliders.minHeight, { min: 0, max: wish.height, value: wish.minHeight });
    showWish(wish);
    onChange(wish);
  }

  function reset() {
    for (const name of /** @type {const} */ (["height", "time"])) {
      const value = measured[name];
      Object.assign(sliders[name], { min: value * REACH.least, max: value * REACH.most, value });
    }
    set(measured);
  }

  for (const [name, slider] of Object.entries(sliders))
    slider.addEventListener("input", () =>
      set({ ...wish, [name]: Math.max(Number(short(slider.valueAsNumber)), 0.01) }),
    );
  byId("reset-ghost").addEventListener("click", reset);
  copyOnClick("copy-design", "design-command");
  reset();
}
