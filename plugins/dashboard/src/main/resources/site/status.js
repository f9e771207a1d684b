// Doctor's checks, background work, knowledge sources, plugins and the pipeline.

import { Disconnected, get } from "./api.js";
import { h } from "./dom.js";
import { count, moment, number, short } from "./format.js";
import { badge, card, empty, fold, note, refusal, table } from "./widgets.js";

/** @typedef {{ name: string, done: number, total: number, failure: string }} Job */
/** @typedef {{ embedded: number, passages: number }} Coverage */
/** @typedef {{ source: Record<"label" | "folder" | "glob", string>, files: number, synced: string | null, troubles: string[] }} Source */
/** @typedef {Record<"id" | "description" | "state" | "trouble", string> & { findings: { what: string, fix: string }[] }} Plugin */
/** @typedef {Record<"name" | "plugin" | "state", string> & Record<"calls" | "totalMs" | "meanMs" | "maxMs" | "faults" | "savedChars", number>} Stage */

/** @typedef {{ check: string, level: "OK" | "WARNING" | "FAULT", detail: string, fix: string }} Finding */
/** @typedef {{ sources: Source[] | null, jobs: Job[], meaning: Coverage | null }} Progress */

const EVERY_MS = 2_000;
const MAX_TROUBLES = 100;

/** @type {import("./app.js").View} */
export async function status() {
  /** @type {[{ plugins: Plugin[], pipeline: { event: string, stages: Stage[] }[] }, Progress]} */
  const [{ plugins, pipeline }, progress] = await Promise.all([get("status"), get("progress")]);
  const stages = pipeline.flatMap(({ event, stages }) =>
    stages.map((stage, n) => ({ ...stage, event: n ? "" : event })),
  );
  return [
    h("h1", {}, "Status"),
    card("Checks", checks()),
    ...live(progress),
    card("Plugins", pluginTable(plugins, stages), note("Time is that of a plugin's stages in the last 30 days.")),
    card(
      "Pipeline",
      stages.length ? stageTable(stages) : note("No stage is on, so everything passes through."),
      note("The last 30 days, in the order of running. Saved is in characters, before what was read back."),
    ),
  ];
}

/**
 * @param {string} name
 * @param {number} done
 * @param {number} total
 */
const meter = (name, done, total) =>
  h("label", { class: "job" }, name, h("progress", { value: done, max: total }), `${number(done)} of ${number(total)}`);

/** @param {Coverage} coverage */
const coverage = ({ embedded, passages }) =>
  passages > 0 && [
    meter("Passages that search by meaning covers", embedded, passages),
    embedded < passages &&
      note("The rest follows slowly. To do it now, run ", h("code", {}, "kcp embed-backfill"), "."),
  ];

/** The checks of `kcp doctor`. They take a while, so the rest of the view does not wait for them. */
function checks() {
  const box = h("div", { class: "checks" }, note("Running the checks of ", h("code", {}, "kcp doctor"), "…"));
  get("checks").then(
    (/** @type {Finding[]} */ findings) => {
      const faults = findings.filter(({ level }) => level === "FAULT");
      const warnings = findings.filter(({ level }) => level === "WARNING");
      const passed = findings.filter(({ level }) => level === "OK");
      box.replaceChildren(
        ...[...faults, ...warnings].map(finding),
        fold(`${count(passed.length, "check")} passed`, () => passed.map(finding)),
      );
    },
    (error) => box.replaceChildren(refusal(error)),
  );
  return box;
}

/** @param {Finding} finding */
const finding = ({ check, level, detail, fix }) =>
  h(
    "div",
    { class: "finding" },
    badge(level.toLowerCase(), { OK: "good", WARNING: "warning", FAULT: "bad" }[level]),
    h("div", {}, h("b", {}, check), " ", detail, fix && note(fix)),
  );

/**
 * The cards that follow the daemon's work for as long as they are on the screen.
 * @param {Progress} first
 */
function live(first) {
  const [work, folders] = [h("div"), h("div")];
  let drawn = "";
  const draw = (/** @type {Progress} */ { sources, jobs, meaning }) => {
    work.replaceChildren(h("div", {}, jobList(jobs), meaning && coverage(meaning)));
    // Drawing the same again would close what the reader has unfolded.
    if (JSON.stringify(sources) !== drawn) folders.replaceChildren(sourceTable(sources));
    drawn = JSON.stringify(sources);
  };
  const poll = async () => {
    if (!work.isConnected) return;
    try {
      if (!document.hidden) draw(await get("progress", {}, true));
    } catch (error) {
      work.replaceChildren(refusal(/** @type {Error} */ (error)));
      if (error instanceof Disconnected) return;
    }
    setTimeout(poll, EVERY_MS);
  };
  draw(first);
  setTimeout(poll, EVERY_MS);
  return [card("Background work", work), card("Knowledge sources", folders)];
}

/** @param {Job[]} jobs */
function jobList(jobs) {
  const bars = jobs.filter((job) => job.total > 0).map(({ name, done, total }) => meter(name, done, total));
  const failures = jobs
    .filter((job) => job.failure)
    .map((job) => h("p", { class: "bad" }, `The last run of ${job.name} failed: ${job.failure}`));
  return [...(bars.length ? bars : [note("No scan or sync is under way.")]), ...failures];
}

/** @param {Source[] | null} sources */
function sourceTable(sources) {
  if (!sources) return empty("No running plugin keeps folders.", "Turn it on:", "kcp plugins enable knowledge-sync");
  if (!sources.length) {
    return empty(
      "No folder is registered.",
      "To keep notes or documents searchable, run:",
      "kcp knowledge add ~/notes --label notes",
    );
  }
  const about = (/** @type {Source} */ { source, troubles }) => [
    h("b", {}, source.label),
    note(source.folder, " ", source.glob),
    troubles.length > 0 &&
      fold(
        badge(count(troubles.length, "problem"), "bad"),
        () => troubles.slice(0, MAX_TROUBLES).map((trouble) => note(trouble)),
        troubles.length === 1,
      ),
  ];
  return table(
    "Knowledge sources",
    [
      { title: "Source", cell: about, kind: "wide" },
      { title: "Files", cell: ({ files }) => number(files), kind: "figure" },
      { title: "Last synced", cell: ({ synced }) => (synced ? moment(synced) : "not yet"), kind: "time" },
    ],
    sources,
  );
}

/** @param {number} ms */
const time = (ms) => (ms < 1000 ? `${ms.toFixed(ms < 10 ? 2 : 0)} ms` : `${number(Math.round(ms / 100) / 10)} s`);

/**
 * @param {Plugin[]} plugins
 * @param {Stage[]} stages
 */
function pluginTable(plugins, stages) {
  const health = (/** @type {Plugin} */ { state, trouble, findings }) => {
    if (state !== "running") return badge(state, state === "failed" ? "bad" : "");
    return trouble || findings.some(({ fix }) => fix) ? badge("faults", "bad") : badge("running", "good");
  };
  const about = (/** @type {Plugin} */ { id, description, state, trouble, findings }) => [
    h("b", {}, id),
    h("p", { class: "note minor" }, description),
    trouble && h("p", { class: state === "running" || state === "failed" ? "bad" : "note" }, trouble),
    ...findings.map(({ what, fix }) => h("p", {}, what, fix && h("br"), fix)),
  ];
  const spent = (/** @type {Plugin} */ { id, state }) => {
    const own = stages.filter((stage) => stage.plugin === id && stage.calls && state === "running");
    return own.length ? time(own.reduce((sum, stage) => sum + stage.totalMs, 0)) : "–";
  };
  return table(
    "Plugins",
    [
      { title: "Plugin", cell: about, kind: "wide" },
      { title: "State", cell: health },
      { title: "Time", cell: spent, kind: "figure" },
    ],
    plugins,
  );
}

/** @param {(Stage & { event: string })[]} stages */
function stageTable(stages) {
  const about = (/** @type {Stage & { event: string }} */ { name, event, state, faults }) => [
    h("small", {}, event),
    h("b", {}, name),
    state !== "on" && badge(state, state === "resting" ? "bad" : ""),
    faults > 0 && badge(count(faults, "fault"), "bad"),
  ];
  return table(
    "Pipeline",
    [
      { title: "Event and stage", cell: about, kind: "wide stage" },
      { title: "Plugin", cell: (stage) => stage.plugin, kind: "name minor" },
      { title: "Calls", cell: (stage) => number(stage.calls), kind: "figure" },
      { title: "Mean", cell: (stage) => (stage.calls ? time(stage.meanMs) : "–"), kind: "figure" },
      { title: "Slowest", cell: (stage) => (stage.calls ? time(stage.maxMs) : "–"), kind: "figure minor" },
      { title: "Saved", cell: (stage) => (stage.savedChars ? short(stage.savedChars) : "–"), kind: "figure minor" },
    ],
    stages,
  );
}
