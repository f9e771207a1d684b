// Any stored text, by its lines.

import { get } from "./api.js";
import { h } from "./dom.js";
import { moment } from "./format.js";
import { marked, patternOf } from "./highlight.js";
import { changed, to } from "./place.js";
import { facts, pager } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/**
 * @typedef {Record<"id" | "collection" | "title" | "time" | "project", string>
 *   & { fields: Partial<Record<string, string>> }} Heading
 */

/** @type {import("./app.js").View} */
export async function text({ id = "", at, q = "" }) {
  /** @type {{ heading: Heading, cut: boolean, page: number, pages: number, linesAPage: number, lines: string[] }} */
  const { heading: about, cut, page, pages, linesAPage, lines } = await get("text", { id, at });
  const pattern = patternOf(q);
  const first = (page - 1) * linesAPage + 1;
  const elements = lines.map((line, n) => numbered(first + n, marked(line, pattern)));
  if (Number(at) > first) elements[Number(at) - first]?.setAttribute("data-start", "");
  const paging = () => pager(page, pages, (other) => changed({ at: (other - 1) * linesAPage + 1 }));
  return [
    ...heading(about, cut && h("a", { href: to("cut", { id }) }, "What the model got of it")),
    paging(),
    h("div", { class: "listing" }, elements),
    paging(),
  ];
}

/**
 * A stored address is text like any other, and never a link.
 * @param {Heading} about
 * @param {Child} link
 */
export const heading = ({ id, title, time, project, fields }, link) => [
  h("h1", { class: "stored" }, title || id),
  facts(
    h("code", {}, `kcp show ${id}`),
    fields.url ?? fields.path ?? project,
    moment(time),
    fields.session_id && h("a", { href: to("session", { id: fields.session_id }) }, "Its session"),
    link,
  ),
];

/**
 * @param {number} number
 * @param {Child | Child[]} content
 * @param {string} [kind]
 */
export const numbered = (number, content, kind = "") =>
  h("div", { class: `line ${kind}`, "data-number": number }, h("span", {}, content));
