// The top of the page: the answer, the strobe picture and the warnings.

import { byId, html, show } from "#page/common/dom.js";
import { counted, short } from "#page/common/numbers.js";
import { entry, quantity, withOptionsMarked } from "#page/report/parts.js";

/** @import { Article, Data, Jump, Note, Report } from "#page/report/data.js" */
/** @import { StepperLink } from "#page/report/stepper.js" */

/**
 * @param {Report} report
 * @param {Article} article
 * @param {Jump | null} typical
 */
function showFigures({ game }, article, typical) {
  show("lead-in", "The typical full jump rises");
  show(
    "headline",
    html("em", {}, counted(article.height_tiles, "tile")),
    " in ",
    html("em", {}, `${short(article.seconds_to_apex, 3)} s`),
  );
  const figures = [
    entry("Height", quantity(short(article.height_px, 1), "px")),
    entry("To the apex", quantity(`${article.frames_to_apex}`, "frames")),
    ...(typical?.air_seconds
      ? [entry("In the air", quantity(short(typical.air_seconds), "s"))]
      : []),
    entry("Article’s gravity", quantity(short(article.gravity_tiles_s2), "tiles/s²")),
    entry("Article’s velocity", quantity(short(article.velocity_tiles_s), "tiles/s")),
    entry(`Tile, ${game.tile_source}`, quantity(short(game.tile_px), "px")),
  ];
  show("figures", ...figures);
}

/**
 * What there is to say in place of an answer, and what to do about it.
 * @param {Report} report
 */
function whyNoAnswer({ track, jumps }) {
  if (track.seen === 0)
    return [
      "No player could be followed.",
      "Mark the player in a frame that shows it clearly with ",
    ];
  if (jumps.every((jump) => jump.kind === "fall"))
    return [
      "No jump was found.",
      "Check below that the mark is on the player. If it is, record a few full jumps on flat " +
        "ground. If it is not, mark the player with ",
    ];
  return [
    "No full jump was found.",
    "The jumps that were seen are below. Record a few with the button held and nothing " +
      "overhead. If the mark is not on the player, use ",
  ];
}

/**
 * A warning, with a button that steps to the first frame that it names.
 * @param {Note} warning
 * @param {StepperLink} stepper
 */
function warningItem({ message }, stepper) {
  const item = html("li", {}, ...withOptionsMarked(message));
  const frame = Number(/\bframes? (\d+)/.exec(message)?.[1]);
  const passage = stepper.passageWith(frame);
  if (passage) {
    const button = html("button", {}, `Show frame ${frame}`);
    button.addEventListener("click", () => stepper.open(passage, frame));
    item.append(button);
  }
  return item;
}

/**
 * @param {Report} report
 * @param {StepperLink} stepper
 */
function showWarnings({ warnings, article, models }, stepper) {
  byId("warnings").hidden = warnings.length === 0;
  const count = counted(warnings.length, "warning");
  show("warnings-title", count);
  show("warning-list", ...warnings.map((warning) => warningItem(warning, stepper)));

  const error = models[0]?.replay_max_error_px ?? null;
  const fit = error === null ? "" : ` The rule fits within ${short(error, 1)} px.`;
  if (!article) show("verdict");
  else if (warnings.length === 0) show("verdict", `✓ No warnings.${fit}`);
  else show("verdict", html("a", { href: "#warnings" }, `These numbers may be wrong: ${count}.`));
}

/**
 * @param {Data} data
 * @param {Jump | null} typical
 * @param {StepperLink} stepper
 */
export function showAnswer({ report, strobe }, typical, stepper) {
  if (report.article) {
    show("advice");
    showFigures(report, report.article, typical);
  } else {
    const [headline, advice] = whyNoAnswer(report);
    show("lead-in", report.video.frames > 0 ? `In ${counted(report.video.frames, "frame")}` : "");
    show("headline", headline);
    show("advice", advice, html("code", {}, "jumpscope pick"), ".");
    show("figures");
  }
  const alt = "The player at even steps of time along the typical full jump";
  show("strobe", strobe ? html("img", { src: strobe, alt }) : "");
  showWarnings(report, stepper);
}
