// The keys and the on-screen buttons that play the level.

import { byId, isInView, isShortcut } from "#page/common/dom.js";

/** @typedef {"left" | "right" | "run" | "dash" | "jump"} Control also the id of its button */

/** @type {Record<string, Control | undefined>} by the key's place on the keyboard */
const CONTROLS = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ShiftLeft: "run",
  ShiftRight: "run",
  KeyX: "dash",
  Space: "jump",
};

/**
 * Keys keep their usual work on other sections' controls, and while the level is out of sight.
 * @param {KeyboardEvent} event
 * @returns {Control | undefined}
 */
function controlOf(event) {
  const { target, code } = event;
  if (isShortcut(event) || !(target instanceof Element)) return undefined;
  if (target.matches(".pad") && event.key === "Enter") return /** @type {Control} */ (target.id);
  const elsewhere = !byId("play").contains(target) && isInView(target);
  const taken =
    (elsewhere && target.matches("button, select, input, summary")) ||
    (code.startsWith("Arrow") && target.matches("#play input"));
  return target.matches(".pad") || (!taken && isInView(byId("stage"))) ? CONTROLS[code] : undefined;
}

/** @param {(held: Set<Control>) => void} onChange */
export function listenToControls(onChange) {
  /** @type {Map<string | number, Control>} by the key or the pointer that holds it */
  const holds = new Map();
  function tell() {
    const held = new Set(holds.values());
    for (const pad of document.querySelectorAll(".pad"))
      pad.classList.toggle("held", held.has(/** @type {Control} */ (pad.id)));
    onChange(held);
  }
  addEventListener(
    "keydown",
    (event) => {
      const control = controlOf(event);
      if (!control) return;
      event.preventDefault();
      holds.set(event.code, control);
      tell();
    },
    { capture: true }, // before the stepper, which has the same arrows
  );
  addEventListener("keyup", (event) => {
    if (!holds.delete(event.code)) return;
    event.preventDefault(); // Firefox would press the button in focus
    tell();
  });
  for (const id of /** @type {const} */ (["left", "right", "run", "dash", "jump", "stage"])) {
    byId(id).addEventListener("contextmenu", (event) => event.preventDefault());
    byId(id).addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      holds.set(event.pointerId, id === "stage" ? "jump" : id);
      tell();
    });
  }
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
    addEventListener(type, (event) => holds.delete(event.pointerId) && tell());
  addEventListener("blur", () => {
    holds.clear();
    tell();
  });
}
