// The article's figures beside the fitted rule, and why they differ.

import { byId, html, show } from "#page/common/dom.js";
import { counted, fixed, short } from "#page/common/numbers.js";
import { modelName, quantity, showTabs, valueRow } from "#page/report/parts.js";

/** @import { Article, Data, Estimate, Jump, Model, Part } from "#page/report/data.js" */

const UNITS = ["tiles/s", "px/s", "px/tick"];
const SIGNIFICANT_DIGITS = 4;
// Gravities that are closer than this count as the same in the explanation.
const ALIKE = 0.03;

/** @param {Article} article */
function articleRows(article) {
  /** @type {[string, number | null, string, string][]} */
  const figures = [
    ["Gravity", article.gravity_tiles_s2, "tiles/s²", "g = 2h / t²"],
    ["Jump velocity", article.velocity_tiles_s, "tiles/s", "v = √(2gh)"],
    [
      "Minimum height",
      article.min_height_tiles,
      "tiles",
      "m, the rise after release in the shortest jump",
    ],
    [
      "Termination velocity",
      article.termination_velocity_tiles_s,
      "tiles/s",
      "u = √(v² − 2g(h − m))",
    ],
    ["Termination time", article.termination_time_s, "s", "(v − u) / g"],
  ];
  return figures
    .filter(([, value]) => value !== null)
    .map(([name, value, unit, formula]) => valueRow(name, quantity(fixed(value), unit), formula));
}

/**
 * @param {Estimate} estimate
 * @param {string} units one of UNITS
 */
function inUnits(estimate, units) {
  const inTiles = estimate.tiles_s ?? estimate.tiles_s2;
  const inPixels = estimate.px_s ?? estimate.px_s2;
  if (!inTiles || !inPixels) return { interval: estimate, unit: "×" };
  const interval = [inTiles, inPixels, estimate][UNITS.indexOf(units)];
  return { interval, unit: estimate.tiles_s2 ? `${units}²` : units };
}

/** @param {Estimate} estimate */
function candidateWords({ candidate, px_s, px_s2 }) {
  if (!candidate) return "";
  const { numerator, denominator } = candidate;
  const unit = px_s2 ? " px/tick²" : px_s ? " px/tick" : "";
  return `perhaps ${numerator}${denominator === 1 ? "" : `/${denominator}`}${unit}`;
}

/**
 * @param {string} name
 * @param {Estimate} estimate
 * @param {string} units
 * @param {string} [detail]
 */
function estimateRow(name, estimate, units, detail = "") {
  const { interval, unit } = inUnits(estimate, units);
  const wholeDigits = Math.max(Math.floor(Math.log10(Math.abs(interval.value))) + 1, 0);
  const decimals = Math.max(SIGNIFICANT_DIGITS - wholeDigits, 0);
  return valueRow(
    name,
    quantity(fixed(interval.value, decimals), unit),
    [detail, candidateWords(estimate)].filter(Boolean).join("; "),
    `${fixed(interval.low, decimals)} to ${fixed(interval.high, decimals)}`,
  );
}

/**
 * @param {Model} model
 * @param {Part[]} parts
 * @param {string} units
 */
function modelRows(model, parts, units) {
  const rows = parts.map(({ key, label, remark }) => {
    const name = label[0].toUpperCase() + label.slice(1);
    const value = /** @type {Estimate | number} */ (model[key]);
    return typeof value === "number"
      ? valueRow(name, quantity(`${value}`, "ticks"), remark ?? "")
      : estimateRow(name, value, units, remark ?? "");
  });
  if (model.longest_hold_seconds)
    rows.push(
      valueRow("Longest hold that matters", quantity(fixed(model.longest_hold_seconds), "s")),
    );
  return rows;
}

/**
 * A table for each rule. Only that of the typical jump starts open.
 * @param {Model[]} models
 * @param {Part[][]} parts
 * @param {Model | undefined} typicalModel
 */
function showModels(models, parts, typicalModel) {
  const bodies = models.map(() => html("tbody"));
  const folds = models.map((model, i) => {
    const fit = ` fitted to ${counted(model.jump_count, "jump")}, within ${short(model.replay_max_error_px, 1)} px`;
    const summary = html(
      "summary",
      {},
      modelName(model, models),
      html("span", { class: "unit" }, fit),
    );
    return html(
      "details",
      model === typicalModel ? { open: "" } : {},
      summary,
      html("table", {}, bodies[i]),
    );
  });
  show("models", ...folds);
  showTabs("rule-units", UNITS, (index) =>
    models.forEach((model, i) =>
      bodies[i].replaceChildren(...modelRows(model, parts[i], UNITS[index])),
    ),
  );
}

/**
 * The ways in which a rule is not one parabola.
 * @param {Model} model
 */
function departures(model) {
  const fallRatio = (model.gravity_fall ?? model.gravity_rise).value / model.gravity_rise.value;
  const fall = Number.isFinite(fallRatio) ? `${short(fallRatio, 1)} times the` : "more";
  return [
    model.hold_ticks && "rises at a constant speed while the button is held",
    model.gravity_apex && "changes gravity near the apex",
    Math.abs(fallRatio - 1) > ALIKE && `falls under ${fall} gravity`,
    model.terminal && "limits the speed of a fall",
  ].filter((words) => typeof words === "string");
}

/**
 * @param {Article} article
 * @param {Model} model
 * @param {Jump | null} typical
 */
function difference(article, model, typical) {
  const ratio = article.gravity_tiles_s2 / (model.gravity_rise.tiles_s2?.value ?? 0);
  const percent = Math.round(100 * Math.abs(ratio - 1));
  const gap = !Number.isFinite(ratio)
    ? "is not the game’s"
    : percent === 0
      ? "is within 1% of the game’s on the way up"
      : `is ${percent}% ${ratio > 1 ? "above" : "below"} the game’s on the way up`;
  const ways = departures(model);
  const topTicks = typical?.apex_ticks ?? 0;
  const rest = topTicks > 1 ? `the first of ${topTicks} frames` : "the first frame";
  const more =
    ways.length > 0
      ? `its one parabola cannot show that the game ${new Intl.ListFormat("en-GB").format(ways)}`
      : "it counts whole pixels, whereas the rule is fitted to every frame";
  return `The article’s gravity ${gap}: it stops the clock at ${rest} on the top row, and ${more}.`;
}

/**
 * @param {Data} data
 * @param {Jump | null} typical
 */
export function showConstants({ report: { article, models }, parts }, typical) {
  byId("constants").hidden = !article && models.length === 0;
  byId("article").hidden = !article;
  byId("rule").hidden = models.length === 0;
  if (article) show("article-rows", ...articleRows(article));
  const model = models.at(typical?.model ?? 0);
  showModels(models, parts, model);
  if (article && model) show("difference", difference(article, model, typical));
  else
    show(
      "difference",
      `This clip was not enough for ${article ? "a rule" : "the article’s figures"}.`,
    );
}
