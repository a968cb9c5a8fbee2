// Fetches and shows the frames: one at a time, or at the clip's own pace.

import { byId, typedById } from "#page/common/dom.js";
import { clamp } from "#page/common/numbers.js";
import { request } from "#page/app/server.js";

const USUAL_FPS = 60;
const UNKNOWN_FRAMES = 600; // offered at a time, of a file that does not give its length

export class Projector {
  wanted = 0; // the frame that is on its way
  shown = -1;
  last;
  fps = USUAL_FPS;
  #clip;
  #onShow;
  #loading = false;
  #endIsKnown;
  /** @type {{frame: number, ms: number} | null} where playing began */
  #start = null;
  #context = typedById("picture", HTMLCanvasElement).getContext("2d");

  /**
   * @param {number} clip
   * @param {import("#page/app/types.js").Status} status
   * @param {() => void} onShow
   */
  constructor(clip, { width, height, frames }, onShow) {
    this.#clip = clip;
    this.#onShow = onShow;
    this.#endIsKnown = frames > 0;
    this.last = Math.max(frames - 1, 0);
    Object.assign(byId("picture"), { width, height });
  }

  get playing() {
    return this.#start !== null;
  }

  /**
   * @param {number} frame that a track has reached
   * @param {boolean} isLast whether the track ran to the video's end
   */
  reach(frame, isLast) {
    this.last = isLast && frame >= this.shown ? frame : Math.max(this.last, frame);
    this.#endIsKnown ||= isLast;
  }

  /** @param {number} frame */
  goTo(frame) {
    this.#start = null;
    this.#want(frame);
  }

  toggle() {
    if (this.playing) return this.goTo(this.shown);
    this.#start = { frame: this.wanted < this.last ? this.wanted : 0, ms: performance.now() };
    this.#advance();
  }

  #advance = () => {
    if (!this.#start) return;
    const { frame, ms } = this.#start;
    const due = frame + Math.floor(((performance.now() - ms) / 1000) * this.fps);
    if (due >= this.last) return this.goTo(due);
    this.#want(due);
    requestAnimationFrame(this.#advance);
  };

  /** @param {number} frame */
  #want(frame) {
    this.wanted = clamp(frame, 0, this.last);
    this.#onShow();
    if (!this.#loading) this.#load();
  }

  // Frames that are wanted meanwhile are passed over, all but the last.
  async #load() {
    this.#loading = true;
    while (this.shown !== this.wanted) {
      const frame = this.wanted;
      try {
        const response = await request(`frame?clip=${this.#clip}&number=${frame}`);
        const image = await createImageBitmap(await response.blob());
        this.#context?.drawImage(image, 0, 0);
        image.close();
        this.shown = frame;
        if (!this.#endIsKnown && frame === this.last) this.last += UNKNOWN_FRAMES;
      } catch {
        // A header may count more frames than there are.
        this.#endIsKnown = true;
        this.goTo(this.shown);
        break;
      }
      this.#onShow();
    }
    this.#loading = false;
  }
}
