// One open clip: ties the picture, the tools and the controls to the user's choices.

import { byId, isShortcut, show, typedById } from "#page/common/dom.js";
import { keepBookmark, recallBookmark } from "#page/app/bookmark.js";
import {
  isCalledFull,
  leftOutAround,
  markIn,
  marksChanged,
  NO_CHOICES,
  TO_THE_END,
  trimHolding,
  trimmed,
} from "#page/app/edits.js";
import { placeIn, showOverlay } from "#page/app/overlay.js";
import { Projector } from "#page/app/projector.js";
import { Results } from "#page/app/results.js";
import { showTimeline } from "#page/app/timeline.js";
import { HINTS, Tools } from "#page/app/pointing.js";
import { Gestures } from "#page/pick/gestures.js";
import { History } from "#page/pick/history.js";
import { Viewport } from "#page/pick/viewport.js";

/** @import { Answer, Choices, Mark, Status } from "#page/app/types.js" */

const BY_HAND =
  "Click one point of the player in each frame, from before takeoff to after landing.";

export class Editor {
  /** @type {Answer | null} */
  answer = null;
  busy = false; // the answer is to earlier choices
  #tools = new Tools(this);
  #results = new Results(this);
  #slider = typedById("frame", HTMLInputElement);
  #gestures;
  #followed = -1; // the frame
  #sent;
  #send;

  /**
   * @param {number} clip
   * @param {Status} status
   * @param {Choices} choices
   * @param {(choices: Choices) => void} send
   */
  constructor(clip, status, choices, send) {
    this.#sent = choices;
    this.#send = send;
    const bookmark = recallBookmark(clip);
    this.history = new History(choices, () => this.#onChoices(), bookmark?.earlier);
    this.projector = new Projector(clip, status, () => this.#showFrame());
    this.viewport = new Viewport(status, true);
    this.#gestures = new Gestures(this.viewport, this.#tools);
    document
      .getElementById("trail")
      ?.setAttribute("viewBox", `0 0 ${status.width} ${status.height}`);
    this.#listenToView();
    this.#listenToEdits();
    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("pagehide", () =>
      keepBookmark(clip, {
        frame: this.projector.wanted,
        tool: this.#tools.name,
        earlier: this.history.earlier,
      }),
    );
    this.viewport.fit();
    const frame = bookmark?.frame ?? (choices.at || choices.from);
    this.projector.reach(frame, false);
    this.projector.goTo(frame);
    if (bookmark) this.takeTool(bookmark.tool);
    this.#onChoices();
  }

  /** @param {Answer | null} answer */
  showAnswer(answer) {
    this.answer = answer;
    if (answer) {
      const { projector } = this;
      const tracked = answer.places.length > 0 && !!answer.data.report.player;
      projector.reach(answer.first_frame + answer.places.length - 1, tracked && answer.to_the_end);
      projector.fps = answer.data.report.video.fps || projector.fps;
    }
    this.#results.show();
    this.#onChoices();
  }

  /** @param {string} name */
  takeTool(name) {
    this.#tools.name = name;
    for (const radio of byId("tools").querySelectorAll("input"))
      radio.checked = radio.value === name;
    byId("sheet").classList.toggle("move", name === "move");
    this.#showFrame();
  }

  #onChoices() {
    const { settled, shown, canUndo } = this.history;
    if (settled !== this.#sent) this.#send((this.#sent = settled));
    byId("undo").setAttribute("aria-disabled", `${!canUndo}`);
    typedById("marks-only", HTMLInputElement).checked = shown.marks_only;
    showTimeline(this.answer, shown, this.projector.last);
    this.#showFrame();
  }

  #flightHere() {
    const frame = this.projector.wanted;
    return this.answer?.flights.find(({ first, last }) => frame >= first && frame <= last);
  }

  #showFrame() {
    const { wanted, shown, last, playing } = this.projector;
    const choices = this.history.shown;
    const leftOut = !!markIn(choices, wanted)?.left_out;
    const byHand = choices.marks_only && this.#tools.name === "foot";
    Object.assign(this.#slider, { max: last, value: wanted });
    show("frame-text", `frame ${Math.max(shown, 0)}`);
    show("hint", byHand ? BY_HAND : HINTS[this.#tools.name]);
    byId("play").textContent = playing ? "Pause" : "Play";
    byId("leave-out").textContent = leftOut ? "Put jump back" : "Leave jump out";
    byId("leave-out").setAttribute("aria-disabled", `${!leftOut && !this.#flightHere()}`);
    const [flight, mark] = [this.#flightHere(), markIn(choices, wanted)];
    byId("full").ariaPressed = `${!!flight && isCalledFull(choices, flight)}`;
    byId("full").setAttribute("aria-disabled", `${!flight || flight.apex === flight.first}`);
    byId("unmark").setAttribute("aria-disabled", `${leftOut || !mark}`);
    showOverlay(this.answer, choices, shown);
    this.#results.follow(shown);
    if (shown !== this.#followed) this.#follow((this.#followed = shown));
  }

  /**
   * A zoomed picture follows what is being marked, or else the player.
   * @param {number} frame
   */
  #follow(frame) {
    const kind = this.#tools.name === "scenery" ? "scenery" : "foot";
    const marked = (/** @type {number} */ at) => markIn(this.history.settled, at)?.[kind];
    const tracked = kind === "foot" && placeIn(this.answer, frame);
    const pixel = marked(frame) ?? marked(frame - 1) ?? tracked;
    if (pixel) this.viewport.keepInView(pixel);
  }

  #listenToView() {
    const { projector, viewport } = this;
    onClicks({
      back: () => projector.goTo(projector.wanted - 1),
      forward: () => projector.goTo(projector.wanted + 1),
      play: () => projector.toggle(),
      "zoom-in": () => {
        viewport.zoomBy(1);
        this.#follow(projector.shown);
      },
      "zoom-out": () => viewport.zoomBy(-1),
      "zoom-fit": () => viewport.fit(),
    });
    this.#slider.addEventListener("input", () => projector.goTo(this.#slider.valueAsNumber));
    // After a click the arrow keys step. They move the pointer only for one who came by Tab.
    byId("sheet").addEventListener("click", () => this.#slider.focus({ preventScroll: true }));
    byId("tools").addEventListener("change", ({ target }) =>
      this.takeTool(/** @type {HTMLInputElement} */ (target).value),
    );
  }

  #listenToEdits() {
    const { projector, history } = this;
    const trim = () => trimHolding(history.settled, projector.wanted);
    onClicks({
      undo: () => this.#undo(),
      "start-here": () => history.change(trimmed(history.settled, projector.wanted, trim().to)),
      "end-here": () => {
        const to = projector.wanted < projector.last ? projector.wanted : TO_THE_END;
        history.change(trimmed(history.settled, trim().from, to));
      },
      "leave-out": () => {
        const back = leftOutAround(history.settled, projector.wanted);
        const span = back ?? this.#flightHere();
        if (span) history.change(marksChanged(history.settled, span, { left_out: !back }));
      },
      full: () => {
        const flight = this.#flightHere();
        if (!flight) return;
        const full = !isCalledFull(history.settled, flight);
        const span = full ? { first: flight.apex, last: flight.apex } : flight;
        history.change(marksChanged(history.settled, span, { full }));
      },
      unmark: () => {
        const span = { first: projector.wanted, last: projector.wanted };
        history.change(
          marksChanged(history.settled, span, { foot: null, scenery: null, full: false }),
        );
      },
      "start-over": () => history.change(NO_CHOICES),
      "marks-only": () => {
        history.change({ marks_only: !history.settled.marks_only });
        if (history.settled.marks_only) this.takeTool("foot");
      },
    });
  }

  // Goes back to the frame of a mark that it takes away.
  #undo() {
    this.#gestures.cancel();
    const before = this.history.settled;
    this.history.undo();
    const kept = new Set(this.history.settled.marks.map(markText));
    const undone = before.marks.filter((mark) => !kept.has(markText(mark)));
    if (undone.length === 1) this.projector.goTo(undone[0].frame);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    if (key === "Escape") this.#gestures.cancel();
    if (key === "z" && (event.ctrlKey || event.metaKey)) this.#undo();
    if (event.defaultPrevented || isShortcut(event) || !(target instanceof Element)) return;
    const step = { ArrowLeft: -1, ",": -1, ArrowRight: 1, ".": 1 }[key];
    if (step && !(key.startsWith("Arrow") && target.matches("[type=radio]:focus-visible")))
      this.projector.goTo(this.projector.wanted + step);
    else if (key === " " && target.matches("body, #frame")) this.projector.toggle();
    else return;
    event.preventDefault();
  }
}

/** @param {Mark} mark */
function markText({ frame, foot, scenery, left_out, full }) {
  return [frame, foot?.x, foot?.y, scenery?.x, scenery?.y, left_out, full].join();
}

/** @param {Record<string, () => void>} actions by the id of their button */
function onClicks(actions) {
  for (const [id, action] of Object.entries(actions))
    byId(id).addEventListener("click", () => byId(id).ariaDisabled !== "true" && action());
}
