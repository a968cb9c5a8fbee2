// The table of jumps, each of which opens in the stepper.

import { byId, html, show } from "#page/common/dom.js";
import { fixed, short } from "#page/common/numbers.js";
import { doubtCount } from "#page/report/passages.js";

/** @import { Data, Jump } from "#page/report/data.js" */
/** @import { Passage } from "#page/report/passages.js" */

/** @param {Jump} jump */
function numbersOf(jump) {
  const rise = [
    fixed(jump.height_tiles),
    short(jump.height_px, 1),
    short(jump.frames_to_apex),
    fixed(jump.seconds_to_apex),
  ];
  const drop = [`↓${fixed(jump.drop_tiles)}`, `↓${short(jump.drop_px, 1)}`, "–", "–"];
  return [
    `${jump.takeoff_frame}`,
    ...(jump.kind === "fall" ? drop : rise),
    fixed(jump.air_seconds),
    fixed(jump.distance_tiles),
    fixed(jump.replay_max_error_px, 1),
  ];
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
    const cells = numbersOf(jump).map((text) => html("td", {}, text));
    return [html("tr", {}, html("th", { scope: "row" }, button), kind, ...cells)];
  });
  byId("jumps").hidden = rows.length === 0;
  show("jump-rows", ...rows);
  const total = rows.length + data.left_out.jumps;
  const share =
    total > rows.length ? `These are ${rows.length} of ${total}; report.json has them all. ` : "";
  show("jumps-intro", `${share}Press a number to step through that jump.`);
}
