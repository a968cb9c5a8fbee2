// Words for the shell of whoever is looking at the page. src/base/words.c quotes in the same way.

const ON_WINDOWS = typeof navigator === "object" && navigator.platform.startsWith("Win");

/**
 * @param {string} text
 * @param {boolean} [onWindows]
 */
export function forShell(text, onWindows = ON_WINDOWS) {
  if (!onWindows)
    return /^[\w./][\w./+,=-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
  return /^[\w.][\w./+:\\-]*$/.test(text) ? text : `"${text.replace(/[`$"“”„]/g, "`$&")}"`;
}

/**
 * A file's path from that of its address.
 * @param {string} path
 * @param {string} host empty unless the file is on another machine
 * @param {boolean} [onWindows]
 */
export function localPath(path, host, onWindows = ON_WINDOWS) {
  if (!onWindows) return path;
  return (host ? `//${host}${path}` : path.slice(1)).replaceAll("/", "\\");
}
