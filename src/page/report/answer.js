// The top of the page: the grade, the answer, the strobe picture and the warnings.

import { byId, html, show } from "#page/common/dom.js";
import { counted, short } from "#page/common/numbers.js";
import { entry, quantity, withOptionsMarked } from "#page/report/parts.js";
import { gravityUnit, lengthIn, numberIn } from "#page/report/ruler.js";

/** @import { Data, Model, Report } from "#page/report/data.js" */
/** @import { StepperLink } from "#page/report/stepper.js" */

/** @typedef {Pick<Model, "height_px" | "seconds_to_apex" | "frames_to_apex">} Rise */

/**
 * @param {Data} data
 * @param {Rise} rise
 */
export function showFigures({ report: { game, player, article }, ruler, source_ruler: own }, rise) {
  show(
    "headline",
    html("em", {}, lengthIn(ruler, rise.height_px)),
    " in ",
    html("em", {}, `${short(rise.seconds_to_apex, 3)} s`),
  );
  const playerPx = player?.height_px;
  const figures = [
    ruler.symbol !== own.symbol &&
      entry("Height", quantity(numberIn(own, rise.height_px), own.symbol)),
    playerPx &&
      entry("In player heights", quantity(short(rise.height_px / playerPx), `× ${playerPx} px`)),
    entry("To the apex", quantity(`${rise.frames_to_apex}`, "frames")),
    article?.air_seconds && entry("In the air", quantity(short(article.air_seconds), "s")),
    entry(`Tile, ${game.tile_source}`, quantity(numberIn(own, game.tile_px), own.symbol)),
  ];
  show("figures", ...figures.filter((figure) => figure instanceof Node));
}

/**
 * @param {Data} data
 * @param {boolean} hasCode whether the page has a section of it
 */
export function showAdvice({ report: { recommended, models }, grade, ruler }, hasCode) {
  if (!recommended) return show("advice");
  const gravity = recommended.gravity_px_s2 / ruler.px;
  const unit = `${ruler.symbol}/s`;
  const model = models[recommended.model ?? 0];
  const jump = models.length > 1 ? `${model.kind} jump` : "jump";
  const peak = `${lengthIn(ruler, recommended.height_px)} in ${short(recommended.seconds_to_apex, 3)}\u00a0s`;
  const sources = {
    game: `The game’s own ${jump} ${grade.level === "good" ? "follows" : "seems to follow"} these.`,
    rule:
      `One gravity cannot copy the game’s ${jump}, but these reach the peak of its fitted rule, ` +
      `which is ${peak}.`,
    article: "They give that height and time. The game’s own were not found.",
  };
  const exact = [" For the exact jump, use ", html("a", { href: "#engine" }, "this code"), "."];
  show(
    "advice",
    grade.level === "poor" ? "A first guess is gravity " : "Use gravity ",
    html("b", {}, `${short(gravity)} ${gravityUnit(unit, gravity)}`),
    " and jump velocity ",
    html("b", {}, `${short(recommended.velocity_px_s / ruler.px)} ${unit}`),
    `. ${sources[recommended.source]}`,
    ...(hasCode ? exact : []),
  );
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

/** @typedef {(first: number, last: number) => (() => void) | undefined} Opener of those frames */

/**
 * A warning, with a button for each stretch of frames that it names.
 * @param {string} message
 * @param {string} reach which figures it puts in doubt
 * @param {Opener} opener
 */
function warningItem(message, reach, opener) {
  const item = html("li", {}, ...withOptionsMarked(`${message} Affects ${reach}.`));
  const lists = message.match(/\bframes? \d+(-\d+)?((, | and )\d+(-\d+)?\b(?! more))*/g) ?? [];
  for (const stretch of new Set(lists.join().match(/\d+(-\d+)?/g))) {
    const [first, last = first] = stretch.split("-").map(Number);
    const open = opener(first, last);
    if (!open) continue;
    const button = html("button", {}, `Show frame ${first}`);
    button.addEventListener("click", open);
    item.append(button);
  }
  return item;
}

/**
 * @param {Data} data
 * @param {Opener} opener
 */
export function showWarnings({ report: { warnings }, reaches }, opener) {
  byId("warnings").hidden = warnings.length === 0;
  show("warnings-title", counted(warnings.length, "warning"));
  show(
    "warning-list",
    ...warnings.map(({ message, affects }) => warningItem(message, reaches[affects], opener)),
  );
}

/**
 * The typical full jump, or else what the rule makes of one.
 * @param {Report} report
 * @returns {Rise | undefined}
 */
export function riseOf({ article, models }) {
  return article ?? models.find(({ kind }) => kind !== "double");
}

/** @param {Data["grade"]} grade */
export function showGrade({ level, reason, advice }) {
  byId("grade").className = `card grade ${level}`;
  show("grade-level", level);
  show("grade-reason", ...withOptionsMarked(reason));
  if (advice) show("grade-advice", html("b", {}, "To raise it: "), ...withOptionsMarked(advice));
  else show("grade-advice");
}

/**
 * @param {Data} data
 * @param {StepperLink} stepper
 */
export function showAnswer(data, stepper) {
  const { report, strobe } = data;
  showGrade(data.grade);
  const rise = riseOf(report);
  if (rise) {
    const byRule = "No full jump was seen clearly. By the rule, one would rise";
    show("lead-in", report.article ? "The typical full jump rises" : byRule);
    showFigures(data, rise);
    showAdvice(data, data.code.length > 0);
  } else {
    const [headline, advice] = whyNoAnswer(report);
    show("lead-in", report.video.frames > 0 ? `In ${counted(report.video.frames, "frame")}` : "");
    show("headline", headline);
    if (data.positions) show("advice", `The file was read as ${data.positions}.`);
    else show("advice", advice, html("code", {}, "jumpscope app"), ".");
    show("figures");
  }
  const caption =
    "The player at even steps of time, with a dot for every frame. The arrows are the height and " +
    "the time to the apex. A jump on the spot is spread out sideways.";
  if (strobe)
    show(
      "strobe",
      html("img", { src: strobe, alt: "One jump" }),
      html("figcaption", { class: "soft" }, caption),
    );
  else show("strobe");
  showWarnings(data, (first, last) => {
    const passage = stepper.passageWith(first, last);
    return passage && (() => stepper.open(passage, first));
  });
}
