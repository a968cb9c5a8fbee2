// Text to copy, and the buttons that copy it.

import { byId, html } from "#page/common/dom.js";

const CONFIRMATION_MS = 1500;

/**
 * Makes a button copy the text of another element.
 * @param {string} buttonId
 * @param {string} sourceId
 */
export function copyOnClick(buttonId, sourceId) {
  const button = byId(buttonId);
  const source = byId(sourceId);
  const label = button.textContent;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // The browser keeps the clipboard from this page, but the user can still copy a selection.
      getSelection()?.selectAllChildren(source);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
  });
}

/**
 * Shows a command so that lines break between its parts, and not inside an option.
 * @param {string} id
 * @param {string[]} parts empty ones are skipped
 */
export function showCommand(id, parts) {
  const pieces = parts.filter(Boolean).flatMap((part) => [" ", html("span", {}, part)]);
  byId(id).replaceChildren(...pieces.slice(1));
}
