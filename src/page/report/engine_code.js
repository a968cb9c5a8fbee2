// The rule as source code for each engine, to copy or save.

import { copyOnClick } from "#page/common/copy.js";
import { byId, html, show, typedById } from "#page/common/dom.js";
import { showModelMenu, showTabs } from "#page/report/parts.js";

/** @import { Data, EngineCode } from "#page/report/data.js" */

// A comment in C, C#, Lua or GDScript. Splitting at it leaves the comments at the odd places.
const COMMENT = /((?<=^|\s)(?:\/\/+|--+|#+)(?: .*)?$)/m;

/** @param {EngineCode} engine */
function showCode({ code, file_name, refusal }) {
  const pieces = (code ?? `Not at this engine’s default rate: ${refusal}`).split(COMMENT);
  show(
    "code",
    ...pieces.map((text, i) => (i % 2 ? html("span", { class: "comment" }, text) : text)),
  );
  const link = typedById("save-code", HTMLAnchorElement);
  link.hidden = byId("copy-code").hidden = code === null;
  link.textContent = `Save ${file_name}`;
  link.download = file_name;
  link.href = `data:text/plain;charset=utf-8,${encodeURIComponent(code ?? "")}`;
}

/** @param {Data} data */
export function showEngineCode({ code, report }) {
  if (code.length === 0) return;
  byId("engine").hidden = false;
  const chosen = { model: 0, engine: 0 };
  const choose = (/** @type {Partial<typeof chosen>} */ change) => {
    Object.assign(chosen, change);
    showCode(code[chosen.model][chosen.engine]);
  };
  showTabs(
    "engines",
    code[0].map(({ title }) => title),
    (engine) => choose({ engine }),
  );
  showModelMenu("code-model", report.models.slice(0, code.length), (model) => choose({ model }));
  copyOnClick("copy-code", "code");
}
