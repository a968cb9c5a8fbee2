// Draws the level, with the player, the article's ghost and the recorded jump.

import { clamp } from "#page/common/numbers.js";
import { freshContext, readyImage } from "#page/report/canvas.js";

/** @import { Character } from "#page/report/character.js" */
/** @import { Data, Place, PoseName } from "#page/report/data.js" */

/**
 * @typedef {object} Scene
 * @property {Character} player
 * @property {Place[]} ghostArc
 * @property {boolean} ghostInAir
 * @property {Place[]} recorded as far as it has been replayed
 * @property {number} tallestPx of the jumps, which gives the picture its scale
 */

const MOST_ZOOM = 4;
const LEAST_TILES_ACROSS = 9;
const HALO = 3; // on screen
const GHOST_ALPHA = 0.45;
const DOT_RADIUS = 2; // screen pixels

export class Stage {
  #canvas;
  #data;
  #scene;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Data} data
   * @param {() => Scene} scene
   */
  constructor(canvas, data, scene) {
    this.#canvas = canvas;
    this.#data = data;
    this.#scene = scene;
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

  draw = () => {
    const { player, ghostArc, ghostInAir, recorded, tallestPx } = this.#scene();
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const tile = this.#data.report.game.tile_px;
    const ground = this.#data.play?.ground_px ?? [];
    const size = this.#sprite("standing")?.image ?? { width: tile * 0.75, height: tile };
    const lowest = Math.min(...ground) - tile / 2;
    const zoom = Math.min(
      height / (tallestPx + size.height + tile - lowest),
      width / (LEAST_TILES_ACROSS * tile),
      MOST_ZOOM,
    );
    const left = clamp(
      player.x - width / zoom / 2,
      0,
      Math.max(ground.length * tile - width / zoom, 0),
    );
    const bottom = Math.max(lowest, player.height + size.height + tile / 2 - height / zoom);
    const context = freshContext(this.#canvas);
    // From here on, game pixels with the height up.
    context.transform(zoom, 0, 0, -zoom, -left * zoom, height + bottom * zoom);
    context.fillStyle = this.#colour("line");
    ground.forEach((top, column) => {
      for (let y = top - tile; y > lowest - tile; y -= tile)
        context.fillRect(column * tile, y, tile - 1 / zoom, tile - 1 / zoom);
    });
    context.lineWidth = 2 / zoom;
    context.setLineDash([6 / zoom, 5 / zoom]);
    drawArc(context, ghostArc, this.#colour("article"));
    context.setLineDash([]);
    drawArc(context, player.arc, this.#colour("rule"));
    context.fillStyle = this.#colour("soft");
    for (const { x, height: up } of recorded) {
      context.beginPath();
      context.arc(x, up, DOT_RADIUS / zoom, 0, 2 * Math.PI);
      context.fill();
    }
    context.globalAlpha = GHOST_ALPHA;
    if (ghostInAir) this.#drawFigure(context, ghostArc[ghostArc.length - 1], size, "article");
    context.globalAlpha = 1;
    this.#drawFigure(context, player, size, "rule");
  };

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Place} place
   * @param {{width: number, height: number}} size of a figure without a sprite
   * @param {string} colour
   */
  #drawFigure(context, place, size, colour) {
    const { pose, facing } = this.#scene().player;
    const sprite = this.#sprite(pose);
    const { width, height } = sprite?.image ?? size;
    context.save();
    context.fillStyle = this.#colour(colour);
    context.translate(place.x, place.height);
    context.scale(sprite?.mirrored ? -facing : facing, -1);
    // A sprite may have the page's own colour.
    Object.assign(context, { shadowColor: this.#colour("ink"), shadowBlur: sprite ? HALO : 0 });
    if (sprite) context.drawImage(sprite.image, -width / 2, -height);
    else drawStandIn(context, width, height, this.#colour("card"));
    context.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Place[]} arc
 * @param {string} colour
 */
function drawArc(context, arc, colour) {
  context.strokeStyle = colour;
  context.beginPath();
  for (const { x, height } of arc) context.lineTo(x, height);
  context.stroke();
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
