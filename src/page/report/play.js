// "Play it": the button, the clock that steps the player and the ghost, and what they reached.

import { byId, isInView, isShortcut, onWidthChange, show, typedById } from "#page/common/dom.js";
import { fixed } from "#page/common/numbers.js";
import { design, stepGhost } from "#page/report/ghost.js";
import { fullArc, Jumper } from "#page/report/jumper.js";
import { showModelMenu } from "#page/report/parts.js";
import { stepRule } from "#page/report/rule.js";
import { showSliders } from "#page/report/sliders.js";
import { Stage } from "#page/report/stage.js";

/** @import { Data, Model } from "#page/report/data.js" */
/** @import { Wish } from "#page/report/ghost.js" */
/** @import { Step } from "#page/report/jumper.js" */
/** @typedef {import("#page/report/stage.js").Figure & {step: Step}} Actor */

// After a longer stall, such as a hidden tab, the jump goes on from where it was.
const LONGEST_FRAME_MS = 250;

/**
 * @param {Actor["series"]} series
 * @returns {Actor}
 */
function newActor(series) {
  return { jumper: new Jumper(), fullArc: [], series, step: () => {} };
}

/**
 * @param {Model} model
 * @returns {Step}
 */
function stepOf(model) {
  return (flight, held) => stepRule(model, flight, held);
}

class Playground {
  #game;
  #ruler;
  #stage;
  #double;
  #player = newActor("rule");
  #ghost = newActor("article");
  #held = false;
  #running = false;
  #lastMs = 0;
  #ticksDue = 0;

  /** @param {Data} data */
  constructor(data) {
    const canvas = typedById("stage", HTMLCanvasElement);
    this.#game = data.report.game;
    this.#ruler = data.ruler;
    this.#double = data.report.models.find((model) => model.kind === "double");
    this.#stage = new Stage(canvas, data, [this.#player, this.#ghost]);
    onWidthChange(canvas, this.#stage.draw);
  }

  /** @param {Model} model */
  setModel(model) {
    this.#setStep(this.#player, stepOf(model));
    const hints = [
      !model.cut && "The clip shows no jump cut short, so the player ignores an early release.",
      this.#double && "Press again in the air for the double jump.",
    ];
    show("play-hint", hints.filter(Boolean).join(" "));
  }

  /** @param {Wish} wish in the ruler's unit and seconds */
  setWish({ height, time, minHeight }) {
    const [{ px }, { tick_rate }] = [this.#ruler, this.#game];
    const ghost = design({
      height: height * px,
      time: time * tick_rate,
      minHeight: minHeight * px,
    });
    this.#setStep(this.#ghost, (flight, held) => stepGhost(ghost, flight, held));
  }

  /**
   * @param {Actor} actor
   * @param {Step} step
   */
  #setStep(actor, step) {
    Object.assign(actor, { step, fullArc: fullArc(step), jumper: new Jumper() });
    for (const id of ["player-outcome", "ghost-outcome"]) show(id);
    this.#stage.draw();
  }

  /** @param {boolean} held */
  setHeld(held) {
    // The ticks that are already due belong to the button as it was.
    this.#catchUp();
    if (held && !this.#held) this.#press();
    this.#held = held;
    byId("jump").classList.toggle("held", held);
  }

  #press() {
    if (this.#player.jumper.inAir) {
      if (this.#double) this.#player.jumper.doubleJump(stepOf(this.#double));
      return;
    }
    for (const { jumper, step } of [this.#player, this.#ghost]) jumper.jump(step);
    this.#ticksDue = 1;
    if (!this.#running) requestAnimationFrame(this.#animate);
    this.#running = true;
  }

  get #jumpers() {
    return [this.#player.jumper, this.#ghost.jumper];
  }

  #catchUp() {
    const nowMs = performance.now();
    this.#ticksDue +=
      (Math.min(nowMs - this.#lastMs, LONGEST_FRAME_MS) / 1000) * this.#game.tick_rate;
    this.#lastMs = nowMs;
    for (; this.#ticksDue >= 1; this.#ticksDue--)
      this.#jumpers.forEach((jumper) => jumper.tick(this.#held));
  }

  #animate = () => {
    this.#catchUp();
    this.#stage.draw();
    this.#running = this.#jumpers.some((jumper) => jumper.inAir);
    if (this.#running) {
      requestAnimationFrame(this.#animate);
    } else {
      show("player-outcome", this.#outcome("Player", this.#player.jumper.arc));
      show("ghost-outcome", this.#outcome("Ghost", this.#ghost.jumper.arc));
    }
  };

  /**
   * @param {string} name
   * @param {number[]} arc
   */
  #outcome(name, arc) {
    if (arc.length === 0) return "";
    const height = Math.max(...arc) / this.#ruler.px;
    const seconds = (arc.length - 1) / this.#game.tick_rate;
    return `${name}: ${fixed(height)} ${this.#ruler.symbol}, ${fixed(seconds)} s in the air`;
  }
}

/** @param {(held: boolean) => void} setHeld */
function listenToButton(setHeld) {
  const button = byId("jump");
  let heldKey = "";
  addEventListener("keydown", (event) => {
    if (isShortcut(event) || !(event.target instanceof Element)) return;
    const onButton = event.target === button;
    // The space bar keeps its usual work on other sections' controls, and while the stage is out
    // of sight. Enter still works this section's own.
    const elsewhere = !byId("play").contains(event.target) && isInView(event.target);
    const taken = event.target.matches("button, select, input, summary") && elsewhere;
    const free = !taken && isInView(byId("stage"));
    if (!(event.key === " " ? onButton || free : event.key === "Enter" && onButton)) return;
    event.preventDefault();
    heldKey = event.key;
    setHeld(true);
  });
  addEventListener("keyup", (event) => {
    if (event.key !== heldKey) return;
    event.preventDefault(); // Firefox would press the button in focus
    heldKey = "";
    setHeld(false);
  });
  for (const element of [button, byId("stage")])
    element.addEventListener("pointerdown", (event) => {
      if (event.button === 0) setHeld(true);
    });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const type of ["pointerup", "pointercancel", "blur"])
    addEventListener(type, () => setHeld(false));
}

/**
 * @param {Data} data with at least one model
 * @returns {Wish}
 */
function measuredWish({ report: { article, models, game }, ruler }) {
  const { height_px, height_tiles, seconds_to_apex: time } = article ?? models[0];
  const minHeightPx = (article?.min_height_tiles ?? height_tiles) * game.tile_px;
  return { height: height_px / ruler.px, time, minHeight: minHeightPx / ruler.px };
}

/** @param {Data} data */
export function showPlay(data) {
  const { models } = data.report;
  if (models.length === 0) return;
  byId("play").hidden = false;
  const playground = new Playground(data);
  showModelMenu("play-model", models, (index) => playground.setModel(models[index]));
  showSliders(measuredWish(data), data.ruler, (wish) => playground.setWish(wish));
  listenToButton((held) => playground.setHeld(held));
}
