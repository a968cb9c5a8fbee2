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
 * Keys keep their usual work on other controls, and while the level is out of sight. Where the
 * stepper is in sight too, it has the arrows until play begins.
 * @param {KeyboardEvent} event
 * @returns {Control | undefined}
 */
function controlOf(event) {
  const { target, code } = event;
  if (isShortcut(event) || !(target instanceof Element)) return undefined;
  if (target.matches(".pad") && event.key === "Enter") return /** @type {Control} */ (target.id);
  const outside = !byId("play").contains(target);
  const forStepper = outside && isInView(byId("bench"));
  const taken =
    (outside && isInView(target) && target.matches("button, select, input, summary")) ||
    (code === "Space" && target.matches("#play button")) ||
    (code.startsWith("Arrow") && (forStepper || target.matches("#play input")));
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
      if (document.activeElement === document.body) byId("stage").focus({ preventScroll: true });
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
  // A button that was clicked would keep the space bar.
  for (const id of ["reset-ghost", "copy-design"])
    byId(id).addEventListener("pointerup", () => byId("stage").focus({ preventScroll: true }));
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
