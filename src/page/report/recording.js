// The foot of the page: what was read, which sprite was followed, and what the page left out.

import { byId, html, show } from "#page/common/dom.js";
import { counted, short } from "#page/common/numbers.js";
import { withOptionsMarked } from "#page/report/parts.js";
import { lengthIn } from "#page/report/ruler.js";

/** @import { Child } from "#page/common/dom.js" */
/** @import { Candidate, Data, Game } from "#page/report/data.js" */
/** @import { Passage } from "#page/report/passages.js" */

/** @param {Candidate} candidate */
function optionsFor({ box, frame }) {
  return html("code", {}, `--sprite ${box.x},${box.y},${box.width},${box.height} --at ${frame}`);
}

/** @param {Game} game */
function scaleWords({ scale_source: source, scale_x: x, scale_y: y }) {
  if (source === "native") return "as recorded";
  if (source === "unknown") return "in video pixels, as no pixel grid was found";
  return `enlarged ${[...new Set([short(x), short(y)])].join(" by ")} times (${source})`;
}

/** @param {Data} data */
function facts({ report: { video, game, track, player, segments }, positions, source_ruler }) {
  const length =
    video.frames > 0 ? `, ${counted(video.frames, "frame")} at ${short(video.fps)} fps` : "";
  /** @type {[string, ...Child[]][]} */
  const list = positions
    ? [
        ["File", `positions in ${source_ruler.symbol}${length}`],
        ["Read as", ...withOptionsMarked(positions)],
      ]
    : [
        ["Video", `${video.width} × ${video.height}, ${video.codec}${length}`],
        ["Game", `${game.width} × ${game.height}, ${scaleWords(game)}`],
      ];
  if (game.tick_rate) list.push(["Clock", `${short(game.tick_rate)} ticks a second`]);
  if (game.tile_px)
    list.push(["Tile", `${lengthIn(source_ruler, game.tile_px)} (${game.tile_source})`]);
  if (player)
    list.push(["Player", player.method === "automatic" ? "found at " : "", optionsFor(player)]);
  if (video.frames > 0)
    list.push(["Frames", `${track.seen} seen, ${track.inferred} inferred, ${track.lost} lost`]);
  const spans = segments.map((segment) => `${segment.first_frame}–${segment.last_frame}`);
  if (spans.length > 1) list.push(["Between cuts", `frames ${spans.join(", ")}`]);
  return list.flatMap(([name, ...value]) => [html("dt", {}, name), html("dd", {}, ...value)]);
}

/**
 * @param {Data} data
 * @param {Passage[]} passages
 */
function leftOut({ left_out: out, with_pictures, positions }, passages) {
  const frames = passages.flatMap((passage) => passage.frames);
  const blank = new Set(frames.filter((frame) => !frame.crop).map((frame) => frame.number)).size;
  const shortened = passages.filter((passage) => passage.shortened).length;
  const lines = [
    !with_pictures && !positions && "Every picture from the video, as `--frames none` asks.",
    out.jumps && `${counted(out.jumps, "jump")}, which report.json and track.csv have.`,
    out.doubts &&
      `${counted(out.doubts, "run")} of doubtful frames between jumps, which track.csv has.`,
    shortened && `The end of ${counted(shortened, "long run")} of frames, which track.csv has.`,
    with_pictures &&
      blank &&
      `The pictures of ${counted(blank, "frame")} in the stepper. To see them, measure that part with --from and --to.`,
    out.large_pictures && `${counted(out.large_pictures, "large picture")}; look beside this page.`,
    out.notes && `${out.notes} of the warnings and remarks, which report.txt has.`,
  ];
  return lines.filter((line) => typeof line === "string");
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Child[]} items
 */
function showList(id, title, items) {
  const list = html(
    "ul",
    {},
    ...items.map((item) =>
      html("li", {}, ...(typeof item === "string" ? withOptionsMarked(item) : [item])),
    ),
  );
  show(id, ...(items.length > 0 ? [html("h3", {}, title), list] : []));
}

/**
 * @param {Data} data
 * @param {Passage[]} passages
 */
export function showRecording(data, passages) {
  const { report, player } = data;
  if (data.positions) {
    show("recording-title", "The positions");
    byId("recording").dataset.contents = "Positions";
  }
  show("facts", ...facts(data));
  show("player", player ? html("img", { src: player, alt: "The sprite that was followed" }) : "");
  showList(
    "runners-up",
    "Not the player? The runners-up",
    report.player?.runners_up.map(optionsFor) ?? [],
  );
  showList(
    "remarks",
    "Remarks",
    report.remarks.map((remark) => remark.message),
  );
  showList("left-out", "Left out of this page", leftOut(data, passages));
  show(
    "footer",
    `Measured by jumpscope ${report.jumpscope}. This page is one file, and works offline.`,
  );
}
