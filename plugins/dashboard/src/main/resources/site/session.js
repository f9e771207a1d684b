// One session or subagent: its facts, its context, and a page of the conversation.

import { get } from "./api.js";
import { contentsCard, foldsCard, growthCard } from "./context.js";
import { conversation } from "./conversation.js";
import { h } from "./dom.js";
import { count, moment } from "./format.js";
import { patternOf } from "./highlight.js";
import { to } from "./place.js";
import { sessionTable } from "./sessions.js";
import { copyable, facts, fold, note, pager } from "./widgets.js";

/** @import { About } from "./sessions.js" */
/**
 * @typedef {object} Reading
 * @property {About} about
 * @property {About | null} parent
 * @property {About[]} subagents
 * @property {string | null} resume
 * @property {import("./context.js").Growth} growth
 * @property {number} page
 * @property {number} pages
 * @property {number} partsAPage
 * @property {import("./conversation.js").Part[]} parts
 */

/** @type {{ state: string, contents: import("./context.js").Contents } | undefined} */
let last;

/** @type {import("./app.js").View} */
export async function session({ id = "", q = "", lines = "" }) {
  const part = Number(/:(\d+)$/.exec(id)?.[1] ?? 0);
  const [from, end] = lines.split("-").map((line) => Number.parseInt(line) || 0);
  /** @type {Reading} */
  const reading = await get("session", { id, at: part });
  const { about, parent, subagents, resume, growth, page, pages, partsAPage } = reading;
  const contents = growth.replies > 1 && (await contentsOf(about));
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
    resume && h("div", { class: "resume" }, h("span", {}, parent ? "Resume its session" : "Resume"), copyable(resume)),
    contents
      ? h(
          "div",
          { class: "pair" },
          growthCard(reading, address),
          contents.bill.requests > 0 && contentsCard(contents, subagents.length > 0),
        )
      : note("Too few of its replies give their size for a chart of the context."),
    growth.folds.length > 0 && foldsCard(growth.folds),
    subagents.length > 0 &&
      h(
        "div",
        { class: "card" },
        fold(count(subagents.length, "subagent"), () => sessionTable("Subagents", subagents)),
      ),
    paging(),
    conversation(
      reading.parts,
      { part, from, to: Math.max(from, end ?? 0) },
      { pattern: patternOf(q), session: about.sessionId, subagents },
    ),
    paging(),
  ];
}

/**
 * It may take reading the whole conversation, so it is not asked for again at each page.
 * @param {About} about
 */
async function contentsOf({ id, ended }) {
  const state = `${id} ${ended}`;
  if (last?.state !== state) last = { state, contents: await get("context", { id }) };
  return last.contents;
}
