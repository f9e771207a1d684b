// The projects' names: as much of the end of each path as tells it from the others.

import { get } from "./api.js";

/** @typedef {(folder: string) => string} Namer */

const partsOf = (/** @type {string} */ folder) => folder.split(/[/\\]/).filter(Boolean);

/** @returns {Promise<string[]>} the folders that were last worked in */
export const projects = () => get("projects").catch(() => []);

/**
 * @param {string[]} folders all that may be shown together
 * @returns {Namer}
 */
export function namer(folders) {
  const known = [...new Set(folders)].map((folder) => ({ folder, parts: partsOf(folder) }));
  return (folder) => {
    const parts = partsOf(folder);
    for (let length = 1; length <= parts.length; length++) {
      const name = parts.slice(-length).join("/");
      if (!known.some((other) => other.folder !== folder && other.parts.slice(-length).join("/") === name)) return name;
    }
    return folder;
  };
}
