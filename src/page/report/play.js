// "Play it": the clock that steps the player and the ghosts through the level, and what they reached.

import { byId, html, onWidthChange, show, typedById } from "#page/common/dom.js";
import { clamp, fixed } from "#page/common/numbers.js";
import { Character } from "#page/report/character.js";
import { listenToControls } from "#page/report/controls.js";
import { design, stepGhost } from "#page/report/ghost.js";
import { fullArc, Jumper } from "#page/report/jumper.js";
import { showModelMenu } from "#page/report/parts.js";
import { showSliders } from "#page/report/sliders.js";
import { Stage } from "#page/report/stage.js";

/** @import { Control } from "#page/report/controls.js" */
/** @import { Data, Place, Play } from "#page/report/data.js" */
/** @import { Wish } from "#page/report/ghost.js" */

// After a longer stall, such as a hidden tab, play goes on from where it was.
const LONGEST_FRAME_MS = 250;
const HALF_WIDTH_TILES = 0.375;
const BY_SPEED = -1; // in the menu of rules

/**
 * @param {number[]} heights of the columns; the first and the last are walls
 * @param {number} tile
 * @returns {import("#page/report/character.js").Ground}
 */
function groundOf(heights, tile) {
  const walled = [Infinity, ...heights.slice(1, -1), Infinity];
  const at = (/** @type {number} */ tiles) =>
    walled[clamp(Math.floor(tiles), 0, walled.length - 1)];
  return (x) => Math.max(at(x / tile - HALF_WIDTH_TILES), at(x / tile + HALF_WIDTH_TILES));
}

class Playground {
  #data;
  #play;
  #ground;
  #stage;
  #player;
  #ghost = new Jumper();
  /** @type {import("#page/report/jumper.js").Step} */
  #ghostStep = () => {};
  /** @type {Place[]} */
  #ghostArc = [];
  /** @type {Place & {facing: number, model: number, ticks: number} | null} */
  #takeoff = null;
  #tallestPx = 0;
  #keys = { stick: 0, run: false, jump: false, dash: false };
  #running = false;
  #lastMs = 0;
  #ticksDue = 0;

  /**
   * @param {Data} data
   * @param {Play} play
   */
  constructor(data, play) {
    const canvas = typedById("stage", HTMLCanvasElement);
    this.#data = data;
    this.#play = play;
    this.#ground = groundOf(play.ground_px, data.report.game.tile_px);
    this.#player = this.#newPlayer(play.jumps);
    this.#stage = new Stage(canvas, data, () => ({
      player: this.#player,
      ghostArc: this.#ghostArc,
      ghostInAir: this.#ghost.inAir,
      recorded: this.#recorded(),
      tallestPx: this.#tallestPx,
    }));
    onWidthChange(canvas, this.#stage.draw);
  }

  /** @param {Play["jumps"]} jumps */
  #newPlayer(jumps) {
    return new Character({ ...this.#play, jumps }, this.#data.report.models, this.#ground);
  }

  #recorded() {
    const from = this.#takeoff;
    if (!from) return [];
    return this.#play.paths[from.model]
      .filter(({ tick }) => tick <= from.ticks)
      .map(({ x, height }) => ({ x: from.x + from.facing * x, height: from.height + height }));
  }

  /** @param {number} model or BY_SPEED */
  setModel(model) {
    const { models, movement } = this.#data.report;
    const jumps = model === BY_SPEED ? this.#play.jumps : [{ model, from_speed: 0 }];
    this.#player = this.#newPlayer(jumps);
    const hints = [
      this.#play.run_speed > 0 && "Shift runs.",
      this.#play.moves.dash.distance_px && "X dashes.",
      models.some(({ kind }) => kind === "double") && "Press again in the air for the double jump.",
      !models[jumps[0].model].cut &&
        "The clip shows no jump cut short, so the player ignores an early release.",
      !movement && "It shows no steady run, so the speed is a default.",
    ];
    show("play-hint", hints.filter(Boolean).join(" "));
    this.#forget();
  }

  /** @param {Wish} wish in the ruler's unit and seconds */
  setWish({ height, time, minHeight }) {
    const { ruler, report } = this.#data;
    const ghost = design({
      height: height * ruler.px,
      time: time * report.game.tick_rate,
      minHeight: minHeight * ruler.px,
    });
    this.#ghostStep = (flight, held) => stepGhost(ghost, flight, held);
    const heights = report.models.map((model) => model.height_px);
    this.#tallestPx = Math.max(...fullArc(this.#ghostStep), ...heights);
    this.#forget();
  }

  #forget() {
    this.#ghost = new Jumper();
    this.#ghostArc = [];
    this.#player.arc = [];
    this.#takeoff = null;
    for (const id of ["player-outcome", "ghost-outcome"]) show(id);
    this.#stage.draw();
  }

  /** @param {Set<Control>} held */
  setControls(held) {
    // The ticks that are already due belong to the keys as they were.
    if (this.#running) this.#catchUp();
    const pressed = held.has("jump") && !this.#keys.jump;
    const stick = Number(held.has("right")) - Number(held.has("left"));
    this.#keys = { stick, run: held.has("run"), jump: held.has("jump"), dash: held.has("dash") };
    if (this.#running && !pressed) return;
    this.#lastMs = performance.now();
    this.#ticksDue = 0;
    this.#tick(); // at once, so that the shortest tap counts
    if (!this.#running) requestAnimationFrame(this.#animate);
    this.#running = true;
  }

  #tick() {
    const player = this.#player;
    player.tick(this.#keys);
    if (player.launched !== null) {
      this.#takeoff = { ...player.arc[0], facing: player.facing, model: player.launched, ticks: 0 };
      this.#ghost.jump(this.#ghostStep);
      this.#ghostArc = [player.arc[0]];
    }
    if (!this.#takeoff) return;
    this.#takeoff.ticks++;
    if (!this.#ghost.inAir) return;
    this.#ghost.tick(this.#keys.jump);
    const height = this.#takeoff.height + (this.#ghost.arc.at(-1) ?? 0);
    const ground = this.#ground(player.x);
    const lands = height <= ground && height < (this.#ghostArc.at(-1)?.height ?? 0);
    this.#ghostArc.push({ x: player.x, height: lands ? ground : height });
    if (lands) this.#ghost = new Jumper();
  }

  #catchUp() {
    const nowMs = performance.now();
    const seconds = Math.min(nowMs - this.#lastMs, LONGEST_FRAME_MS) / 1000;
    this.#ticksDue += seconds * this.#data.report.game.tick_rate;
    this.#lastMs = nowMs;
    for (; this.#ticksDue >= 1; this.#ticksDue--) this.#tick();
  }

  #animate = () => {
    this.#catchUp();
    this.#stage.draw();
    const replaying =
      this.#takeoff && this.#recorded().length < this.#play.paths[this.#takeoff.model].length;
    const inAir = this.#player.inAir || this.#ghost.inAir;
    this.#running = inAir || this.#player.moving || this.#keys.stick !== 0 || Boolean(replaying);
    if (this.#running) requestAnimationFrame(this.#animate);
    if (inAir) return;
    this.#showOutcome("player-outcome", "Player", this.#player.arc);
    this.#showOutcome("ghost-outcome", "Ghost", this.#ghostArc);
  };

  /**
   * @param {string} id
   * @param {string} name
   * @param {Place[]} arc
   */
  #showOutcome(id, name, arc) {
    if (arc.length === 0) return;
    const { px, symbol } = this.#data.ruler;
    const height = (Math.max(...arc.map((place) => place.height)) - arc[0].height) / px;
    const far = Math.abs(arc[arc.length - 1].x - arc[0].x) / px;
    const seconds = (arc.length - 1) / this.#data.report.game.tick_rate;
    const text = `${name}: ${fixed(height)} ${symbol} up, ${fixed(far)} along, ${fixed(seconds)} s in the air`;
    // A screen reader would repeat it in every frame.
    if (byId(id).textContent !== text) show(id, text);
  }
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
  const { play, report } = data;
  if (!play) return;
  byId("play").hidden = false;
  byId("run").hidden = !play.run_speed;
  byId("dash").hidden = !play.moves.dash.distance_px;
  const playground = new Playground(data, play);
  if (play.jumps.length > 1)
    byId("play-model").append(html("option", { value: BY_SPEED }, "Jump by speed"));
  showModelMenu("play-model", report.models, (model) => playground.setModel(model));
  showSliders(measuredWish(data), data.ruler, (wish) => playground.setWish(wish));
  listenToControls((held) => playground.setControls(held));
}
