// Sideways movement and special moves, beside the picture of what a jump clears.

import { byId, html, show } from "#page/common/dom.js";
import { valueRow } from "#page/report/parts.js";

/** @param {import("#page/report/data.js").Data} data */
export function showMovement({ movement, clearance, report }) {
  if (movement.length === 0) return;
  byId("movement").hidden = false;
  const rows = movement.map(([label, value, doubt]) =>
    valueRow(label[0].toUpperCase() + label.slice(1), html("b", {}, value), "", doubt),
  );
  show("movement-rows", ...rows);
  show(
    "movement-gaps",
    report.remarks.find(({ code }) => code.startsWith("movement-"))?.message ?? "",
  );
  const alt = "The paths of a standing and a running jump on the tile grid";
  show("clearance", clearance ? html("img", { src: clearance, alt }) : "");
}
