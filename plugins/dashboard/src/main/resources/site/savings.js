// What kcp saved, net of what it cost.

import { get } from "./api.js";
import { bar, columns } from "./charts.js";
import { h } from "./dom.js";
import { choice, form } from "./filters.js";
import { count, day, number, percent, short } from "./format.js";
import { card, empty, fold, note, table } from "./widgets.js";

/** @typedef {{ name: string } & Record<"results" | "cuts" | "baseline" | "removed" | "added" | "readBack" | "net", number>} Tally */
/** @typedef {{ total: Tally, sessionShare: number | null, byDay: Tally[], byTool: Tally[], byCommand: Tally[] }} Balance */

const DAY = 86_400_000;
const ALL_TIME = 100_000;
const MAX_COLUMNS = 120;
const MAX_BARS = 8;

/** @type {import("./app.js").View} */
export async function savings(parameters) {
  const days = Number(parameters.days ?? 30);
  /** @type {Balance} */
  const balance = await get("savings", { days });
  const period = choice("days", "Period", [
    ["7", "7 days"],
    ["", "30 days"],
    ["90", "90 days"],
    [String(ALL_TIME), "All time"],
  ]);
  const top = h("div", { class: "top" }, h("h1", {}, "Savings"), form(period));
  if (!balance.total.results) {
    const advice = "Work in Claude Code for a while. If nothing appears, check that the hooks take effect:";
    return [top, empty("No tool result has passed through kcp in this period.", advice, "kcp doctor")];
  }
  return [
    top,
    headline(balance),
    overTime(balance.byDay, days),
    h("div", { class: "pair" }, ranking("Tool", balance.byTool), ranking("Command", balance.byCommand)),
    note("Tokens are estimated, and measured against what the client would have shown, not against the raw output."),
  ];
}

/** @param {Balance} balance */
function headline({ total, sessionShare }) {
  /** @type {(label: string, figure: string, remark: string, bad?: boolean) => HTMLElement} */
  const tile = (label, figure, remark, bad) =>
    h(
      "div",
      { class: "card" },
      h("dt", {}, label),
      h("dd", { class: bad ? "big bad" : "big" }, figure),
      h("dd", {}, remark),
    );
  const loss = total.net < 0;
  return h(
    "dl",
    { class: "tiles" },
    tile(
      loss ? "Tokens lost, net" : "Tokens saved, net",
      short(Math.abs(total.net)),
      `${short(total.removed)} removed, less ${short(total.added)} added by kcp and ${short(total.readBack)} read back`,
      loss,
    ),
    sessionShare === null
      ? tile("Of whole sessions", "unknown", "No transcript was found to tell their size")
      : tile(
          "Of whole sessions",
          percent(sessionShare),
          "With prompts, answers and the system prompt",
          sessionShare < 0,
        ),
    tile(
      "Of tool output",
      percent(total.net / Math.max(1, total.baseline)),
      `${short(total.baseline)} tokens without kcp; ${number(total.cuts)} of ${count(total.results, "result")} cut`,
      loss,
    ),
  );
}

/**
 * @param {Tally[]} byDay
 * @param {number} days
 */
function overTime(byDay, days) {
  const today = Math.floor(Date.now() / DAY);
  const dayOf = (/** @type {Tally} */ tally) => Date.parse(tally.name) / DAY;
  const first = days < ALL_TIME ? today - days + 1 : Math.min(today - 6, dayOf(byDay[0]));
  const width = [1, 7].find((span) => today - first < span * MAX_COLUMNS) ?? 30;
  const unit = width === 1 ? "day" : `${width} days`;
  const items = [];
  for (let start = first; start <= today; start += width) {
    const within = byDay.filter((tally) => dayOf(tally) >= start && dayOf(tally) < start + width);
    const value = within.reduce((sum, tally) => sum + tally.net, 0);
    items.push({ value, tip: `${width > 1 ? "From " : ""}${day(start * DAY)}: ${number(value)} tokens` });
  }
  const best = items.reduce((one, other) => (other.value > one.value ? other : one));
  return card(
    `Net tokens saved per ${unit}`,
    columns(`Net tokens saved per ${unit}. The highest: ${best.tip}.`, items, [day(first * DAY), day(today * DAY)]),
    fold("As a table", () => figures("Day (UTC)", byDay.toReversed())),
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
  const heading = `By ${title.toLowerCase()}`;
  if (!tallies.length) return card(heading, note("No shell command has run in this period."));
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
            cell: (tally) => (tally.baseline ? percent(tally.net / tally.baseline) : "–"),
            kind: "figure",
          },
        ],
        largest,
      ),
    ),
    fold(`All ${number(tallies.length)} in full`, () => figures(title, byNet(tallies))),
  );
}
