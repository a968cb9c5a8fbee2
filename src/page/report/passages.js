// The stretches of the clip that the stepper offers, as lists of frames.

import { counted } from "#page/common/numbers.js";
import { lengthIn } from "#page/report/ruler.js";

/** @import { Crop, Data, Jump, PassageData, Ruler, Status } from "#page/report/data.js" */

/**
 * Heights are game pixels above the takeoff, or above the first standing level outside a jump.
 * @typedef {object} Frame
 * @property {number} number
 * @property {number} clipSeconds
 * @property {number} seconds of game time since takeoff, or since the passage began
 * @property {Status} status
 * @property {string} doubt why the frame deserves a look, or ""
 * @property {import("#page/common/grid.js").Point | null} foot on screen
 * @property {number | null} height of the foot
 * @property {number | null} body
 * @property {number | null} model
 * @property {number | null} residual the body less the model
 * @property {Crop | null} crop
 */

/**
 * @typedef {object} Passage
 * @property {Jump | null} jump
 * @property {number} jumpNumber from 1; 0 when it is not a jump
 * @property {boolean} typical
 * @property {boolean} shortened
 * @property {Frame[]} frames
 */

// Rounding and a change of pose explain this much between the sprite and the rule.
const EXPLAINED_PX = 2;

/** @type {Record<Status, string>} */
const DOUBTS = {
  seen: "",
  fixed: "",
  inferred: "Hidden: the foot is inferred",
  camera: "Scrolling in doubt",
  lost: "Lost",
};

/**
 * @param {number | null} value
 * @param {number | null} base
 */
function less(value, base) {
  return value === null || base === null ? null : value - base;
}

/**
 * @param {PassageData} passage
 * @param {Jump | null} jump
 * @param {number} tickRate
 * @returns {Frame[]}
 */
function readFrames({ columns, crops, first_frame }, jump, tickRate) {
  const firstTick = jump
    ? columns.tick[jump.takeoff_frame - first_frame] + jump.takeoff_delay_ticks
    : columns.tick[0];
  const level = jump?.takeoff_height_px ?? 0;
  return columns.status.map((status, i) => {
    const [x, y] = [columns.foot_x[i], columns.foot_y[i]];
    const number = first_frame + i;
    // The margins may reach into the flight of the jump before or after.
    const inFlight =
      jump && number >= jump.takeoff_frame && number <= (jump.landing_frame ?? number);
    const model = inFlight ? columns.model_px[i] : null;
    const residual = less(columns.body_px[i], model);
    return {
      number,
      clipSeconds: columns.time_ms[i] / 1000,
      seconds: (columns.tick[i] - firstTick) / tickRate,
      status,
      doubt: DOUBTS[status] || (Math.abs(residual ?? 0) > EXPLAINED_PX ? "Off the rule" : ""),
      foot: x === null || y === null ? null : { x, y },
      height: less(columns.height_px[i], level),
      body: less(columns.body_px[i], level),
      model: less(model, level),
      residual,
      crop: crops[i]?.png ? crops[i] : null,
    };
  });
}

/**
 * @param {Data} data
 * @returns {Passage[]} in the clip's order
 */
export function readPassages({ passages, report }) {
  const jumps = report.jumps.values();
  const read = passages.map((passage) => {
    const jump = passage.jump === null ? null : (jumps.next().value ?? null);
    return {
      jump,
      jumpNumber: passage.jump === null ? 0 : passage.jump + 1,
      typical: passage.jump === report.article?.jump,
      shortened: passage.shortened,
      frames: readFrames(passage, jump, report.game.tick_rate),
    };
  });
  return read.sort((a, b) => a.frames[0].number - b.frames[0].number);
}

/** @param {Passage} passage */
export function doubtCount({ frames }) {
  return frames.filter((frame) => frame.doubt).length;
}

/**
 * @param {Passage} passage
 * @param {Ruler} ruler
 * @param {boolean} brief for a narrow screen
 */
export function passageName(passage, ruler, brief) {
  const { jump, frames } = passage;
  const doubts = doubtCount(passage);
  const typical = brief ? "typical" : "full, the typical one";
  const parts = jump
    ? [
        `${brief ? "" : "Jump "}${passage.jumpNumber}`,
        passage.typical ? typical : jump.kind,
        jump.height_px && lengthIn(ruler, jump.height_px),
        !brief && `from frame ${jump.takeoff_frame}`,
      ]
    : [`Frames ${frames[0].number}–${frames[frames.length - 1].number}`, !brief && "no jump"];
  const warning = doubts && (brief ? "⚠" : `⚠ ${counted(doubts, "doubtful frame")}`);
  return [...parts, warning].filter(Boolean).join(" · ");
}
