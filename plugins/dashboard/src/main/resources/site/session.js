// One session or subagent: its facts, how its context grew, and a page of the conversation.

import { get } from "./api.js";
import { area } from "./charts.js";
import { conversation } from "./conversation.js";
import { h } from "./dom.js";
import { count, moment, number, short } from "./format.js";
import { patternOf } from "./highlight.js";
import { to } from "./place.js";
import { sessionTable } from "./sessions.js";
import { card, facts, fold, note, pager, table } from "./widgets.js";

/** @import { About } from "./sessions.js" */
/** @typedef {{ reply: number, part: number, tokens: number }} Point */
/**
 * @typedef {object} Reading
 * @property {About} about
 * @property {About | null} parent
 * @property {About[]} subagents
 * @property {{ replies: number, falls: number, points: Point[] }} growth
 * @property {number} page
 * @property {number} pages
 * @property {number} partsAPage
 * @property {import("./conversation.js").Part[]} parts
 */

/** @type {import("./app.js").View} */
export async function session({ id = "", q = "" }) {
  const part = Number(/:(\d+)$/.exec(id)?.[1] ?? 0);
  /** @type {Reading} */
  const reading = await get("session", { id, at: part });
  const { about, parent, subagents, page, pages, partsAPage } = reading;
  const address = (/** @type {number} */ number) => to("session", { id: `${about.id}:${number}`, q });
  const paging = () => pager(page, pages, (other) => address((other - 1) * partsAPage + 1));
  return [
    parent && note("Subagent of ", h("a", { href: to("session", { id: parent.id }) }, parent.title || parent.id)),
    h("h1", { class: "stored" }, about.title || about.id),
    facts(
      h("code", {}, about.id),
      about.folder,
      about.branch,
      about.model || about.agent,
      moment(about.started),
      count(about.turns, "turn"),
      count(about.calls, "tool call"),
    ),
    growth(reading, address),
    subagents.length > 0 &&
      h(
        "div",
        { class: "card" },
        fold(count(subagents.length, "subagent"), () => sessionTable("Subagents", subagents), subagents.length <= 5),
      ),
    paging(),
    conversation(reading.parts, part, patternOf(q)),
    paging(),
  ];
}

/**
 * @param {Reading} reading
 * @param {(part: number) => string} address
 */
function growth({ growth: { replies, falls, points }, page, pages, partsAPage }, address) {
  if (replies < 2) return note("Too few of its replies give their size for a chart of the context.");
  const peak = Math.max(...points.map((point) => point.tokens));
  const summary =
    `From ${short(points[0].tokens)} to at most ${short(peak)} tokens, over ${number(replies)} replies.` +
    (falls ? ` It fell sharply ${falls === 1 ? "once" : `${number(falls)} times`}, as it does at a compaction.` : "");
  return card(
    "Size of the context",
    area(
      summary,
      points.map((point) => ({
        ...point,
        x: (point.reply - 1) / (replies - 1),
        value: point.tokens,
        marked: pages > 1 && Math.ceil(point.part / partsAPage) === page,
      })),
      ["Reply 1", `Reply ${number(replies)}`],
      (point) => `Reply ${number(point.reply)}: ${number(point.tokens)} tokens. Click to read from about there.`,
      (point) => (location.hash = address(point.part)),
    ),
    note(summary, pages > 1 && " The bar under it marks this page."),
    fold("As a table", () =>
      table(
        "Size of the context",
        [
          { title: "Reply", cell: (point) => h("a", { href: address(point.part) }, number(point.reply)) },
          { title: "Tokens", cell: (point) => number(point.tokens), kind: "figure" },
        ],
        points,
      ),
    ),
  );
}
