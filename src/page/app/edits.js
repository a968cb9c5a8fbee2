// Changes to the user's choices.

/** @import { Choices, Mark, Span } from "#page/app/types.js" */

export const TO_THE_END = -1;

/** @type {Choices} */
export const NO_CHOICES = {
  sprite: null,
  foot: null,
  at: 0,
  from: 0,
  to: TO_THE_END,
  tile: 0,
  marks_only: false,
  marks: [],
};

/**
 * @param {Choices} choices
 * @param {number} frame
 */
export function markIn({ marks }, frame) {
  return marks.find((mark) => mark.frame === frame);
}

/**
 * @param {Choices} choices
 * @param {Span} span
 * @param {Partial<Mark>} change to the mark of each frame in it
 */
export function marksChanged({ marks }, { first, last }, change) {
  const byFrame = new Map(marks.map((mark) => [mark.frame, mark]));
  for (let frame = first; frame <= last; frame++) {
    const old = byFrame.get(frame) ?? {
      frame,
      foot: null,
      scenery: null,
      left_out: false,
      full: false,
    };
    byFrame.set(frame, { ...old, ...change });
  }
  return {
    marks: [...byFrame.values()].filter((m) => m.foot || m.scenery || m.left_out || m.full),
  };
}

/**
 * @param {Choices} choices
 * @param {Span} flight
 */
export function isCalledFull({ marks }, { first, last }) {
  return marks.some(({ frame, full }) => full && frame >= first && frame <= last);
}

/**
 * The run of left-out frames that holds this one.
 * @param {Choices} choices
 * @param {number} frame
 * @returns {Span | undefined}
 */
export function leftOutAround({ marks }, frame) {
  const frames = new Set(marks.filter((mark) => mark.left_out).map((mark) => mark.frame));
  const span = { first: frame, last: frame };
  while (frames.has(span.first - 1)) span.first--;
  while (frames.has(span.last + 1)) span.last++;
  return frames.has(frame) ? span : undefined;
}

/**
 * The frames to measure. A player who was pointed out beyond them is sought anew.
 * @param {Choices} choices
 * @param {number} from
 * @param {number} to
 * @returns {Partial<Choices>}
 */
export function trimmed({ at }, from, to) {
  const holdsPlayer = at >= from && (to === TO_THE_END || at <= to);
  return holdsPlayer ? { from, to } : { from, to, sprite: null, foot: null, at: 0 };
}

/**
 * Opens the trim on the side where it would leave this frame out.
 * @param {Choices} choices
 * @param {number} frame
 */
export function trimHolding({ from, to }, frame) {
  return { from: frame < from ? 0 : from, to: frame > to ? TO_THE_END : to };
}
