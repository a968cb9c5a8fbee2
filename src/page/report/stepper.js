// Choosing a jump and stepping through it, with the close-up and the plots in step.

import {
  ARROW_STEPS,
  byId,
  html,
  isInView,
  isShortcut,
  onWidthChange,
  show,
  typedById,
} from "#page/common/dom.js";
import { boxHolds } from "#page/common/grid.js";
import { clamp } from "#page/common/numbers.js";
import { readyImage } from "#page/report/canvas.js";
import { showCaptions, statusWords } from "#page/report/captions.js";
import { Closeup } from "#page/report/closeup.js";
import { Fixes } from "#page/report/fixes.js";
import { overviewFrameUnder, showOverview } from "#page/report/overview.js";
import { passageName } from "#page/report/passages.js";
import { showPlots } from "#page/report/plots.js";

/** @import { Point } from "#page/common/grid.js" */
/** @import { Data } from "#page/report/data.js" */
/** @import { Passage } from "#page/report/passages.js" */

// A finger that moves less than this sideways may be starting to scroll the page.
const SWIPE_SLACK = 10;
const NARROW = matchMedia("(max-width: 36rem)");

/**
 * The passage that has the first frame, and most of those up to the last.
 * @param {Passage[]} passages
 * @param {number} first
 * @param {number} [last]
 */
function passageWith(passages, first, last = first) {
  const reach = (/** @type {Passage} */ { frames }) =>
    Math.min(frames[frames.length - 1].number, last);
  return passages
    .filter((passage) => passage.frames[0].number <= first && reach(passage) >= first)
    .sort((a, b) => reach(b) - reach(a))[0];
}

class Stepper {
  #data;
  #passages;
  #passage;
  #index = 0; // of the frame, in the passage
  #plots;
  #fixes;
  #closeup = new Closeup(
    (pixel) => this.#fixes.toggle(this.#frame.number, pixel),
    () => this.#showFrame(),
  );
  #menu = typedById("passage", HTMLSelectElement);
  #slider = typedById("frame", HTMLInputElement);

  /**
   * @param {Data} data
   * @param {Passage[]} passages at least one
   */
  constructor(data, passages) {
    this.#data = data;
    this.#passages = passages;
    this.#passage = passages.find((passage) => passage.typical) ?? passages[0];
    this.#plots = showPlots(data, this.#passage);
    this.#fixes = new Fixes(data, () => this.#showFrame());
    this.#menu.append(...passages.map(() => html("option")));
    this.#nameOptions();
    NARROW.addEventListener("change", () => this.#nameOptions());
    this.#listenToControls();
    this.#listenToPointer();
    addEventListener("keydown", (event) => this.#onKey(event));
    onWidthChange(byId("plots"), () => this.#showPassage());
    this.choose(this.#passage);
  }

  get #frame() {
    return this.#passage.frames[this.#index];
  }

  /**
   * @param {Passage} passage
   * @param {number} [frameNumber] by default the first doubtful frame, or else the takeoff
   */
  choose(passage, frameNumber) {
    const { frames, jump } = passage;
    const number =
      frameNumber ?? frames.find((frame) => frame.doubt)?.number ?? jump?.takeoff_frame ?? 0;
    this.#passage = passage;
    this.#index = clamp(number - frames[0].number, 0, frames.length - 1);
    for (const { crop } of frames) if (crop?.png) readyImage(crop.png, () => {});
    this.#showPassage();
  }

  /** @param {number} index */
  #goTo(index) {
    this.#index = clamp(index, 0, this.#passage.frames.length - 1);
    this.#showFrame();
  }

  /**
   * Goes on into a neighbouring passage where that has the frame.
   * @param {number} step
   */
  #stepBy(step) {
    const number = this.#frame.number + step;
    const next = !this.#passage.frames[this.#index + step] && passageWith(this.#passages, number);
    if (next) this.choose(next, number);
    else this.#goTo(this.#index + step);
  }

  #nameOptions() {
    this.#passages.forEach((passage, i) => {
      this.#menu.options[i].text = passageName(passage, this.#data.ruler, NARROW.matches);
    });
  }

  #listenToControls() {
    const chooseBy = (/** @type {number} */ step) => {
      const passage = this.#passages[this.#menu.selectedIndex + step];
      if (passage) this.choose(passage);
    };
    this.#menu.addEventListener("change", () => chooseBy(0));
    byId("earlier").addEventListener("click", () => chooseBy(-1));
    byId("later").addEventListener("click", () => chooseBy(1));
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    byId("back").addEventListener("click", () => this.#stepBy(-1));
    byId("forward").addEventListener("click", () => this.#stepBy(1));
  }

  #listenToPointer() {
    const plots = byId("plots");
    const follow = (/** @type {MouseEvent} */ event) => this.#goTo(this.#plots.frameUnder(event));
    /** @type {PointerEvent | null} where a finger came down, until it has gone sideways */
    let touch = null;
    plots.addEventListener("pointerdown", (event) => {
      touch = event.pointerType === "touch" ? event : null;
      if (!touch && event.buttons === 1) follow(event);
    });
    plots.addEventListener("pointermove", (event) => {
      const [right, down] = touch ? [event.x - touch.x, event.y - touch.y] : [0, 0];
      if (Math.abs(right) > Math.max(SWIPE_SLACK, Math.abs(down))) touch = null;
      if (!touch && event.buttons === 1) follow(event);
    });
    plots.addEventListener("click", follow);
    byId("overview").addEventListener("click", (event) => {
      const number = overviewFrameUnder(this.#data, event);
      const distances = this.#passages.map(({ frames }) =>
        Math.max(frames[0].number - number, number - frames[frames.length - 1].number),
      );
      this.choose(this.#passages[distances.indexOf(Math.min(...distances))], number);
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = ARROW_STEPS[event.key];
    if (!step || event.defaultPrevented || isShortcut(event) || !(event.target instanceof Element))
      return;
    const inside = byId("stepper").contains(event.target);
    const usesArrows = event.target.matches("input, pre") && !inside;
    if (!inside && (usesArrows || !isInView(byId("bench")))) return;
    const selecting = event.target.matches("select, code") || getSelection()?.type === "Range";
    if (event.shiftKey && selecting) return;
    if (event.shiftKey) this.#nudgeFoot(step);
    else if (step.x !== 0) this.#stepBy(step.x);
    else return;
    event.preventDefault();
  }

  /** @param {Point} step */
  #nudgeFoot(step) {
    const { crop, foot, number } = this.#frame;
    if (!crop) return;
    const from = this.#fixes.at(number) ??
      foot ?? { x: crop.x + crop.width / 2, y: crop.y + crop.height / 2 };
    const to = { x: Math.round(from.x) + step.x, y: Math.round(from.y) + step.y };
    if (boxHolds(crop, to)) this.#fixes.toggle(number, to);
  }

  #showPassage() {
    const index = this.#passages.indexOf(this.#passage);
    this.#menu.selectedIndex = index;
    // A disabled button would lose the keyboard's focus.
    byId("earlier").setAttribute("aria-disabled", `${index === 0}`);
    byId("later").setAttribute("aria-disabled", `${index === this.#passages.length - 1}`);
    this.#slider.max = `${this.#passage.frames.length - 1}`;
    this.#plots = showPlots(this.#data, this.#passage);
    showOverview(this.#data, this.#passage);
    this.#showFrame();
  }

  #showFrame() {
    const frame = this.#frame;
    const status = statusWords(frame, this.#passage.jump);
    this.#slider.value = `${this.#index}`;
    this.#slider.setAttribute("aria-valuetext", `Frame ${frame.number}. ${status}`);
    this.#plots.moveCursor(frame);
    this.#closeup.show(frame.crop, frame.foot, this.#fixes.at(frame.number));
    this.#closeup.canvas.parentElement?.classList.toggle("doubtful", frame.doubt !== "");
    show("frame-status", status);
    this.#showMarks();
    showCaptions(this.#data, frame, this.#closeup.isCoarse());
  }

  #showMarks() {
    const marks = this.#passage.frames.map(({ number, doubt }) =>
      html("i", { class: this.#fixes.at(number) ? "corrected" : doubt && "doubtful" }),
    );
    show("frame-marks", ...marks);
  }
}

/** @typedef {ReturnType<typeof showStepper>} StepperLink how other sections lead to it */

/**
 * @param {Data} data
 * @param {Passage[]} passages
 */
export function showStepper(data, passages) {
  byId("stepper").hidden = passages.length === 0;
  byId("stepper-task").hidden = !data.with_pictures;
  byId("bench").classList.toggle("plain", !data.with_pictures);
  const stepper = passages.length > 0 ? new Stepper(data, passages) : null;
  return {
    /** @type {(first: number, last: number) => Passage | undefined} */
    passageWith: (first, last) => passageWith(passages, first, last),
    /**
     * @param {Passage} passage
     * @param {number} [frameNumber]
     */
    open(passage, frameNumber) {
      stepper?.choose(passage, frameNumber);
      byId("stepper").scrollIntoView();
      byId("frame").focus({ preventScroll: true });
    },
  };
}
