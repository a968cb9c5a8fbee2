// What a page keeps through a reload. A browser may refuse that to a page from a file, or be full.

/**
 * @param {string} key
 * @returns {unknown} null if nothing was kept
 */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}
