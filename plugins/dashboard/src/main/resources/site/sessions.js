// The list of sessions.

import { get } from "./api.js";
import { h } from "./dom.js";
import { form, projectChoice, sinceChoice, submit, words } from "./filters.js";
import { count, moment, number } from "./format.js";
import { to } from "./place.js";
import { namer, projects } from "./projects.js";
import { empty, pager, table } from "./widgets.js";

/**
 * @typedef {Record<"id" | "sessionId" | "agent" | "folder" | "branch" | "model" | "started" | "ended" | "title", string>
 *   & { turns: number, calls: number }} About
 */

/** @type {import("./app.js").View} */
export async function sessions(parameters) {
  /** @type {[{ offered: boolean, total: number, pages: number, items: About[] }, string[]]} */
  const [{ offered, total, pages, items }, folders] = await Promise.all([get("sessions", parameters), projects()]);
  const nameOf = namer([...folders, ...items.map((about) => about.folder)]);
  const title = h("h1", {}, "Sessions");
  if (!offered) {
    return [title, empty("No running plugin keeps sessions.", "Turn it on:", "kcp plugins enable transcript-index")];
  }
  if (!total && !Object.keys(parameters).length) {
    return [
      title,
      empty("No session is stored yet.", "New ones appear as you work. To read in past ones, run:", "kcp scan"),
    ];
  }
  return [
    h("div", { class: "top" }, title, h("p", { class: "note" }, count(total, "session"))),
    form(words("q", "First prompt has", {}), projectChoice(folders, nameOf), sinceChoice(), submit("Filter")),
    items.length
      ? h("div", { class: "card" }, sessionTable("Sessions", items, nameOf))
      : empty("No session fits.", "Try fewer filters, or the search, which reads all that was said."),
    pager(Number(parameters.page ?? 1), pages),
  ];
}

/**
 * @param {string} label
 * @param {About[]} all
 * @param {import("./projects.js").Namer} [nameOf]
 */
export const sessionTable = (label, all, nameOf = namer(all.map((about) => about.folder))) =>
  table(
    label,
    [
      {
        title: "First prompt",
        cell: ({ id, title }) => h("a", { href: to("session", { id }) }, title || id),
        kind: "wide",
      },
      { title: "Project", cell: ({ folder }) => h("span", { title: folder }, nameOf(folder)), kind: "name minor" },
      { title: "Turns", cell: (about) => number(about.turns), kind: "figure minor" },
      { title: "Calls", cell: (about) => number(about.calls), kind: "figure minor" },
      { title: "Last active", cell: (about) => moment(about.ended), kind: "time" },
    ],
    all,
  );
