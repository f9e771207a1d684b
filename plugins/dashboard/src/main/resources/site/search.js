// One search over everything that is stored.

import { Disconnected, get } from "./api.js";
import { h } from "./dom.js";
import { choice, form, projectChoice, sinceChoice, submit, words } from "./filters.js";
import { moment } from "./format.js";
import { marked, patternOf } from "./highlight.js";
import { to } from "./place.js";
import { namer, projects } from "./projects.js";
import { badge, empty, facts, note, pager, refusal } from "./widgets.js";

/**
 * @typedef {import("./text.js").Heading & { snippet: string, line: number, lastLine: number, heading: string, reasons: { words: string }[] }} Hit
 */

const MARKS =
  "In a session, > begins a prompt, * an answer, # a summary, $ a command, @ another call, = a result and ! a failure.";

const COLLECTIONS = [
  ["", "Everything"],
  ["sessions", "Sessions"],
  ["memories", "Remembered notes"],
  ["events", "Commands"],
  ["outputs", "Outputs"],
  ["web", "Web pages"],
  ["knowledge", "Knowledge"],
];

/** @type {import("./app.js").View} */
export async function search(parameters) {
  const asked = projects();
  const [folders, found] = await Promise.all([asked, results(parameters, asked)]);
  return [
    h("h1", {}, "Search"),
    form(
      words("q", "Words", { placeholder: 'Words, "a phrase" or a prefix*', "data-start": !parameters.page }),
      submit("Search"),
      h("div", { class: "break" }),
      choice("in", "In", COLLECTIONS),
      projectChoice(folders, namer(folders)),
      sinceChoice(),
      choice("newest", "Order", [
        ["", "Best first"],
        ["true", "Newest first"],
      ]),
      words("filter", "Only with", { placeholder: "branch:main file:pom.xml tag:work" }),
    ),
    ...found,
  ];
}

/**
 * @param {import("./place.js").Parameters} parameters
 * @param {Promise<string[]>} folders
 */
async function results(parameters, folders) {
  if (!Object.keys(parameters).length) {
    return [empty("Search sessions, commands, outputs, pages and notes at once.", "Press / in any view to come here.")];
  }
  try {
    /** @type {import("./widgets.js").Page<Hit>} */
    const { items, more } = await get("search", parameters);
    if (!items.length) {
      return [
        empty("Nothing was found.", "Try other words or fewer filters. To read in past sessions, run:", "kcp scan"),
      ];
    }
    const nameOf = namer([...(await folders), ...items.map((hit) => hit.project)]);
    const hits = items.map((hit) => result(hit, parameters.q ?? "", nameOf));
    const legend = items.some((hit) => hit.collection === "sessions") && note(MARKS);
    return [legend, h("ol", { class: "hits" }, hits), pager(Number(parameters.page ?? 1), more)];
  } catch (error) {
    if (error instanceof Disconnected || !(error instanceof Error)) throw error;
    return [refusal(error)];
  }
}

/**
 * @param {Hit} hit
 * @param {string} typed
 * @param {import("./projects.js").Namer} nameOf
 */
function result(hit, typed, nameOf) {
  // The reasons name what matched, which for a typo is not what was typed. One by meaning names all that was typed.
  const matched = hit.reasons.map((reason) => reason.words).filter((words) => words !== typed);
  const q = [...new Set(matched)].join(" ").trim() || typed;
  const pattern = patternOf(q);
  const href =
    hit.collection === "sessions"
      ? to("session", { id: hit.id, lines: `${hit.line}-${hit.lastLine}`, q })
      : to("text", { id: hit.id, at: hit.line, q });
  const { path, url, branch, agent_id: agent, role, later } = hit.fields;
  return h(
    "li",
    { class: "card" },
    h("h2", {}, h("a", { href }, marked(hit.title || hit.id, pattern))),
    facts(
      badge(COLLECTIONS.find(([name]) => name === hit.collection)?.[1] ?? hit.collection),
      agent && badge("Subagent"),
      role === "prompt" && badge("Prompt"),
      role === "rewound" && badge("Rewound"),
      later && h("a", { href: to("session", { id: later.split("@")[0], lines: later.split("@")[1], q }) }, "See later"),
      moment(hit.time),
      url ?? path ?? nameOf(hit.project),
      branch,
      hit.heading,
    ),
    hit.snippet && h("pre", {}, marked(hit.snippet, pattern)),
  );
}
