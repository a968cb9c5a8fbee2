// The picker: ties the tools and controls to the marks.

import { copyOnClick } from "#page/common/copy.js";
import { byId, pageData, show, typedById } from "#page/common/dom.js";
import { videoPoint } from "#page/common/grid.js";
import { short } from "#page/common/numbers.js";
import { listenToKeys, listenToPointer } from "#page/pick/gestures.js";
import { place, showMarks } from "#page/pick/marks.js";
import { middleOf, Viewport } from "#page/pick/viewport.js";

/** @import { Marks, PickData } from "#page/pick/marks.js" */

const data = /** @type {PickData} */ (pageData());
const viewport = new Viewport(data.grid);
/** @type {Marks} */
const marks = { box: null, foot: null, tiles: null };
let toolName = "player";

/** @param {Partial<Marks>} change */
function mark(change) {
  showMarks(data, Object.assign(marks, change));
}

/** @type {import("#page/pick/gestures.js").Tool} */
const tool = {
  pans: () => toolName === "move",
  point(pixel) {
    place("pointer", pixel);
    show("pointer-text", pixel ? `video pixel ${videoPoint(data.grid, pixel)}` : "");
  },
  drag(box) {
    if (toolName === "player") mark({ box });
    if (toolName === "tiles")
      mark({ tiles: { x: box.x, y: box.y, size: Math.max(box.width, box.height) } });
  },
  click(pixel) {
    if (toolName === "player") mark({ foot: pixel });
    if (toolName === "tiles") mark({ tiles: { ...(marks.tiles ?? data.tiles), ...pixel } });
  },
};

function showFrame() {
  const { scale_x, scale_y, width, height } = data.grid;
  const scale = [...new Set([short(scale_x), short(scale_y)])].join(" by ");
  const enlarged = scale === "1" ? "" : `, enlarged ${scale} times in the video`;
  document.title = `Pick the player in ${data.name} – jumpscope`;
  show("file-name", data.name);
  show("frame-facts", `frame ${data.frame} · ${width} × ${height} game pixels${enlarged}`);
  typedById("picture", HTMLImageElement).src = data.png;
}

function listenToControls() {
  byId("tools").addEventListener("change", ({ target }) => {
    toolName = /** @type {HTMLInputElement} */ (target).value;
    byId("sheet").classList.toggle("move", toolName === "move");
    if (toolName === "tiles") mark({ tiles: marks.tiles ?? data.tiles });
  });
  const size = typedById("tile-size", HTMLInputElement);
  size.addEventListener("input", () => {
    if (size.value && size.validity.valid)
      mark({ tiles: { ...(marks.tiles ?? data.tiles), size: size.valueAsNumber } });
  });
  size.addEventListener("change", () => mark(size.value ? {} : { tiles: null }));
  for (const name of Object.keys(marks))
    byId(`clear-${name}`).addEventListener("click", () => mark({ [name]: null }));

  byId("zoom-in").addEventListener("click", () =>
    viewport.zoomBy(1, marks.box ? middleOf(byId("box")) : undefined),
  );
  byId("zoom-out").addEventListener("click", () => viewport.zoomBy(-1));
  byId("zoom-fit").addEventListener("click", () => viewport.fit());
  copyOnClick("copy-command", "command");
}

showFrame();
mark({});
viewport.fit();
listenToControls();
listenToPointer(viewport, tool);
listenToKeys(viewport, tool);
