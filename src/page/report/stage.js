// Draws the player and the ghost on a ruled stage, with their arcs against time beside them.

import { freshContext, readyImage } from "#page/report/canvas.js";

/** @import { Data, PoseName } from "#page/report/data.js" */
/** @import { Jumper } from "#page/report/jumper.js" */

/**
 * @typedef {object} Figure
 * @property {Jumper} jumper
 * @property {number[]} fullArc shown faintly, and gives the stage its size
 * @property {"rule" | "article"} series
 */

const GROUND = 26; // screen pixels, as are the next four
const HEADROOM = 14;
const LABEL_WIDTH = 30;
const LEAST_LANE = 52;
const LEAST_ROW = 18;
const ROUND_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500];
const MOST_ZOOM = 6;
const GHOST_ALPHA = 0.45;

export class Stage {
  #canvas;
  #data;
  #figures;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Data} data
   * @param {Figure[]} figures
   */
  constructor(canvas, data, figures) {
    this.#canvas = canvas;
    this.#data = data;
    this.#figures = figures;
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", this.draw);
  }

  /** @param {string} name of one of the page's colours */
  #colour(name) {
    return getComputedStyle(this.#canvas).getPropertyValue(`--${name}`);
  }

  /** @param {PoseName} name */
  #sprite(name) {
    const poses = this.#data.poses;
    const pose = [poses?.[name], poses?.standing, poses?.rising].find((each) => each?.png);
    const image = pose?.png && readyImage(pose.png, this.draw);
    return image ? { image, mirrored: pose.mirrored } : null;
  }

  #layout() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const tilePx = this.#data.report.game.tile_px;
    const size = this.#sprite("standing")?.image ?? { width: tilePx * 0.75, height: tilePx };
    const arcs = this.#figures.flatMap(({ fullArc, jumper }) => [fullArc, jumper.arc]);
    const tallestPx = Math.max(...arcs.flat()) + size.height;
    const zoom = Math.min(
      (height - GROUND - HEADROOM) / tallestPx,
      width / 6 / size.width,
      MOST_ZOOM,
    );
    const lane = Math.max(size.width * zoom * 1.25, LEAST_LANE);
    const arcLeft = LABEL_WIDTH + lane * (this.#figures.length + 0.25);
    const tickWidth = (width - arcLeft - HEADROOM) / Math.max(...arcs.map((arc) => arc.length));
    return {
      width,
      ground: height - GROUND,
      size,
      zoom,
      unit: this.#data.ruler.px * zoom,
      lane,
      arcLeft,
      tickWidth,
    };
  }

  draw = () => {
    const context = freshContext(this.#canvas);
    const layout = this.#layout();
    context.font = `11px ${getComputedStyle(this.#canvas).fontFamily}`;
    this.#drawRules(context, layout);
    this.#figures.forEach((figure, lane) => {
      context.fillStyle = context.strokeStyle = this.#colour(figure.series);
      drawArc(context, layout, figure);
      this.#drawFigure(context, layout, figure, LABEL_WIDTH + (lane + 0.5) * layout.lane);
    });
  };

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Layout} layout
   */
  #drawRules(context, { width, ground, unit }) {
    const perRow = ROUND_STEPS.find((step) => step * unit >= LEAST_ROW) ?? Infinity;
    context.fillStyle = this.#colour("line");
    context.fillRect(0, ground, width, GROUND);
    for (let units = perRow; units * unit < ground - HEADROOM / 2; units += perRow) {
      const y = Math.round(ground - units * unit);
      context.fillStyle = this.#colour("line");
      context.fillRect(LABEL_WIDTH, y, width, 1);
      context.fillStyle = this.#colour("soft");
      context.textAlign = "right";
      context.fillText(`${units}`, LABEL_WIDTH - 8, y + 4);
    }
    context.fillStyle = this.#colour("soft");
    context.textAlign = "right";
    context.fillText(`${this.#data.ruler.symbol} against time →`, width - 10, ground + 17);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Layout} layout
   * @param {Figure} figure
   * @param {number} x
   */
  #drawFigure(context, { ground, zoom, size }, { jumper, series }, x) {
    const ghost = series === "article";
    context.textAlign = "center";
    context.fillText(ghost ? "ghost" : "player", x, ground + 17);
    const sprite = this.#sprite(jumper.pose);
    const { width, height } = sprite?.image ?? size;
    context.save();
    context.globalAlpha = ghost ? GHOST_ALPHA : 1;
    context.translate(x, ground - jumper.height * zoom);
    context.scale(sprite?.mirrored ? -zoom : zoom, zoom);
    if (sprite) context.drawImage(sprite.image, -width / 2, -height);
    else drawStandIn(context, width, height, this.#colour("card"));
    context.restore();
  }
}

/**
 * @typedef {object} Layout in screen pixels
 * @property {number} width
 * @property {number} ground
 * @property {{width: number, height: number}} size of the standing sprite, in game pixels
 * @property {number} zoom
 * @property {number} unit of length
 * @property {number} arcLeft
 * @property {number} tickWidth
 */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {Figure} figure
 */
function drawArc(context, { ground, zoom, arcLeft, tickWidth }, { fullArc, jumper, series }) {
  context.save();
  context.lineJoin = "round";
  context.setLineDash(series === "article" ? [6, 5] : []);
  for (const arc of [fullArc, jumper.arc]) {
    context.globalAlpha = arc === fullArc ? 0.35 : 1;
    context.lineWidth = arc === fullArc ? 1.5 : 2.5;
    context.beginPath();
    arc.forEach((px, tick) => context.lineTo(arcLeft + tick * tickWidth, ground - px * zoom));
    context.stroke();
  }
  context.restore();
}

/**
 * A block with eyes, standing on the origin, for a page that has no sprite.
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 * @param {string} eyeColour
 */
function drawStandIn(context, width, height, eyeColour) {
  context.beginPath();
  context.roundRect(-width / 2, -height, width, height, width / 5);
  context.fill();
  context.fillStyle = eyeColour;
  for (const x of [-0.05, 0.22]) context.fillRect(x * width, -0.78 * height, width / 8, height / 5);
}
