// The report page: each section from the data.

import { byId, html, pageData, show } from "#page/common/dom.js";
import { showAnswer } from "#page/report/answer.js";
import { showConstants } from "#page/report/constants.js";
import { showEngineCode } from "#page/report/engine_code.js";
import { showJumpTable } from "#page/report/jump_table.js";
import { showMovement } from "#page/report/movement.js";
import { readPassages } from "#page/report/passages.js";
import { showPlay } from "#page/report/play.js";
import { showRecording } from "#page/report/recording.js";
import { showStepper } from "#page/report/stepper.js";

function showContents() {
  const sections = document.querySelectorAll("[data-contents]:not([hidden])");
  const links = [...sections].map((section) =>
    html("a", { href: `#${section.id}` }, section.getAttribute("data-contents") ?? ""),
  );
  show("contents", ...links);
}

const data = /** @type {import("#page/report/data.js").Data} */ (pageData());
const passages = readPassages(data);
const typical = passages.find((passage) => passage.typical)?.jump ?? null;

document.title = `${data.report.name} – jumpscope`;
show("file-name", data.report.name);
byId("main").hidden = false;
const stepper = showStepper(data, passages);
showAnswer(data, stepper);
showConstants(data, typical);
showMovement(data);
showJumpTable(data, passages, stepper.open);
showPlay(data);
showEngineCode(data);
showRecording(data, passages);
showContents();
