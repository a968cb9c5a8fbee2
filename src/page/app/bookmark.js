// Keeps the user's place and the steps of Undo through a reload. The program keeps the choices.

import { keep, recall } from "#page/common/storage.js";

/** @import { Choices, Mark } from "#page/app/types.js" */

/** @typedef {{frame: number, tool: string, earlier: Choices[]}} Bookmark */
/** @typedef {Omit<Choices, "marks"> & {marks: number[]}} Step with each mark's place in a list */

const MOST_STEPS = 500;

/** @param {number} clip */
function keyOf(clip) {
  return `${location.pathname}${clip}`;
}

/**
 * Steps share nearly all their marks, so each mark is written once.
 * @param {number} clip
 * @param {Bookmark} bookmark
 */
export function keepBookmark(clip, { earlier, ...place }) {
  /** @type {Map<Mark, number>} */
  const places = new Map();
  const placeOf = (/** @type {Mark} */ mark) =>
    places.get(mark) ?? places.set(mark, places.size).size - 1;
  const steps = earlier
    .slice(-MOST_STEPS)
    .map((choices) => ({ ...choices, marks: choices.marks.map(placeOf) }));
  keep(keyOf(clip), { ...place, steps, marks: [...places.keys()] });
}

/**
 * @param {number} clip
 * @returns {Bookmark | null}
 */
export function recallBookmark(clip) {
  const kept = /** @type {Bookmark & {steps: Step[], marks: Mark[]} | null} */ (
    recall(keyOf(clip))
  );
  if (!kept) return null;
  const earlier = kept.steps.map((step) => ({
    ...step,
    marks: step.marks.map((place) => kept.marks[place]),
  }));
  return { frame: kept.frame, tool: kept.tool, earlier };
}
