// Finding and making elements. Text is only ever added as text, never parsed as markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typedById(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return typedById(id, HTMLElement);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Fills an element, and hides it when there is nothing to put in.
 * @param {string} id
 * @param {...Child} children
 */
export function show(id, ...children) {
  const element = byId(id);
  element.replaceChildren(...children);
  element.hidden = children.every((child) => child === "");
}

/** @returns {unknown} what the program put in the page */
export function pageData() {
  return JSON.parse(byId("data").textContent ?? "");
}

/**
 * Calls back once the element has a size, and whenever its width changes.
 * @param {Element} element
 * @param {() => void} redraw
 */
export function onWidthChange(element, redraw) {
  let width = -1;
  new ResizeObserver(() => {
    if (element.clientWidth === width) return;
    width = element.clientWidth;
    // Redrawing may change the height, which an observer may not do to its own element.
    requestAnimationFrame(redraw);
  }).observe(element);
}

/**
 * Whether enough of the element is on screen for keys to be meant for it.
 * @param {Element} element
 */
export function isInView(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) > Math.min(height, innerHeight) / 2;
}

/**
 * Whether the key is one of the browser's own shortcuts.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

/** @type {Record<string, import("#page/common/grid.js").Point | undefined>} */
export const ARROW_STEPS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
