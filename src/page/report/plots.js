// A passage's plots of height, speed and residual, with one cursor through them all.

import { byId, html, show, svg } from "#page/common/dom.js";
import { drawPlot, drawTimeLabels, xAt } from "#page/report/plot.js";

/** @import { Data } from "#page/report/data.js" */
/** @import { Frame, Passage } from "#page/report/passages.js" */
/** @import { Datum, Plot, Series } from "#page/report/plot.js" */

const PARABOLA_STEPS = 80;
const NARROW_WIDTH = 420;
const LEGEND = {
  measured: "Measured",
  foot: "Foot, where a pose moves it",
  rule: "Fitted rule",
  article: "Article’s parabola",
  doubt: "Doubtful",
};

/**
 * @param {Frame[]} frames
 * @param {(frame: Frame) => number | null} read
 * @param {number} unitPx
 * @returns {Datum[]}
 */
function dataOf(frames, read, unitPx) {
  return frames.map((frame) => {
    const px = read(frame);
    return {
      seconds: frame.seconds,
      value: px === null ? null : px / unitPx,
      doubtful: !!frame.doubt,
    };
  });
}

/**
 * The slope between each datum and the next, placed halfway. A repeated picture has none.
 * @param {Datum[]} data
 * @returns {Datum[]}
 */
function slopesOf(data) {
  return data.slice(1).flatMap((after, i) => {
    const before = data[i];
    const span = after.seconds - before.seconds;
    if (span <= 0) return [];
    const value =
      before.value === null || after.value === null ? null : (after.value - before.value) / span;
    return [
      { seconds: before.seconds + span / 2, value, doubtful: before.doubtful || after.doubtful },
    ];
  });
}

/**
 * @param {Data} data
 * @param {Passage} passage
 * @returns {Datum[]} none for what does not start as a jump from the ground
 */
function parabolaOf({ report: { article, game }, ruler }, { jump, frames }) {
  if (!article || !jump || !["full", "short", "bump"].includes(jump.kind)) return [];
  const end = Math.min(2 * article.seconds_to_apex, frames[frames.length - 1].seconds);
  return Array.from({ length: PARABOLA_STEPS + 1 }, (_, step) => {
    const seconds = (end * step) / PARABOLA_STEPS;
    const tiles = (article.velocity_tiles_s - (article.gravity_tiles_s2 * seconds) / 2) * seconds;
    return { seconds, value: (tiles * game.tile_px) / ruler.px };
  });
}

/**
 * @param {Data} data
 * @param {Passage} passage
 * @returns {Plot[]}
 */
function plotsOf(data, passage) {
  const { frames } = passage;
  const { symbol, px: unitPx } = data.ruler;
  const own = data.source_ruler;
  const movedFoot = (/** @type {Frame} */ { height, body }) =>
    Math.abs((height ?? 0) - (body ?? 0)) >= 1 ? height : null;
  /** @type {Series[]} */
  const heights = [
    { kind: "article", data: parabolaOf(data, passage), clipped: passage.jump?.kind !== "full" },
    { kind: "rule", data: dataOf(frames, (frame) => frame.model, unitPx) },
    { kind: "measured", data: dataOf(frames, (frame) => frame.body, unitPx) },
  ];
  const speeds = heights.map((series) => ({ ...series, data: slopesOf(series.data) }));
  heights.unshift({ kind: "foot", data: dataOf(frames, movedFoot, unitPx) });

  /** @type {Plot[]} */
  const plots = [
    {
      title: `Height, ${symbol}`,
      height: byId("plots").clientWidth < NARROW_WIDTH ? 170 : 230,
      leastRange: [0, Math.min(0.5, 8 / unitPx)],
      series: heights,
    },
    {
      title: `Upward speed, ${symbol}/s`,
      height: 160,
      leastRange: [-16 / unitPx, 16 / unitPx],
      series: speeds,
    },
  ];
  if (frames.some((frame) => frame.residual !== null)) {
    const residuals = dataOf(frames, (frame) => frame.residual, own.px);
    const title = `Residual: measured less rule, ${own.symbol}`;
    plots.push({
      title,
      height: 100,
      leastRange: [-1 / own.px, 1 / own.px],
      series: [{ kind: "measured", data: residuals }],
    });
  }
  return plots;
}

/**
 * @param {Series[]} series
 * @param {boolean} withDoubt
 */
function showLegend(series, withDoubt) {
  const drawn = series.filter(({ data }) => data.some(({ value }) => value !== null));
  const kinds = [...drawn.map(({ kind }) => kind), withDoubt && "doubt"];
  const items = Object.entries(LEGEND)
    .filter(([kind]) => kinds.includes(kind))
    .map(([kind, name]) => {
      const line = kind === "rule" || kind === "article";
      const mark = line
        ? svg("path", { class: kind, d: "M0,5H22" })
        : svg("circle", { class: kind, cx: 5, cy: 5, r: 3 });
      return html("li", {}, svg("svg", { width: line ? 22 : 10, height: 10 }, mark), name);
    });
  show("legend", ...items);
}

/**
 * @param {Data} data
 * @param {Passage} passage
 */
export function showPlots(data, passage) {
  const { frames } = passage;
  const holder = byId("plots");
  const halfTick = 0.5 / data.report.game.tick_rate;
  const axis = {
    width: holder.clientWidth,
    start: frames[0].seconds - halfTick,
    end: frames[frames.length - 1].seconds + halfTick,
  };
  /** @type {[number, number][]} */
  const doubtfulSpans = frames
    .filter((frame) => frame.doubt)
    .map(({ seconds }) => [seconds - halfTick, seconds + halfTick]);

  const plots = plotsOf(data, passage);
  const drawn = plots.map((plot) => drawPlot(plot, axis, doubtfulSpans));
  const origin = passage.jump ? "takeoff" : `frame ${frames[0].number}`;
  show(
    "plots",
    ...drawn.map(({ element }) => element),
    drawTimeLabels(axis, `Seconds since ${origin}`),
  );
  showLegend(plots[0].series, doubtfulSpans.length > 0);

  return {
    /** @param {Frame} frame */
    moveCursor: (frame) => drawn.forEach((plot) => plot.moveCursor(frame.seconds)),
    /**
     * The index of the frame that is nearest to the pointer.
     * @param {MouseEvent} event
     */
    frameUnder(event) {
      const x = event.clientX - holder.getBoundingClientRect().left;
      const distances = frames.map(({ seconds }) => Math.abs(xAt(axis, seconds) - x));
      return distances.indexOf(Math.min(...distances));
    },
  };
}
