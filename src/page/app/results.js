// The grade, the figures and the plots beside the picture, and the step that would raise the grade.

import { byId, html, onWidthChange, show } from "#page/common/dom.js";
import { short } from "#page/common/numbers.js";
import { markIn } from "#page/app/edits.js";
import { sentence } from "#page/app/server.js";
import { riseOf, showAdvice, showFigures, showGrade, showWarnings } from "#page/report/answer.js";
import { entry, quantity } from "#page/report/parts.js";
import { readPassages } from "#page/report/passages.js";
import { showPlots } from "#page/report/plots.js";

/** @import { Editor } from "#page/app/editor.js" */
/** @import { Answer, Choices } from "#page/app/types.js" */
/** @import { Passage } from "#page/report/passages.js" */

/** @typedef {{label: string, tool: string, frame?: number, marksOnly?: boolean}} Step */

// A jump is marked from a little before its takeoff.
const GROUND_FRAMES = 3;

/**
 * The frame without a mark that is nearest to the first that a warning names.
 * @param {string} warning
 * @param {Choices} choices
 * @returns {Step}
 */
function markOn(warning, choices) {
  const named = Number(/frames? (\d+)/.exec(warning)?.[1] ?? 0);
  for (let away = 0; ; away++) {
    const frame = [named - away, named + away].find((n) => n >= 0 && !markIn(choices, n)?.foot);
    if (frame !== undefined)
      return { label: `Mark the player in frame ${frame}`, tool: "foot", frame };
  }
}

/**
 * The first of these that applies: who the player is, where its foot is, and then a jump by hand.
 * @param {Answer} answer
 * @param {Choices} choices
 * @returns {Step | null} none when only another recording would help
 */
function nextStep({ data, lack, flights, doubtful }, choices) {
  const warns = (/** @type {RegExp} */ codes) =>
    data.report.warnings.find(({ code }) => codes.test(code))?.message;
  if (data.grade.level === "good") return null;
  const named = choices.sprite || choices.foot || choices.marks_only;
  if (!named && (lack || warns(/^player-/)))
    return { label: "Point out the player", tool: "player" };
  const frame = doubtful.find((n) => flights.some(({ first, last }) => n >= first && n <= last));
  if (frame !== undefined && warns(/^camera-/))
    return { label: `Mark the scenery from frame ${frame - 1}`, tool: "scenery", frame: frame - 1 };
  const unseen = warns(/^sprite-/);
  if (choices.marks_only) return unseen ? markOn(unseen, choices) : null;
  if (frame !== undefined && unseen)
    return { label: `Mark the foot in frame ${frame}`, tool: "foot", frame };
  if (choices.sprite && !choices.foot && warns(/^foot-/))
    return { label: "Click the true foot", tool: "player", frame: choices.at };
  if (!lack && data.grade.level === "rough" && !warns(/^(sprite|foot|rule)-/)) return null;
  const start = flights.length > 0 ? flights[0].first - GROUND_FRAMES : undefined;
  return { label: "Mark a jump by hand", tool: "foot", frame: start, marksOnly: true };
}

/** @param {Answer["data"]} data */
function showRule({ report: { models }, ruler, report }) {
  const model = models.find(({ kind }) => kind !== "double");
  const perSecond = report.game.tick_rate / ruler.px;
  const gravity = (/** @type {number} */ value) =>
    quantity(short(value * perSecond * report.game.tick_rate, 1), `${ruler.symbol}/s²`);
  if (!model) return;
  const { gravity_rise: rising, gravity_fall: falling } = model;
  const differ = falling && falling.value !== rising.value;
  byId("figures").append(
    entry(
      "Speed at takeoff",
      quantity(short(model.takeoff_speed.value * perSecond, 1), `${ruler.symbol}/s`),
    ),
    entry(differ ? "Gravity, rising" : "Gravity", gravity(rising.value)),
    differ ? entry("Gravity, falling", gravity(falling.value)) : "",
  );
}

export class Results {
  #editor;
  /** @type {Passage[]} */
  #passages = [];
  /** @type {Passage | undefined} */
  #passage;
  /** @type {ReturnType<typeof showPlots> | undefined} */
  #plots;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    onWidthChange(byId("plots"), () => this.#plot(this.#passage));
    byId("plots").addEventListener("click", (event) => {
      const frame = this.#plots && this.#passage?.frames[this.#plots.frameUnder(event)];
      if (frame) editor.projector.goTo(frame.number);
    });
  }

  show() {
    const { answer, projector } = this.#editor;
    byId("results").hidden = !answer;
    this.#passages = answer ? readPassages(answer.data).filter(({ jump }) => jump) : [];
    this.#passage = undefined;
    if (!answer) return;
    const { data, lack } = answer;
    const typical = this.#passages.find((passage) => passage.typical);
    const rise = riseOf(data.report);
    showGrade(data.grade);
    showAdvice(data, false);
    if (rise) {
      showFigures(data, rise);
      showRule(data);
    } else {
      show("headline", lack ? "No jump yet" : "No full jump yet");
      show("figures");
    }
    if (lack) {
      show("grade-reason", sentence(lack).split(/(?<=\.) /)[0]);
      show("grade-advice");
    }
    showWarnings(data, (frame) => () => projector.goTo(frame));
    const step = nextStep(answer, this.#editor.history.settled);
    if (step) show("grade-advice");
    this.#showStep(step);
    this.#plot(typical ?? this.#passages[0]);
    this.follow(projector.wanted);
  }

  /**
   * Plots the jump that holds the frame, if one does.
   * @param {number} number
   */
  follow(number) {
    const frameIn = (/** @type {Passage | undefined} */ passage) =>
      passage?.frames[number - passage.frames[0].number];
    const holder = frameIn(this.#passage) ? this.#passage : this.#passages.find(frameIn);
    if (holder && holder !== this.#passage) this.#plot(holder);
    const frame = frameIn(this.#passage);
    byId("plots").classList.toggle("elsewhere", !frame);
    if (frame) this.#plots?.moveCursor(frame);
  }

  /** @param {Passage | undefined} passage */
  #plot(passage) {
    const { answer } = this.#editor;
    this.#passage = passage;
    byId("plot-card").hidden = !passage;
    if (!answer || !passage) return;
    show("plot-title", `Jump ${passage.jumpNumber}, ${passage.jump?.kind}`);
    this.#plots = showPlots(answer.data, passage);
  }

  /** @param {Step | null} step */
  #showStep(step) {
    if (!step) return show("step");
    const button = html("button", { class: "primary" }, step.label);
    button.addEventListener("click", () => {
      const { projector, history } = this.#editor;
      this.#editor.takeTool(step.tool);
      if (step.frame !== undefined) projector.goTo(step.frame);
      if (step.marksOnly) history.change({ marks_only: true });
      byId("window").scrollIntoView({ block: "nearest" });
    });
    show("step", html("b", {}, "To raise it: "), button);
  }
}
