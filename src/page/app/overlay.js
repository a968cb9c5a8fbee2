// The track and the user's marks, drawn over the frame.

import { svg } from "#page/common/dom.js";
import { markIn } from "#page/app/edits.js";
import { place } from "#page/pick/marks.js";
import { pathThrough } from "#page/report/plot.js";

/** @import { Answer, Choices } from "#page/app/types.js" */

const TRAIL_FRAMES = 45; // each way

/**
 * @param {Answer | null} answer
 * @param {number} frame
 */
export function placeIn(answer, frame) {
  return answer?.places[frame - answer.first_frame] ?? null;
}

/**
 * The foot's path through the level, as this frame's camera sees it.
 * @param {Answer | null} answer
 * @param {number} frame
 */
function trail(answer, frame) {
  const now = placeIn(answer, frame) ?? placeIn(answer, frame - 1); // it may be the next to mark
  return pathThrough(
    Array.from({ length: 2 * TRAIL_FRAMES + 1 }, (_, i) => {
      const then = placeIn(answer, frame + i - TRAIL_FRAMES);
      if (!now || !then) return null;
      return [
        then.x + 0.5 + then.scroll_x - now.scroll_x,
        then.y + 0.5 + then.scroll_y - now.scroll_y,
      ];
    }),
  );
}

/**
 * @param {Answer | null} answer
 * @param {Choices} choices
 * @param {number} frame
 */
export function showOverlay(answer, choices, frame) {
  const [tracked, mark] = [placeIn(answer, frame), markIn(choices, frame)];
  const d = trail(answer, frame);
  document
    .getElementById("trail")
    ?.replaceChildren(svg("path", { class: "edge", d }), svg("path", { d }));
  place("box", tracked?.box ?? null);
  place("given-box", choices.at === frame ? choices.sprite : null);
  place("foot", tracked && !mark?.foot ? { x: tracked.x, y: tracked.y } : null);
  place("marked-foot", mark?.foot ?? (choices.at === frame ? choices.foot : null));
  place("scenery", mark?.scenery ?? null);
}
