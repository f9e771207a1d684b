// Marks the words of a search in a text.

import { h } from "./dom.js";

const WORD = /[\p{L}\p{N}]+/gu;
const ENDINGS = "(?:at(?:ions?|ing|e[ds]?)|ings?|ies|e[ds]?|s|y)";
const ENDING = new RegExp(`(?<=^\\p{sc=Latin}{4,}?)${ENDINGS}$`, "u");
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

/**
 * Search goes by stems and by the parts of names, so a word is marked in any form, also inside another. A short one
 * is marked only where it stands alone.
 * @param {string} words
 * @returns {RegExp | null}
 */
export function patternOf(words) {
  const forms = (words.toLowerCase().match(WORD) ?? []).slice(0, 50).map((word) => {
    if (UNSPACED.test(word)) return word;
    if (word.length < 4) return `(?<![\\p{L}\\p{N}])${word}(?![\\p{L}\\p{N}])`;
    return `${word.replace(ENDING, "")}${ENDINGS}?`;
  });
  return forms.length ? new RegExp(`(${forms.sort((one, other) => other.length - one.length).join("|")})`, "iu") : null;
}

/**
 * @param {string} text
 * @param {RegExp | null} pattern
 */
export const marked = (text, pattern) =>
  pattern ? text.split(pattern).map((piece, n) => (n % 2 ? h("mark", {}, piece) : piece)) : [text];
