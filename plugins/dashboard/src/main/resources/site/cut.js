// A cut beside its original.

import { get } from "./api.js";
import { h } from "./dom.js";
import { count, number } from "./format.js";
import { to } from "./place.js";
import { heading, numbered } from "./text.js";
import { note, refusal } from "./widgets.js";

/** @typedef {{ number: number, text: string, kept: boolean }} Line */
/** @typedef {{ same: boolean, head: Line[], tail: Line[], shown: string[] }} Row */

/** @type {import("./app.js").View} */
export async function cut({ id = "" }) {
  /** @type {{ heading: import("./text.js").Heading, lines: number, kept: number, rows: Row[] }} */
  const found = await get("cut", { id });
  return [
    ...heading(found.heading, h("a", { href: to("text", { id }) }, "The original alone")),
    note(
      `The model got ${number(found.kept)} of ${count(found.lines, "line")} word for word. `,
      "Lines marked − were dropped or shortened, and those marked + are kcp's. A closing line named the original.",
    ),
    h(
      "div",
      { class: "comparison" },
      h("div", { class: "row titles" }, h("h2", {}, "Original"), h("h2", {}, "What the model got")),
      found.rows.flatMap((row) =>
        row.same ? row.head.map((line, n) => same(line, row.shown[n])) : differing(row, id),
      ),
    ),
  ];
}

/** @param {Line} line */
const original = ({ number, text, kept }) => numbered(number, kept ? text : h("del", {}, text), kept ? "" : "dropped");

/**
 * @param {Line} line
 * @param {string} shown
 */
const same = (line, shown) =>
  h("div", { class: "row same" }, original(line), h("div", { class: "line" }, h("span", {}, shown)));

/**
 * @param {Row} row
 * @param {string} id
 */
function differing({ head, tail, shown }, id) {
  const between = tail.length > 0 && unfolder(id, head[head.length - 1].number + 1, tail[0].number);
  const written = shown.map((text) => h("div", { class: "line written" }, h("ins", {}, text)));
  return h(
    "div",
    { class: "row" },
    h("div", {}, head.map(original), between, tail.map(original)),
    h("div", {}, written),
  );
}

/**
 * A button that puts the next of some lines before itself.
 * @param {string} id
 * @param {number} from
 * @param {number} end the line after the last
 */
function unfolder(id, from, end) {
  const label = () => `${count(end - from, "more line")}: unfold`;
  const button = h("button", {}, label());
  const unfold = async () => {
    /** @type {Line[]} */
    const next = await get("dropped", { id, at: from });
    const lines = next.filter((line) => line.number < end);
    const block = h("div", { tabindex: -1 }, lines.map(original));
    button.before(block);
    block.focus({ preventScroll: true });
    from += lines.length;
    button.textContent = label();
    if (from < end) listen();
    else button.remove();
  };
  const listen = () =>
    button.addEventListener("click", () => unfold().catch((error) => button.replaceWith(refusal(error))), {
      once: true,
    });
  listen();
  return button;
}
