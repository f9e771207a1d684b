// A cut or a fold beside its original.

import { get } from "./api.js";
import { h } from "./dom.js";
import { bytes, count, moment, number } from "./format.js";
import { to } from "./place.js";
import { unfolded } from "./position.js";
import { heading, numbered } from "./text.js";
import { badge, note, refusal } from "./widgets.js";

/** @import { Cut } from "./cuts.js" */
/** @typedef {{ number: number, text: string, kept: boolean }} Line */
/** @typedef {{ text: string, source: number, isPart: boolean, isMasked: boolean }} Shown */
/** @typedef {{ same: boolean, head: Line[], tail: Line[], shown: Shown[] }} Row */
/**
 * @typedef {object} Comparison
 * @property {import("./text.js").Heading} heading
 * @property {Cut & { sessionId: string }} cut
 * @property {Cut[]} others
 * @property {boolean} isFold
 * @property {boolean} hasSources
 * @property {number} lines
 * @property {number} kept
 * @property {Row[]} rows
 */

/** @type {import("./app.js").View} */
export async function cut(parameters) {
  /** @type {Comparison} */
  const found = await get("cut", parameters);
  const { id, time, sessionId } = found.cut;
  const shown = found.rows.flatMap((row) => row.shown);
  const masked = shown.filter((line) => line.isMasked).length;
  const about = { ...found.heading, time, fields: { ...found.heading.fields, session_id: sessionId } };
  /** @type {Promise<void>[]} */
  const restoring = [];
  const rows = found.rows.flatMap((row) =>
    row.same ? row.head.map((line, n) => same(line, row.shown[n], found)) : differing(row, found, restoring),
  );
  await Promise.all(restoring);
  return [
    ...heading(about, h("a", { href: to("text", { id }) }, "The original alone")),
    otherCuts(found),
    note(legend(found, shown)),
    masked > 0 &&
      h(
        "p",
        { class: "notice" },
        `${sessionId ? "The model got" : "kcp printed"} the real text of ${count(masked, "line")} marked “masked”. Only kcp's stored copy is masked, to keep secrets and forgotten text off the disk.`,
      ),
    h(
      "div",
      { class: "comparison" },
      h(
        "div",
        { class: "row titles" },
        h("h2", {}, "Original"),
        h("h2", {}, found.isFold ? "What the fold left" : sessionId ? "What the model got" : "What kcp printed"),
      ),
      rows,
    ),
  ];
}

/**
 * @param {Comparison} found
 * @param {Shown[]} shown
 */
function legend({ cut, isFold, hasSources, kept, lines }, shown) {
  if (!hasSources) {
    return "An earlier version made this cut, and did not record which lines were shown. If it held a secret, the real text was shown: only the stored copy is masked.";
  }
  const parts = shown.filter((line) => line.isPart).length;
  const subject = cut.sessionId ? "The model got" : "This cut was made outside a session. kcp printed";
  return (
    `${isFold ? "The model had the whole result until the fold, which left" : subject} ${number(kept)} of ${count(lines, "line")}` +
    `${parts ? `, ${number(parts)} of them in part` : ""}. Lines marked − were left out or reworded, and those marked + are in kcp's words. One more line named the original.`
  );
}

/** @param {Comparison} found */
function otherCuts({ others }) {
  const links = others.map(({ id, number, time, shownBytes }) =>
    h("a", { href: to("cut", { id, number }) }, `${bytes(shownBytes)} on ${moment(time)}`),
  );
  return (
    links.length > 0 &&
    note(
      "At other runs with the same output, kcp left ",
      links.flatMap((link, n) => [n > 0 && "; ", link]),
      ".",
    )
  );
}

/**
 * @param {Line[]} lines
 * @param {Comparison} found
 */
const originals = (lines, { hasSources }) =>
  lines.map(({ number, text, kept }) =>
    kept || !hasSources ? numbered(number, text) : numbered(number, h("del", {}, text), "dropped"),
  );

/**
 * @param {Shown} line
 * @param {boolean} isWritten
 * @param {import("./dom.js").Child} [remark]
 */
const got = ({ text, isMasked }, isWritten, remark) =>
  h(
    "div",
    { class: isWritten ? "line written" : "line" },
    h(isWritten ? "ins" : "span", {}, text),
    remark,
    isMasked && badge("masked", "warning"),
  );

/**
 * @param {Line} line
 * @param {Shown} shown
 * @param {Comparison} found
 */
const same = (line, shown, found) =>
  h(
    "div",
    { class: shown.isPart || shown.isMasked ? "row" : "row same" },
    originals([line], found),
    got(shown, false, shown.isPart && badge("in part")),
  );

/**
 * @param {Row} row
 * @param {Comparison} found
 * @param {Promise<void>[]} restoring
 */
function differing({ head, tail, shown }, found, restoring) {
  const between = tail.length > 0 && unfolder(found, head[head.length - 1].number + 1, tail[0].number, restoring);
  const written = shown.map((line) =>
    got(line, found.hasSources && !line.source, line.source > 0 && badge(`line ${number(line.source)}`)),
  );
  return h(
    "div",
    { class: "row" },
    h("div", {}, originals(head, found), between, originals(tail, found)),
    h("div", {}, written),
  );
}

/**
 * A button that puts the next of some lines before itself.
 * @param {Comparison} found
 * @param {number} from
 * @param {number} end the line after the last
 * @param {Promise<void>[]} restoring gets the work of unfolding what the reader had unfolded before
 */
function unfolder(found, from, end, restoring) {
  const before = unfolded();
  const label = () => `${count(end - from, "more line")}: unfold`;
  const button = h("button", {}, label());
  const unfold = async () => {
    /** @type {Line[]} */
    const next = await get("dropped", { id: found.cut.id, number: found.cut.number, at: from });
    const lines = next.filter((line) => line.number < end);
    const block = h("div", { tabindex: -1 }, originals(lines, found));
    block.dataset.unfolded = String(from);
    button.before(block);
    block.focus({ preventScroll: true });
    block.dispatchEvent(new Event("toggle"));
    from += lines.length;
    button.textContent = label();
    if (from >= end) button.remove();
    else await resume(lines.length > 0);
  };
  const listen = () =>
    button.addEventListener("click", () => unfold().catch((error) => button.replaceWith(refusal(error))), {
      once: true,
    });
  /** @type {(hasMoved: boolean) => Promise<void>} */
  const resume = async (hasMoved) => (hasMoved && before.includes(from) ? unfold() : listen());
  restoring.push(resume(true));
  return button;
}
