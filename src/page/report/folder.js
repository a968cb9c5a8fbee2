// The output folder, for the commands that the page offers. Only the browser knows where it is now.

import { forShell, localPath } from "#page/common/shell.js";

/** @import { Data } from "#page/report/data.js" */

/**
 * As one word for a shell. `isDefault` says that `measure` writes there without being told.
 * @param {Data} data
 */
export function outputFolder({ rerun: { default_folder } }) {
  const escaped = /^(.*)\/report\.html$/.exec(location.pathname)?.[1];
  const path = location.protocol === "file:" && escaped ? decoded(escaped) : null;
  return {
    word: forShell(path ? localPath(path, location.host) : `./${default_folder}`),
    isDefault: !path,
  };
}

/** @param {string} escaped */
function decoded(escaped) {
  try {
    return decodeURIComponent(escaped);
  } catch {
    return null; // the name is not UTF-8
  }
}
