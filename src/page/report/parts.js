// Small pieces that several sections are made of.

import { byId, html, typedById } from "#page/common/dom.js";

/** @import { Child } from "#page/common/dom.js" */
/** @import { Model } from "#page/report/data.js" */

/**
 * @param {string} number
 * @param {string} unit
 */
export function quantity(number, unit) {
  return html("span", {}, html("b", {}, number), html("span", { class: "unit" }, ` ${unit}`));
}

/**
 * A message with its options, and whatever it has in backticks, set as code.
 * @param {string} message
 * @returns {Child[]}
 */
export function withOptionsMarked(message) {
  const pieces = message.split(/(`[^`]+`|(?<!\S)--[a-z][a-z-]*)/);
  return pieces.map((text, i) => (i % 2 ? html("code", {}, text.replaceAll("`", "")) : text));
}

/**
 * One entry of a description list.
 * @param {string} name
 * @param {...Child} value
 */
export function entry(name, ...value) {
  return html("div", {}, html("dt", {}, name), html("dd", {}, ...value));
}

/**
 * A table row with a name and a value, each with an optional line of small print.
 * @param {string} name
 * @param {Child} value
 * @param {string} [underName]
 * @param {string} [underValue]
 */
export function valueRow(name, value, underName = "", underValue = "") {
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, name, html("small", {}, underName)),
    html("td", {}, value, html("small", {}, underValue)),
  );
}

/**
 * Fills an element with radio buttons, and chooses the first.
 * @param {string} id
 * @param {string[]} labels
 * @param {(index: number) => void} choose
 */
export function showTabs(id, labels, choose) {
  const tabs = labels.map((label, index) => {
    const radio = html("input", { type: "radio", name: id });
    radio.checked = index === 0;
    radio.addEventListener("change", () => choose(index));
    return html("label", {}, radio, html("span", {}, label));
  });
  byId(id).replaceChildren(...tabs);
  choose(0);
}

/**
 * @param {Model} model
 * @param {Model[]} models among which it needs a name of its own
 */
export function modelName(model, models) {
  const name = { standing: "Standing", running: "Running", double: "Double" }[model.kind];
  const alike = models.filter((other) => other.kind === model.kind);
  return `${name} jump${alike.length > 1 ? ` ${alike.indexOf(model) + 1}` : ""}`;
}

/**
 * Fills a menu with the rules that start from the ground, and chooses the first.
 * @param {string} id
 * @param {Model[]} models at least one
 * @param {(index: number) => void} choose
 */
export function showModelMenu(id, models, choose) {
  const grounded = models.filter((model) => model.kind !== "double");
  const offered = grounded.length > 0 ? grounded : models;
  const menu = typedById(id, HTMLSelectElement);
  for (const model of offered)
    menu.append(html("option", { value: models.indexOf(model) }, modelName(model, models)));
  menu.hidden = offered.length < 2;
  menu.addEventListener("change", () => choose(Number(menu.value)));
  choose(Number(menu.value));
}
