// The rule as source code for each engine, to copy or save.

import { copyOnClick, showCommand } from "#page/common/copy.js";
import { byId, html, show, typedById } from "#page/common/dom.js";
import { outputFolder } from "#page/report/folder.js";
import { showModelMenu, showTabs } from "#page/report/parts.js";

/** @import { Data, EngineCode } from "#page/report/data.js" */

// A comment in C, C#, Lua or GDScript. Splitting at it leaves the comments at the odd places.
const COMMENT = /((?<=^|\s)(?:\/\/+|--+|#+)(?: .*)?$)/m;

/**
 * With the tile size that the user typed, written as `export` writes it.
 * @param {EngineCode} engine
 */
function sizedCode({ code, around_tile }) {
  const tile = typedNumber("tile");
  if (tile === null || !around_tile) return code;
  const rounded = Number(tile.toPrecision(6));
  return around_tile.join(Number.isInteger(rounded) ? `${rounded}.0` : `${rounded}`);
}

/** @param {string} name of a field, which may be empty or invalid */
function typedNumber(name) {
  const field = typedById(`export-${name}`, HTMLInputElement);
  return field.value && field.validity.valid ? field.valueAsNumber : null;
}

/**
 * @param {EngineCode} engine
 * @param {boolean} customised the user has asked for code that the page does not hold
 */
function showCode(engine, customised) {
  const { file_name, refusal } = engine;
  const code = customised ? null : sizedCode(engine);
  const lack = customised
    ? "Run the command below for the code with your settings."
    : `Not at this engine’s default rate: ${refusal}`;
  const pieces = (code ?? lack).split(COMMENT);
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

/**
 * The option that a field gives, if it is filled in and valid.
 * @param {string} name
 * @param {number} byDefault
 */
function optionFrom(name, byDefault) {
  typedById(`export-${name}`, HTMLInputElement).placeholder = `${byDefault}`;
  return typedNumber(name) === null ? "" : `--${name} ${typedNumber(name)}`;
}

/**
 * @param {Data} data
 * @param {number} model
 * @param {EngineCode} engine
 * @returns {boolean} whether it gives other code than the page holds
 */
function showExportCommand(data, model, { name, rate, tile }) {
  const oneRule = data.report.models.length > 1 ? `--model ${model}` : "";
  const whole = typedById("export-controller", HTMLInputElement).checked;
  const options = [optionFrom("tile", Number(tile.toPrecision(6))), optionFrom("rate", rate)];
  showCommand("export-command", [
    `jumpscope export ${outputFolder(data).word}`,
    `--engine ${name}`,
    whole ? "--controller" : oneRule,
    ...options,
  ]);
  return whole || (typedNumber("rate") ?? rate) !== rate;
}

/** @param {Data} data */
export function showEngineCode(data) {
  const { code, report } = data;
  if (code.length === 0) return;
  byId("engine").hidden = false;
  const chosen = { model: 0, engine: 0 };
  const choose = (/** @type {Partial<typeof chosen>} */ change) => {
    Object.assign(chosen, change);
    const engine = code[chosen.model][chosen.engine];
    showCode(engine, showExportCommand(data, chosen.model, engine));
  };
  showTabs(
    "engines",
    code[0].map(({ title }) => title),
    (engine) => choose({ engine }),
  );
  showModelMenu("code-model", report.models.slice(0, code.length), (model) => choose({ model }));
  byId("export-fields").addEventListener("input", () => choose({}));
  copyOnClick("copy-code", "code");
  copyOnClick("copy-export", "export-command");
}
