// The list of outputs that were cut.

import { get } from "./api.js";
import { h } from "./dom.js";
import { bytes, moment } from "./format.js";
import { to } from "./place.js";
import { empty, note, pager, table } from "./widgets.js";

/** @typedef {{ id: string, title: string, time: string, originalBytes: number, shownBytes: number, number: number }} Cut */

/** @type {import("./app.js").View} */
export async function cuts({ page = "1" }) {
  /** @type {import("./widgets.js").Page<Cut>} */
  const { items, more } = await get("cuts", { page });
  const title = h("h1", {}, "Cuts");
  if (!items.length) {
    const advice = "Long output appears here until its original expires. To see a cut now, run:";
    return [title, empty("No cut is stored.", advice, "seq 5000 | kcp filter --command ./build.sh")];
  }
  const link = (/** @type {Cut} */ { id, number, title, shownBytes }) =>
    h(
      "a",
      { href: shownBytes ? to("cut", { id, number }) : to("text", { id }) },
      h("code", {}, title.slice(0, 200) || id),
    );
  return [
    title,
    note("Output that kcp shortened. Open one to see what was changed."),
    h(
      "div",
      { class: "card" },
      table(
        "Cuts",
        [
          { title: "Command", cell: link, kind: "wide" },
          { title: "Original", cell: (cut) => bytes(cut.originalBytes), kind: "figure" },
          { title: "Shown", cell: (cut) => (cut.shownBytes ? bytes(cut.shownBytes) : "–"), kind: "figure" },
          { title: "When", cell: (cut) => moment(cut.time), kind: "time minor" },
        ],
        items,
      ),
    ),
    pager(Number(page), more),
  ];
}
