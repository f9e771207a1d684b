// A conversation's context: how it grew, where it was folded, and what fills it.

import { area, bar } from "./charts.js";
import { h } from "./dom.js";
import { bytes, count, moment, number, percent, short } from "./format.js";
import { to } from "./place.js";
import { partsOf } from "./savings.js";
import { card, fold, note, table } from "./widgets.js";

/** @typedef {{ reply: number, part: number, tokens: number }} Point */
/** @typedef {{ time: string, before: Point | null, after: Point | null, results: import("./cuts.js").Cut[] }} Fold */
/** @typedef {{ replies: number, falls: number, points: Point[], folds: Fold[] }} Growth */
/** @typedef {{ isLive: boolean, bill: import("./savings.js").Bill }} Contents */

/**
 * @param {import("./session.js").Reading} reading
 * @param {(part: number) => string} address
 */
export function growthCard({ growth: { replies, falls, points, folds }, page, pages, partsAPage }, address) {
  const peak = Math.max(...points.map((point) => point.tokens));
  const times = (/** @type {number} */ n) => (n === 1 ? "once" : `${number(n)} times`);
  const xOf = (/** @type {number} */ reply) => Math.min(1, (reply - 1) / (replies - 1));
  const summary =
    `From ${short(points[0].tokens)} to at most ${short(peak)} tokens, over ${number(replies)} replies.` +
    (folds.length ? ` kcp folded it ${times(folds.length)}.` : "") +
    (falls ? ` It fell sharply ${times(falls)}, as it does at a summary.` : "");
  return card(
    "Size of the context",
    area(
      summary,
      points.map((point) => ({
        ...point,
        x: xOf(point.reply),
        value: point.tokens,
        marked: pages > 1 && Math.ceil(point.part / partsAPage) === page,
      })),
      ["Reply 1", `Reply ${number(replies)}`],
      (point) => `Reply ${number(point.reply)}: ${number(point.tokens)} tokens. Click to read from about there.`,
      (point) => (location.hash = address(point.part)),
      folds.map(({ before }, n) => ({
        x: xOf((before?.reply ?? 0.5) + 0.5),
        label: folds.length > 4 ? `${n + 1}` : `Fold ${n + 1}`,
      })),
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

/**
 * @param {Contents} contents
 * @param {boolean} hasSubagents
 */
export function contentsCard({ isLive, bill }, hasSubagents) {
  const rows = partsOf(bill.rest).toSorted(([, one], [, other]) => other.tokens - one.tokens);
  const total = rows.reduce((sum, [, amount]) => sum + amount.tokens, 0);
  const share = (/** @type {number} */ tokens) => Math.max(0, tokens) / rows[0][1].tokens;
  const title = "What fills the context";
  return card(
    title,
    h(
      "div",
      { class: "ranking contents" },
      table(
        title,
        [
          { title: "Part", cell: ([name]) => h("span", { title: name }, name) },
          {
            title: "Tokens a request",
            cell: ([, { tokens }]) => [
              h("div", { class: "track" }, bar(tokens, share)),
              h("span", {}, short(Math.round(tokens / bill.requests))),
            ],
          },
          { title: "Share", cell: ([, { tokens }]) => percent(tokens / total), kind: "figure" },
        ],
        rows,
      ),
    ),
    note(
      `An estimate: the mean of ${count(bill.requests, "request")}`,
      isLive && hasSubagents && ", the subagents' too",
      ".",
    ),
  );
}

/** @param {Fold[]} folds */
export const foldsCard = (folds) =>
  h(
    "div",
    { class: "card folds" },
    folds.map(({ time, before, after, results }, n) =>
      fold(
        [
          h("b", {}, `Fold ${n + 1}`),
          ` replaced ${count(results.length, "result")}`,
          before && after && `, and took the context from ${short(before.tokens)} to ${short(after.tokens)} tokens`,
          h("small", {}, before && `After reply ${number(before.reply)}, `, moment(time)),
        ],
        () =>
          results.length
            ? resultTable(`Fold ${n + 1}`, results)
            : note("It shortened earlier stubs, or its results are no longer stored."),
      ),
    ),
  );

/**
 * @param {string} label
 * @param {Fold["results"]} results
 */
const resultTable = (label, results) =>
  table(
    label,
    [
      {
        title: "Result",
        cell: ({ id, number, title, shownBytes }) =>
          h(
            "a",
            { href: shownBytes ? to("cut", { id, number }) : to("text", { id }) },
            h("code", {}, title.slice(0, 200) || id),
          ),
        kind: "wide",
      },
      { title: "Original", cell: (result) => bytes(result.originalBytes), kind: "figure" },
      {
        title: "Stub",
        cell: (result) => (result.shownBytes ? bytes(result.shownBytes) : "only its id"),
        kind: "figure",
      },
    ],
    results,
  );
