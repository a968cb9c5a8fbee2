// The article's figures beside the fitted rule, and why they differ.

import { byId, html, show } from "#page/common/dom.js";
import { counted, fixed, short } from "#page/common/numbers.js";
import { modelName, quantity, showTabs, valueRow } from "#page/report/parts.js";
import { gravityUnit, lengthIn } from "#page/report/ruler.js";

/** @import { Article, Data, Estimate, Game, Jump, Model, Part } from "#page/report/data.js" */

/**
 * A choice of the unit switch.
 * @typedef {object} Units
 * @property {string} length
 * @property {string} time
 * @property {number} px in that length
 * @property {number} ticks in that time
 */

const SIGNIFICANT_DIGITS = 4;
// Gravities that are closer than this count as the same in the explanation.
const ALIKE = 0.03;

/**
 * The report's own unit comes first.
 * @param {Data} data
 * @returns {Units[]}
 */
function unitChoices({ ruler, source_ruler: own, report: { game } }) {
  const lengths = new Map([[ruler.symbol, ruler.px]])
    .set("tiles", game.tile_px)
    .set(own.symbol, own.px);
  return [
    ...[...lengths].map(([length, px]) => ({ length, px, time: "s", ticks: game.tick_rate })),
    { length: own.symbol, px: own.px, time: "tick", ticks: 1 },
  ];
}

/**
 * @param {Article} article
 * @param {Game} game
 * @param {Units} units
 */
function articleRows(article, game, { length, time, px, ticks }) {
  const [tile, second] = [game.tile_px / px, game.tick_rate / ticks];
  const speed = `${length}/${time}`;
  const gravity = (article.gravity_tiles_s2 * tile) / second ** 2;
  /** @type {[string, number | null, number, string, string][]} */
  const figures = [
    ["Gravity", gravity, 1, gravityUnit(speed, gravity), "g = 2h / t²"],
    ["Jump velocity", article.velocity_tiles_s, tile / second, speed, "v = √(2gh)"],
    [
      "Minimum height",
      article.min_height_tiles,
      tile,
      length,
      "m, the rise after release in the shortest jump",
    ],
    [
      "Termination velocity",
      article.termination_velocity_tiles_s,
      tile / second,
      speed,
      "u = √(v² − 2g(h − m))",
    ],
    [
      "Termination time",
      article.termination_time_s,
      second,
      time === "s" ? "s" : "ticks",
      "(v − u) / g",
    ],
  ];
  return figures.flatMap(([name, value, factor, unit, formula]) =>
    value === null
      ? []
      : valueRow(
          name,
          quantity(
            fixed(value * factor, time === "s" ? 2 : 3 + Math.max(Math.round(Math.log10(px)), 0)),
            unit,
          ),
          formula,
        ),
  );
}

/**
 * @param {Estimate} estimate
 * @param {Units} units
 */
function inUnits({ value, low, high, px_s, px_s2 }, { length, time, px, ticks }) {
  const factor = px_s2 ? ticks ** 2 / px : px_s ? ticks / px : 1;
  const speed = `${length}/${time}`;
  return {
    interval: { value: value * factor, low: low && low * factor, high: high && high * factor },
    unit: px_s2 ? gravityUnit(speed, value * factor) : px_s ? speed : "×",
  };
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
 * @param {Units} units
 * @param {string} [detail]
 */
function estimateRow(name, estimate, units, detail = "") {
  const { interval, unit } = inUnits(estimate, units);
  const wholeDigits = Math.floor(Math.log10(Math.abs(interval.value) || 1)) + 1;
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
 * @param {Units} units
 */
function modelRows(model, parts, units) {
  const rows = parts.map(({ key, label, remark }) => {
    const name = label[0].toUpperCase() + label.slice(1);
    const value = /** @type {Estimate | number} */ (model[key]);
    return typeof value === "number"
      ? valueRow(name, quantity(short(value, 1), "ticks"), remark ?? "")
      : estimateRow(name, value, units, remark ?? "");
  });
  if (!model.hold_ticks)
    rows.splice(
      1,
      0,
      estimateRow("Speed at takeoff", model.takeoff_speed, units, "the same at any tick rate"),
    );
  if (model.table_px) {
    const detail = "no formula fits; the nearest one, below, takes over after it or on release";
    rows.unshift(
      valueRow("Table of heights", quantity(`${model.table_px.length}`, "ticks"), detail),
    );
  }
  if (model.longest_hold_seconds)
    rows.push(
      valueRow("Longest hold that matters", quantity(fixed(model.longest_hold_seconds), "s")),
    );
  return rows;
}

/**
 * The article's table, and one for each rule. Only that of the typical jump starts open.
 * @param {Data} data
 * @param {Model | undefined} typicalModel
 */
function showCards(data, typicalModel) {
  const {
    report: { article, game, models },
    parts,
  } = data;
  const bodies = models.map(() => html("tbody"));
  const folds = models.map((model, i) => {
    const fit = ` fitted to ${counted(model.jump_count, "jump")}, within ${lengthIn(data.source_ruler, model.replay_max_error_px)}`;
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
  const choices = unitChoices(data);
  const labels = choices.map(({ length, time }) => `${length}/${time}`);
  showTabs("rule-units", labels, (index) => {
    if (article) show("article-rows", ...articleRows(article, game, choices[index]));
    models.forEach((model, i) =>
      bodies[i].replaceChildren(...modelRows(model, parts[i], choices[index])),
    );
  });
}

/**
 * The ways in which a rule is not one parabola.
 * @param {Model} model
 */
function departures(model) {
  if (model.shape === "steady") return ["goes up and down at constant speeds"];
  if (model.shape === "table") return ["follows a table of heights"];
  const fallRatio = (model.gravity_fall ?? model.gravity_rise).value / model.gravity_rise.value;
  const fall = Number.isFinite(fallRatio) ? `${short(fallRatio, 1)} times the` : "more";
  return [
    model.hold_ticks && "rises at a constant speed while the button is held",
    model.thrust && "pushes upwards while the button is held",
    model.drag && "slows it by drag",
    model.gravity_apex && "changes gravity near the apex",
    Math.abs(fallRatio - 1) > ALIKE && `falls under ${fall} gravity`,
    model.terminal && "limits the speed of a fall",
  ].filter((words) => typeof words === "string");
}

/**
 * @param {Article} article
 * @param {Model} model
 * @param {Jump | null} typical
 * @param {boolean} hasPoses
 */
function difference(article, model, typical, hasPoses) {
  const ratio = article.gravity_tiles_s2 / (model.gravity_rise.tiles_s2?.value ?? 0);
  const percent = Math.round(100 * Math.abs(ratio - 1));
  const gap =
    !Number.isFinite(ratio) || model.shape !== "formula"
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
      : `it counts whole ${hasPoses ? "pixels" : "frames"}, whereas the rule is fitted to every frame`;
  const heights =
    `It follows the foot, which rises ${short(article.height_px, 1)} px; ` +
    `the rule follows the body, which no pose moves, to ${short(model.height_px, 1)} px.`;
  return `The article’s gravity ${gap}: it stops the clock at ${rest} on the top row, and ${more}. ${hasPoses ? heights : ""}`;
}

/**
 * @param {Data} data
 * @param {Jump | null} typical
 */
export function showConstants(data, typical) {
  const { article, models } = data.report;
  byId("constants").hidden = !article && models.length === 0;
  byId("article").hidden = !article;
  byId("rule").hidden = models.length === 0;
  const model = models.at(typical?.model ?? 0);
  showCards(data, model);
  if (article && model)
    show("difference", difference(article, model, typical, data.report.track.poses > 0));
  else
    show(
      "difference",
      `This clip was not enough for ${article ? "a rule" : "the article’s figures"}.`,
    );
}
