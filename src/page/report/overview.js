// The foot's height through the whole clip, with the chosen passage and the doubtful frames marked.

import { byId, show, svg } from "#page/common/dom.js";
import { pathThrough } from "#page/report/plot.js";

/** @import { Data } from "#page/report/data.js" */
/** @import { Passage } from "#page/report/passages.js" */

const HEIGHT = 52; // the labels go below
const INSET = 5;
const LEAST_RANGE_PX = 16;
const LEAST_MARK_WIDTH = 2;

/**
 * @param {Data} data
 * @param {Passage} passage
 */
export function showOverview({ overview, report }, { frames }) {
  const width = byId("overview").clientWidth;
  const first = report.video.first_frame ?? 0;
  const frameWidth = width / report.video.frames;
  const stepWidth = frameWidth * overview.step_frames;
  const known = overview.height_px.filter((px) => px !== null);
  const low = Math.min(0, ...known);
  const range = Math.max(low + LEAST_RANGE_PX, ...known) - low;

  /** @type {(look: string, x: number, span: number) => SVGElement} */
  const band = (look, x, span) =>
    svg("rect", {
      class: look,
      x,
      y: 0.5,
      width: Math.max(span, LEAST_MARK_WIDTH),
      height: HEIGHT,
    });
  const line = pathThrough(
    overview.height_px.map((px, step) =>
      px === null
        ? null
        : [(step + 0.5) * stepWidth, HEIGHT - INSET - ((px - low) / range) * (HEIGHT - 2 * INSET)],
    ),
  );
  const labelY = HEIGHT + 14;
  show(
    "overview",
    svg(
      "svg",
      { width, height: "100%", role: "img", "aria-label": "Height through the whole clip" },
      band("chosen", (frames[0].number - first) * frameWidth, frames.length * frameWidth),
      svg(
        "g",
        { class: "doubt-marks", "shape-rendering": "crispEdges" },
        ...overview.doubtful_steps.map((step) => band("", step * stepWidth, stepWidth)),
      ),
      svg("path", { d: line }),
      svg("text", { x: 0, y: labelY }, `frame ${first}`),
      svg(
        "text",
        { x: width, y: labelY, "text-anchor": "end" },
        `${first + report.video.frames - 1}`,
      ),
    ),
  );
}

/**
 * The number of the frame under the pointer.
 * @param {Data} data
 * @param {MouseEvent} event
 */
export function overviewFrameUnder({ report: { video } }, event) {
  const { left, width } = byId("overview").getBoundingClientRect();
  return (video.first_frame ?? 0) + Math.floor(((event.clientX - left) / width) * video.frames);
}
