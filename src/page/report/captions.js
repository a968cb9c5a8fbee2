// The words around the stepper's picture.

import { html, show } from "#page/common/dom.js";
import { videoPoint } from "#page/common/grid.js";
import { fixed } from "#page/common/numbers.js";
import { entry, withOptionsMarked } from "#page/report/parts.js";
import { lengthIn } from "#page/report/ruler.js";

/** @import { Data, Jump } from "#page/report/data.js" */
/** @import { Frame } from "#page/report/passages.js" */

/**
 * @param {Frame} frame
 * @param {Jump | null} jump
 */
export function statusWords(frame, jump) {
  const words = [
    frame.number === jump?.takeoff_frame && "Takeoff",
    frame.number === jump?.apex_frame && jump.kind !== "fall" && "Apex",
    frame.number === jump?.landing_frame && "Landing",
    frame.status === "fixed" && "Marked by hand",
    frame.doubt,
  ];
  return words.filter(Boolean).join(" · ");
}

/**
 * @param {Data} data
 * @param {Frame} frame
 * @param {boolean} wideView
 */
function hintFor({ with_pictures, positions }, { crop, foot }, wideView) {
  if (positions) return [];
  if (!with_pictures)
    return withOptionsMarked("To see the frames here, measure without `--frames none`.");
  if (!crop) return [];
  if (wideView) return ["Click the player to zoom in, and then click the foot."];
  if (!foot)
    return ["If the player is here, click the foot. The first lost frame has a wider view."];
  return [
    "Mark in the wrong place? Click the true foot, or move it with ",
    html("kbd", {}, "Shift"),
    " and the arrow keys.",
  ];
}

/**
 * @param {Data} data
 * @param {Frame} frame
 * @param {boolean} wideView
 */
export function showCaptions(data, frame, wideView) {
  const { number, clipSeconds, height, foot, crop } = frame;
  const pixel = foot && { x: Math.round(foot.x), y: Math.round(foot.y) };
  show(
    "readout",
    entry("Frame", `${number}`),
    entry("Time", `${fixed(clipSeconds)} s`),
    entry("Height", height === null ? "–" : lengthIn(data.source_ruler, height)),
    data.positions ? "" : entry("Foot", pixel ? videoPoint(data.report.game, pixel) : "–"),
  );
  const missing = `This picture was left out. \`jumpscope frame\` shows it, with \`--at ${number}\`.`;
  show(
    "no-picture",
    data.with_pictures && !crop ? html("span", {}, ...withOptionsMarked(missing)) : "",
  );
  show("closeup-hint", ...hintFor(data, frame, wideView));
}
