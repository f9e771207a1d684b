// The pieces that several views are made of.

import { Disconnected } from "./api.js";
import { h } from "./dom.js";
import { number } from "./format.js";
import { changed } from "./place.js";
import { placeToReopen } from "./position.js";

/** @import { Child } from "./dom.js" */

/**
 * @template T
 * @typedef {{ items: T[], more: boolean }} Page
 */

/**
 * @template T
 * @typedef {{ title: string, cell: (row: T) => Child | Child[], kind?: string }} Column
 *   The kind is of `figure`, `wide` (it takes the room that is left) and `minor` (a narrow window goes without it)
 */

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export const card = (title, ...children) => h("section", { class: "card" }, h("h2", {}, title), ...children);

/** @param {(Child | Child[])[]} children */
export const note = (...children) => h("p", { class: "note" }, ...children);

/** @param {Child[]} items */
export const facts = (...items) =>
  h(
    "p",
    { class: "facts" },
    items.map((item) => item && h("span", {}, item)),
  );

/**
 * @param {string} label
 * @param {string} [tone] good or bad
 */
export const badge = (label, tone = "") => h("span", { class: `badge ${tone}` }, label);

/**
 * Says that there is nothing here, and what to do.
 * @param {string} what
 * @param {string} advice
 * @param {string} [command]
 */
export const empty = (what, advice, command) =>
  h("div", { class: "empty" }, h("strong", {}, what), h("p", {}, advice), command && copyable(command));

/**
 * A command with a button that copies it.
 * @param {string} command
 */
export function copyable(command) {
  const code = h("code", {}, command);
  const button = h("button", { type: "button", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(code);
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  return h("span", { class: "copyable" }, code, button);
}

/** @param {Disconnected} error */
export function wayBack(error) {
  const place = placeToReopen();
  const word = /^\w+$/.test(place) ? place : `'${place}'`;
  return empty(error.message, "To go on from the same place, run:", `kcp dashboard --at ${word}`);
}

/** @param {Error} error */
export const failure = (error) =>
  error instanceof Disconnected
    ? [h("h1", {}, "Not connected"), wayBack(error)]
    : [h("h1", {}, "This cannot be shown"), refusal(error)];

/** @param {Error} error */
export const refusal = (error) =>
  error instanceof Disconnected ? wayBack(error) : h("p", { class: "refusal", role: "alert" }, error.message);

/**
 * Content that is built when it is first opened.
 * @param {Child | Child[]} summary
 * @param {() => Child | Child[]} content
 * @param {boolean} [open]
 */
export function fold(summary, content, open = false) {
  const details = h("details", { open }, h("summary", {}, summary));
  const build = () => details.append(h("div", {}, content()));
  if (open) build();
  else details.addEventListener("toggle", build, { once: true });
  return details;
}

/**
 * @template T
 * @param {string} label
 * @param {Column<T>[]} columns
 * @param {T[]} rows
 */
export function table(label, columns, rows) {
  const titles = columns.map(({ title, kind }) => h("th", { scope: "col", class: kind }, title));
  const cells = (/** @type {T} */ row) => columns.map(({ cell, kind }) => h("td", { class: kind }, cell(row)));
  const body = rows.map((row) => h("tr", {}, cells(row)));
  return h("table", { "aria-label": label }, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, body));
}

/**
 * @param {number} page
 * @param {number | boolean} pages how many there are, or whether more follow
 * @param {(page: number) => string} [address]
 */
export function pager(page, pages, address = (other) => changed({ page: other })) {
  const counted = typeof pages === "number";
  const more = counted ? page < pages : pages;
  if (page === 1 && !more) return null;
  const link = (/** @type {string} */ label, /** @type {number} */ other) => h("a", { href: address(other) }, label);
  return h(
    "p",
    { class: "pager" },
    page > 2 && link("First", 1),
    page > 1 && link("Previous", page - 1),
    h("span", {}, `Page ${number(page)}`, counted && ` of ${number(pages)}`),
    more && link("Next", page + 1),
    counted && page < pages - 1 && link("Last", pages),
  );
}
