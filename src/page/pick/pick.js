// The picker: ties the tools and controls to the marks.

import { copyOnClick } from "#page/common/copy.js";
import { byId, pageData, show, typedById } from "#page/common/dom.js";
import { clamp, fixed, short } from "#page/common/numbers.js";
import { Gestures } from "#page/pick/gestures.js";
import { History } from "#page/pick/history.js";
import { showMarks } from "#page/pick/marks.js";
import { Tools } from "#page/pick/tools.js";
import { middleOf, Viewport } from "#page/pick/viewport.js";

const data = /** @type {import("#page/pick/marks.js").PickData} */ (pageData());
const viewport = new Viewport(data.grid);
/** @type {History<import("#page/pick/marks.js").Marks>} */
const history = new History(
  { frame: data.frame, box: data.box, foot: null, tile: null, tileCorner: data.tiles },
  refresh,
);
const tools = new Tools(data, viewport, history);
const gestures = new Gestures(viewport, tools);
const reel = typedById("reel", HTMLInputElement);

function refresh() {
  showMarks(data, history.shown, tools);
  byId("undo").setAttribute("aria-disabled", `${!history.canUndo}`);
}

/** @param {number} index */
function showShot(index) {
  reel.value = `${clamp(index, 0, data.shots.length - 1)}`;
  const { frame, time_s, png } = data.shots[reel.valueAsNumber];
  tools.frame = frame;
  typedById("picture", HTMLImageElement).src = png;
  show("shot-text", `frame ${frame} · ${fixed(time_s)} s`);
  reel.setAttribute("aria-valuetext", `Frame ${frame}`);
  refresh();
}

function showMarkedShot() {
  showShot(data.shots.findIndex(({ frame }) => frame === history.settled.frame));
}

function undo() {
  gestures.cancel();
  const { box, foot } = history.settled;
  history.undo();
  if (box !== history.settled.box || foot !== history.settled.foot) showMarkedShot();
}

function showFacts() {
  const { scale_x, scale_y, width, height } = data.grid;
  const scale = [...new Set([short(scale_x), short(scale_y)])].join(" by ");
  const enlarged = scale === "1" ? "" : `, enlarged ${scale} times in the video`;
  document.title = `Pick the player in ${data.name} – jumpscope`;
  show("file-name", data.name);
  show("frame-facts", `${width} × ${height} game pixels${enlarged}`);
  reel.max = `${data.shots.length - 1}`;
}

function listenToMarkControls() {
  byId("tools").addEventListener("change", ({ target }) => {
    tools.name = /** @type {HTMLInputElement} */ (target).value;
    byId("sheet").classList.toggle("move", tools.name === "move");
    refresh();
  });
  const size = typedById("tile-size", HTMLInputElement);
  size.addEventListener("input", () => {
    if (size.value && size.validity.valid) history.draft({ tile: size.valueAsNumber });
  });
  size.addEventListener("change", () => {
    if (!size.value) history.draft({ tile: null });
    history.settle(true);
    refresh();
  });
  for (const name of ["box", "foot", "tile"])
    byId(`clear-${name}`).addEventListener("click", () => {
      history.change({ [name]: null });
      byId("window").focus({ preventScroll: true }); // the button has gone
    });
  byId("undo").addEventListener("click", undo);
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") gestures.cancel();
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && event.target !== size) undo();
  });
  copyOnClick("copy-command", "command");
}

function listenToViewControls() {
  byId("zoom-in").addEventListener("click", () =>
    viewport.zoomBy(1, byId("box").hidden ? undefined : middleOf(byId("box"))),
  );
  byId("zoom-out").addEventListener("click", () => viewport.zoomBy(-1));
  byId("zoom-fit").addEventListener("click", () => viewport.fit());
  reel.addEventListener("input", () => showShot(reel.valueAsNumber));
  byId("earlier").addEventListener("click", () => showShot(reel.valueAsNumber - 1));
  byId("later").addEventListener("click", () => showShot(reel.valueAsNumber + 1));
}

showFacts();
showMarkedShot();
viewport.fit();
listenToMarkControls();
listenToViewControls();
