// The strip over the slider: flights, doubtful frames, marks, and what is left out.

import { html, show } from "#page/common/dom.js";
import { TO_THE_END } from "#page/app/edits.js";

/** @import { Answer, Choices, Span } from "#page/app/types.js" */

/** @param {number[]} frames */
function runsOf(frames) {
  /** @type {Span[]} */
  const runs = [];
  for (const frame of frames.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.last === frame - 1) run.last = frame;
    else runs.push({ first: frame, last: frame });
  }
  return runs;
}

/**
 * @param {Answer | null} answer
 * @param {Choices} choices
 * @param {number} lastFrame
 */
export function showTimeline(answer, { from, to, marks }, lastFrame) {
  const percent = (/** @type {number} */ frames) => `${(100 * frames) / (lastFrame + 1)}%`;
  const framesWith = (/** @type {boolean} */ leftOut) =>
    runsOf(marks.filter((mark) => mark.left_out === leftOut).map((mark) => mark.frame));
  const kinds = {
    flight: answer?.flights ?? [],
    doubtful: runsOf(answer?.doubtful ?? []),
    marked: framesWith(false),
    unused: [
      ...framesWith(true),
      { first: 0, last: from - 1 },
      { first: to === TO_THE_END ? Infinity : to + 1, last: lastFrame },
    ].filter(({ first, last }) => first <= last),
  };
  const bands = Object.entries(kinds).flatMap(([kind, spans]) =>
    spans.map(({ first, last }) =>
      html("i", {
        class: kind,
        style: `left:${percent(first)};width:${percent(last - first + 1)}`,
      }),
    ),
  );
  show("timeline", html("i"), ...bands);
}
