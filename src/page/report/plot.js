// One plot against time, as SVG at its size on screen so that the text stays legible.

import { svg } from "#page/common/dom.js";
import { short } from "#page/common/numbers.js";

/** @typedef {{seconds: number, value: number | null, doubtful?: boolean}} Datum */
/**
 * @typedef {object} Series
 * @property {"measured" | "foot" | "rule" | "article"} kind the first two are dots, the others lines
 * @property {Datum[]} data
 * @property {boolean} [clipped] it does not widen the range
 */
/**
 * @typedef {object} Plot
 * @property {string} title
 * @property {number} height on screen
 * @property {[number, number]} leastRange
 * @property {Series[]} series
 */
/** @typedef {{width: number, start: number, end: number}} TimeAxis */

const MARGIN = { left: 38, right: 10, top: 24, bottom: 8 };
const TIME_LABEL_HEIGHT = 34;
const TICK_SPACING = { x: 70, y: 34 };
const DOT_RADIUS = 2.4;

/**
 * Round values between two ends, about `count` of them and at least two.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 * @returns {number[]}
 */
export function roundValues(low, high, count) {
  const rough = (high - low) / Math.max(count, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough * 0.8) ?? 10);
  const values = [];
  for (let i = Math.ceil(low / step); i * step <= high; i++) values.push(i * step);
  return values.length >= 2 || !(high > low) ? values : roundValues(low, high, count + 1);
}

/**
 * @param {TimeAxis} axis
 * @param {number} seconds
 */
export function xAt({ width, start, end }, seconds) {
  return MARGIN.left + ((seconds - start) / (end - start)) * (width - MARGIN.left - MARGIN.right);
}

/**
 * A path through points, broken where one is missing.
 * @param {([number, number] | null)[]} points
 */
export function pathThrough(points) {
  const steps = points.map((point, i) =>
    point ? `${points[i - 1] ? "L" : "M"}${short(point[0], 1)},${short(point[1], 1)}` : "",
  );
  return steps.join("");
}

/** @param {Plot} plot */
function rangeOf({ series, leastRange }) {
  const values = series.flatMap(({ data, clipped }) =>
    clipped ? [] : data.map((d) => d.value ?? 0),
  );
  const low = Math.min(leastRange[0], ...values);
  const high = Math.max(leastRange[1], ...values);
  const room = (high - low) * 0.06;
  return [low - room, high + room];
}

/**
 * @param {Series} series
 * @param {(datum: Datum) => [number, number] | null} place
 */
function seriesMarks({ kind, data }, place) {
  if (kind === "rule" || kind === "article")
    return [svg("path", { class: kind, d: pathThrough(data.map(place)) })];
  return data.flatMap((datum) => {
    const point = place(datum);
    const look = datum.doubtful ? "doubt" : kind;
    return point ? [svg("circle", { class: look, cx: point[0], cy: point[1], r: DOT_RADIUS })] : [];
  });
}

/** @param {TimeAxis} axis */
function timeTicks(axis) {
  return roundValues(axis.start, axis.end, axis.width / TICK_SPACING.x);
}

/**
 * @param {Plot} plot
 * @param {TimeAxis} axis
 * @param {[number, number][]} doubtfulSpans in seconds
 * @returns {{element: SVGElement, moveCursor: (seconds: number) => void}}
 */
export function drawPlot(plot, axis, doubtfulSpans) {
  const [low, high] = rangeOf(plot);
  const [top, bottom] = [MARGIN.top, plot.height - MARGIN.bottom];
  const [left, right] = [xAt(axis, axis.start), xAt(axis, axis.end)];
  const yAt = (/** @type {number} */ value) =>
    bottom - ((value - low) / (high - low)) * (bottom - top);

  const element = svg("svg", {
    width: axis.width,
    height: plot.height,
    role: "img",
    "aria-label": plot.title,
  });
  element.append(svg("text", { class: "title", x: 0, y: 14 }, plot.title));
  for (const [from, to] of doubtfulSpans) {
    const [x, width] = [xAt(axis, from), xAt(axis, to) - xAt(axis, from)];
    element.append(svg("rect", { class: "doubt-band", x, y: top, width, height: bottom - top }));
  }
  for (const x of timeTicks(axis).map((seconds) => xAt(axis, seconds)))
    element.append(svg("line", { class: "gridline", x1: x, x2: x, y1: top, y2: bottom }));
  for (const value of roundValues(low, high, (bottom - top) / TICK_SPACING.y)) {
    const y = yAt(value);
    element.append(
      svg("line", { class: value ? "gridline" : "zero", x1: left, x2: right, y1: y, y2: y }),
      svg("text", { x: left - 6, y: y + 4, "text-anchor": "end" }, short(value, 3)),
    );
  }

  /** @type {(datum: Datum) => [number, number] | null} */
  const place = ({ seconds, value }) =>
    value === null || value < low || value > high ? null : [xAt(axis, seconds), yAt(value)];
  const cursor = svg("line", { class: "cursor", y1: top, y2: bottom });
  element.append(cursor, ...plot.series.flatMap((series) => seriesMarks(series, place)));
  return {
    element,
    moveCursor: (seconds) => cursor.setAttribute("transform", `translate(${xAt(axis, seconds)})`),
  };
}

/**
 * @param {TimeAxis} axis
 * @param {string} title
 */
export function drawTimeLabels(axis, title) {
  const labels = timeTicks(axis).map((seconds) =>
    svg("text", { x: xAt(axis, seconds), y: 10, "text-anchor": "middle" }, short(seconds, 3)),
  );
  const middle = xAt(axis, (axis.start + axis.end) / 2);
  return svg(
    "svg",
    { width: axis.width, height: TIME_LABEL_HEIGHT, "aria-hidden": "true" },
    ...labels,
    svg("text", { x: middle, y: 28, "text-anchor": "middle" }, title),
  );
}
