// The ghost's sliders, with the figures and the `design` command that they give.

import { copyOnClick, showCommand } from "#page/common/copy.js";
import { byId, show, typedById } from "#page/common/dom.js";
import { fixed, short } from "#page/common/numbers.js";
import { design } from "#page/report/ghost.js";
import { quantity, valueRow } from "#page/report/parts.js";
import { gravityUnit, lengthIn } from "#page/report/ruler.js";

/** @import { Ruler } from "#page/report/data.js" */
/** @import { Wish } from "#page/report/ghost.js" */

// Height and time run between these shares of what was measured.
const REACH = { least: 0.25, most: 2 };

/**
 * @param {Wish} wish
 * @param {Ruler} ruler
 */
function showWish(wish, ruler) {
  const speed = `${ruler.symbol}/s`;
  show("height-text", lengthIn(ruler, wish.height * ruler.px));
  show("time-text", `${short(wish.time, 3)} s`);
  show("min-height-text", lengthIn(ruler, wish.minHeight * ruler.px));
  const ghost = design(wish);
  show(
    "ghost-rows",
    valueRow("Gravity", quantity(fixed(ghost.gravity), gravityUnit(speed, ghost.gravity))),
    valueRow("Jump velocity", quantity(fixed(ghost.velocity), speed)),
    valueRow("Termination velocity", quantity(fixed(ghost.terminationVelocity), speed)),
    valueRow("Termination time", quantity(fixed(ghost.terminationTime), "s")),
  );
  const [height, time, minHeight] = [wish.height, wish.time, wish.minHeight].map((value) =>
    short(value, 4),
  );
  const cut = minHeight === height ? "" : `--min-height ${minHeight}`;
  showCommand("design-command", ["jumpscope design", `--height ${height}`, `--time ${time}`, cut]);
}

/**
 * @param {Wish} measured in the ruler's unit and seconds
 * @param {Ruler} ruler
 * @param {(wish: Wish) => void} onChange also called at once
 */
export function showSliders(measured, ruler, onChange) {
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
    showWish(wish, ruler);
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
