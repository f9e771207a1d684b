// What kcp saved, net of what it cost.

import { get } from "./api.js";
import { bar, columns } from "./charts.js";
import { h } from "./dom.js";
import { choice, form } from "./filters.js";
import { count, day, number, percent, short } from "./format.js";
import { card, empty, fold, note, table } from "./widgets.js";

/** @typedef {{ name: string } & Record<"results" | "cuts" | "baseline" | "removed" | "added" | "readBack" | "net", number>} Tally */
/** @typedef {Record<"tokens" | "cost" | "tokenShare" | "costShare", number>} Amount */
/** @typedef {Record<"net" | "cuts" | "folds" | "rewrites" | "deferral" | "added" | "readBack", Amount>} Saved */
/** @typedef {Record<"startingPrompt" | "conversation" | "cacheMisses" | "rewrites" | "output", Amount> & { results: Record<string, Amount> }} Rest */
/** @typedef {{ requests: number, folds: number, withoutKcp: Amount, saved: Saved, rest: Rest, byDay: Record<string, Amount> }} Bill */
/** @typedef {{ bill: Bill, total: Tally, byTool: Tally[], byCommand: Tally[] }} Balance */
/** @typedef {[label: string, amount: Amount]} Row */

const DAY = 86_400_000;
const ALL_TIME = 100_000;
const MAX_COLUMNS = 120;
const MAX_BARS = 8;
const MAX_TOOLS = 4;

/** @type {import("./app.js").View} */
export async function savings(parameters) {
  const days = Number(parameters.days || 30);
  if (!Number.isInteger(days) || days < 1) throw new Error("The period in this address is no number of days.");
  /** @type {[Balance, { date: string }]} */
  const [balance, today] = await Promise.all([get("savings", { days }), get("today", {})]);
  const period = choice("days", "Period", [
    ["7", "7 days"],
    ["", "30 days"],
    ["90", "90 days"],
    [String(ALL_TIME), "All time"],
  ]);
  const top = h("div", { class: "top" }, h("h1", {}, "Savings"), form(period));
  const { bill } = balance;
  if (!balance.total.results && !bill.requests) {
    const advice = "Work in Claude Code for a while. If nothing appears, check that the hooks take effect:";
    return [top, empty("No tool result has passed through kcp in this period.", advice, "kcp doctor")];
  }
  return [
    top,
    ...(bill.requests
      ? [
          headline(bill),
          h("div", { class: "pair" }, causes(bill.saved), rest(bill.rest)),
          overTime(bill.byDay, days, today.date),
        ]
      : [note("No transcript gave the size of a request, so the shares of tokens sent and of cost are not known.")]),
    h("div", { class: "pair" }, ranking("Tool", balance.byTool), ranking("Command", balance.byCommand)),
    note(
      "Shares are of the total without kcp. Cost is at list prices, with the prompt cache. What kcp changed is estimated.",
    ),
  ];
}

/** @param {Bill} bill */
function headline({ saved: { net }, withoutKcp, requests, folds }) {
  /** @type {(subject: string, share: number, remark: string) => HTMLElement} */
  const tile = (subject, share, remark) =>
    h(
      "div",
      { class: "card" },
      h("dt", {}, `${subject} ${share < 0 ? "added" : "saved"}`),
      h("dd", { class: share < 0 ? "big bad" : "big" }, percent(Math.abs(share))),
      h("dd", {}, remark),
    );
  const tokens = `${short(Math.abs(net.tokens))} ${net.tokens < 0 ? "on top of" : "of"} ${short(withoutKcp.tokens)} sent`;
  return h(
    "dl",
    { class: "tiles" },
    tile("Tokens", net.tokenShare, `${tokens}, over ${count(requests, "request")} and ${count(folds, "fold")}`),
    tile("Cost", net.costShare, "With the prompt cache priced in"),
  );
}

/**
 * @param {string} label
 * @param {string} title of the first column
 * @param {Row[]} rows
 */
function amounts(label, title, rows) {
  /** @type {(amount: Amount, figure: string) => string} */
  const ofTokens = (amount, figure) => (amount.tokens === 0 && amount.cost !== 0 ? "–" : figure);
  return table(
    label,
    [
      { title, cell: ([name]) => name, kind: "wide" },
      { title: "Tokens sent", cell: ([, amount]) => ofTokens(amount, short(amount.tokens)), kind: "figure minor" },
      { title: "Of tokens", cell: ([, amount]) => ofTokens(amount, percent(amount.tokenShare)), kind: "figure" },
      { title: "Of cost", cell: ([, amount]) => percent(amount.costShare), kind: "figure" },
    ],
    rows,
  );
}

/** @param {Saved} saved */
const causes = (saved) =>
  card(
    "Saved",
    amounts("The saving by cause", "Cause", [
      ["Cuts", saved.cuts],
      ["Folds", saved.folds],
      ["Cache rewritten after folds", saved.rewrites],
      ["Deferred tools", saved.deferral],
      ["Added by kcp", saved.added],
      ["Read back", saved.readBack],
      ["Net", saved.net],
    ]),
  );

/**
 * What the requests were made of.
 * @param {Rest} parts
 * @returns {Row[]}
 */
export function partsOf(parts) {
  /** @type {Row[]} */
  const results = Object.entries(parts.results).map(([tool, amount]) => [`Results of ${brief(tool)}`, amount]);
  const sum = (/** @type {keyof Amount} */ field) =>
    results.slice(MAX_TOOLS).reduce((total, [, amount]) => total + amount[field], 0);
  const others = {
    tokens: sum("tokens"),
    cost: sum("cost"),
    tokenShare: sum("tokenShare"),
    costShare: sum("costShare"),
  };
  /** @type {Row[]} */
  const shown =
    results.length > MAX_TOOLS ? [...results.slice(0, MAX_TOOLS), ["Results of other tools", others]] : results;
  return [
    ["Starting prompt", parts.startingPrompt],
    ["Prompts, answers, calls and thinking", parts.conversation],
    ...shown,
  ];
}

/** @param {Rest} parts */
function rest(parts) {
  return card(
    "Where the rest goes",
    amounts("Where the rest goes", "Part", [
      ...partsOf(parts),
      ["Cache misses", parts.cacheMisses],
      ["Cache rewritten after folds", parts.rewrites],
      ["The model's output", parts.output],
    ]),
  );
}

/**
 * @param {Bill["byDay"]} byDay
 * @param {number} days
 * @param {string} lastDate today in the daemon's zone
 */
function overTime(byDay, days, lastDate) {
  const rows = Object.entries(byDay);
  const today = Date.parse(lastDate) / DAY;
  const dayOf = (/** @type {Row} */ [date]) => Date.parse(date) / DAY;
  const first = days < ALL_TIME ? today - days + 1 : Math.min(today - 6, dayOf(rows[0]));
  const width = [1, 7].find((span) => today - first < span * MAX_COLUMNS) ?? 30;
  const title = `Tokens saved per ${width === 1 ? "day" : `${width} days`}`;
  const items = [];
  for (let start = first; start <= today; start += width) {
    const within = rows.filter((row) => dayOf(row) >= start && dayOf(row) < start + width);
    const value = within.reduce((sum, [, amount]) => sum + amount.tokens, 0);
    items.push({ value, tip: `${width > 1 ? "From " : ""}${day(start * DAY)}: ${number(value)} tokens` });
  }
  const best = items.reduce((one, other) => (other.value > one.value ? other : one));
  return card(
    title,
    columns(`${title}. The highest: ${best.tip}.`, items, [day(first * DAY), day(today * DAY)]),
    fold("As a table", () => amounts("The saving by day", "Day", rows.toReversed())),
  );
}

/**
 * @param {string} title
 * @param {Tally[]} tallies
 */
const figures = (title, tallies) =>
  table(
    `All figures by ${title}`,
    [
      { title, cell: (tally) => tally.name, kind: "wide" },
      { title: "Removed", cell: (tally) => number(tally.removed), kind: "figure" },
      { title: "Added", cell: (tally) => number(tally.added), kind: "figure minor" },
      { title: "Read back", cell: (tally) => number(tally.readBack), kind: "figure minor" },
      { title: "Net", cell: (tally) => number(tally.net), kind: "figure" },
    ],
    tallies,
  );

/** The names of one MCP server's tools differ only at the end, which a narrow column cuts off. */
const brief = (/** @type {string} */ name) => name.replace(/^mcp__(.+?)__(.+)$/, "$2 ($1)");

/**
 * The largest savings and costs alike.
 * @param {string} title
 * @param {Tally[]} tallies
 */
function ranking(title, tallies) {
  const heading = `By ${title.toLowerCase()}, each token counted once`;
  if (!tallies.length) return card(heading, note(`No ${title.toLowerCase()} has run in this period.`));
  const byNet = (/** @type {Tally[]} */ some) => some.toSorted((one, other) => other.net - one.net);
  const largest = byNet(tallies.toSorted((one, other) => Math.abs(other.net) - Math.abs(one.net)).slice(0, MAX_BARS));
  const low = Math.min(0, ...largest.map((tally) => tally.net));
  const share = (/** @type {number} */ value) => (value - low) / (Math.max(1, largest[0].net) - low);
  return card(
    heading,
    h(
      "div",
      { class: "ranking" },
      table(
        heading,
        [
          { title, cell: (tally) => h("span", { title: tally.name }, brief(tally.name)) },
          {
            title: "Net tokens",
            cell: (tally) => [h("div", { class: "track" }, bar(tally.net, share)), h("span", {}, short(tally.net))],
          },
          {
            title: "Of output",
            cell: (tally) => (tally.baseline > Math.max(0, tally.net) ? percent(tally.net / tally.baseline) : "–"),
            kind: "figure",
          },
        ],
        largest,
      ),
    ),
    fold(`All ${number(tallies.length)} in full`, () => figures(title, byNet(tallies))),
  );
}
