// The table of jumps, each of which opens in the stepper.

import { byId, html, show } from "#page/common/dom.js";
import { fixed, short } from "#page/common/numbers.js";
import { modelName } from "#page/report/parts.js";
import { doubtCount } from "#page/report/passages.js";
import { numberIn } from "#page/report/ruler.js";

/** @import { Data, Jump } from "#page/report/data.js" */
/** @import { Passage } from "#page/report/passages.js" */

/** @type {Record<Jump["kind"], string>} */
const KINDS = {
  full: "The button was held for as long as it matters.",
  short: "The button was let go early.",
  bump: "It hit a ceiling.",
  double: "A second jump, made in the air.",
  wall: "A jump off a wall.",
  bounce: "Thrown up by an enemy or a spring.",
  other: "No rule explains it.",
  fall: "Off a ledge, with no jump. Its height is the drop.",
};

/**
 * @param {Jump} jump
 * @param {Data} data
 */
function numbersOf(jump, { ruler, source_ruler: own }) {
  const fall = jump.kind === "fall";
  const px = fall ? jump.drop_px : jump.height_px;
  const arrow = fall && px !== null ? "↓" : "";
  return [
    `${jump.takeoff_frame}`,
    ...(ruler.symbol === own.symbol ? [] : [arrow + fixed(px && px / ruler.px)]),
    arrow + numberIn(own, px),
    short(fall ? null : jump.frames_to_apex),
    fixed(fall ? null : jump.seconds_to_apex),
    fixed(jump.air_seconds),
    fixed(jump.distance_px && jump.distance_px / ruler.px, Math.max(ruler.decimals, 2)),
    fixed(jump.replay_max_error_px && jump.replay_max_error_px / own.px, own.decimals),
  ];
}

/** @param {Data} data */
function showKey({ report, ruler, source_ruler: own }) {
  for (const unit of document.querySelectorAll(".source-unit")) unit.textContent = own.symbol;
  for (const unit of document.querySelectorAll(".length-unit")) unit.textContent = ruler.symbol;
  if (ruler.symbol === own.symbol) document.querySelector(".not-px")?.remove();
  const seen = Object.entries(KINDS).filter(([kind]) =>
    report.jumps.some((jump) => jump.kind === kind),
  );
  show("kinds", ...seen.flatMap(([kind, words]) => [html("dt", {}, kind), html("dd", {}, words)]));
}

/**
 * @param {Data} data
 * @param {Passage[]} passages
 * @param {(passage: Passage) => void} open
 */
export function showJumpTable(data, passages, open) {
  const rows = passages.flatMap((passage) => {
    const { jump, jumpNumber } = passage;
    if (!jump) return [];
    const button = html(
      "button",
      { "aria-label": `Step through jump ${jumpNumber}` },
      `${jumpNumber}`,
    );
    button.addEventListener("click", () => open(passage));
    const kind = html("td", {}, jump.kind);
    if (passage.typical) kind.append(html("span", { class: "unit" }, " typical"));
    if (doubtCount(passage) > 0)
      kind.append(html("span", { class: "unit doubtful" }, " ⚠ doubtful"));
    const { models } = data.report;
    const rule = jump.model === null ? "–" : modelName(models[jump.model], models);
    const cells = [rule, ...numbersOf(jump, data)].map((text) => html("td", {}, text));
    return [html("tr", {}, html("th", { scope: "row" }, button), kind, ...cells)];
  });
  byId("jumps").hidden = rows.length === 0;
  show("jump-rows", ...rows);
  showKey(data);
  const total = rows.length + data.left_out.jumps;
  const share =
    total > rows.length ? `These are ${rows.length} of ${total}; report.json has them all. ` : "";
  show("jumps-intro", `${share}Press a number to step through that jump.`);
}
