// Builds elements from the tree that the daemon has parsed. Only these tags can come of it, and no image.

import { h } from "./dom.js";

/** @typedef {{ kind: keyof typeof TAGS | "TEXT", value: string, line: number, children: Element[] }} Element */

const TAGS = /** @type {const} */ ({
  BREAK: "br",
  SPAN: "span",
  EMPHASIS: "em",
  STRONG: "strong",
  CODE: "code",
  LINK: "a",
  PARAGRAPH: "p",
  HEADING: "p",
  CODE_BLOCK: "pre",
  QUOTE: "blockquote",
  RULE: "hr",
  BULLETS: "ul",
  NUMBERS: "ol",
  ITEM: "li",
  TABLE: "table",
  ROW: "tr",
  HEADER_CELL: "th",
  CELL: "td",
});

/**
 * @param {Element[]} elements
 * @param {(text: string, line: number) => import("./dom.js").Child[]} words makes the nodes of a text that begins on a line
 * @returns {import("./dom.js").Child[]}
 */
export const markdown = (elements, words) =>
  elements.flatMap(({ kind, value, line, children }) =>
    kind === "TEXT" ? words(value, line) : h(TAGS[kind], attributesOf(kind, value), markdown(children, words)),
  );

/**
 * @param {Element["kind"]} kind
 * @param {string} value
 * @returns {import("./dom.js").Attributes}
 */
function attributesOf(kind, value) {
  if (kind === "LINK") return { href: value, title: value, target: "_blank", rel: "noopener noreferrer" };
  if (kind === "NUMBERS") return { start: value };
  return kind === "HEADING" ? { class: "heading" } : {};
}
