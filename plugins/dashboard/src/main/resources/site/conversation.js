// What was said in a conversation, with each tool call folded to a line.

import { h } from "./dom.js";
import { count } from "./format.js";
import { marked } from "./highlight.js";
import { markdown } from "./markdown.js";
import { to } from "./place.js";
import { badge, empty, fold } from "./widgets.js";

/**
 * @typedef {object} Block
 * @property {"PROMPT" | "ANSWER" | "NOTE" | "COMMAND" | "CALL" | "RESULT" | "FAILURE"} kind
 * @property {string} text
 * @property {import("./markdown.js").Element[]} markdown
 * @property {string[]} subagents
 */
/** @typedef {{ number: number, blocks: Block[] }} Part */
/** @typedef {{ part: number, from: number, to: number }} Passage a part, and lines of it from 1; each is 0 if none is wanted */
/** @typedef {Block & { isWanted: boolean, from: number, to: number }} Placed with the passage's lines, counted from 0 at its start */
/** @typedef {{ pattern: RegExp | null, session: string, subagents: import("./sessions.js").About[] }} Setting */

const CUT = /(?:\(([\d,]+) chars\)[^\n(]*)?kcp show (o[0-9a-f]{12})[^\n\]]*\]\s*$/;
const REPEAT = /^\[kcp: as in ([\w-]+:\d+)\]$/;

const isCall = (/** @type {Block} */ { kind }) => kind === "COMMAND" || kind === "CALL";
const isResult = (/** @type {Block} */ { kind }) => kind === "RESULT" || kind === "FAILURE";
const firstLine = (/** @type {Block} */ { text }) => text.slice(0, 300).split("\n", 1)[0];
const lineCount = (/** @type {Block} */ { text }) => text.split("\n").length;
const hasPassage = (/** @type {Placed} */ block) => block.to >= 0 && block.from < lineCount(block);

/**
 * @param {Part[]} parts
 * @param {Passage} passage where to begin reading. Without lines, that is where the pattern first matches in the part
 * @param {Setting} setting
 */
export function conversation(parts, passage, setting) {
  const steps = stepsOf(parts, passage);
  if (!steps.length) return empty("Nothing is stored of this part.", "It had no text, or kcp was told to forget it.");
  const wanted = steps.filter((blocks) => blocks.some((block) => block.isWanted));
  const named = wanted.filter((blocks) => blocks.some(hasPassage));
  const found = named.length
    ? named
    : wanted.filter((blocks) => blocks.some(({ text }) => setting.pattern?.test(text)));
  const items = steps.map((blocks) => h("li", {}, show(blocks, setting, found.includes(blocks))));
  const list = h("ol", { class: "conversation" }, items);
  const step = items[steps.indexOf(found[0] ?? wanted[0])];
  const start = list.querySelector(".passage mark") ?? list.querySelector(".passage") ?? step?.querySelector("mark");
  (start ?? step)?.setAttribute("data-start", "");
  return list;
}

/**
 * Calls that were made together share a step with their results: what is stored does not say which is whose.
 * @param {Part[]} parts
 * @param {Passage} passage
 */
function stepsOf(parts, passage) {
  /** @type {Placed[][]} */
  const steps = [];
  for (const part of parts) {
    const isWanted = part.number === passage.part;
    let line = 1;
    for (const block of part.blocks) {
      const before = steps.at(-1)?.at(-1);
      const joins = before && (isResult(block) ? isCall(before) || isResult(before) : isCall(block) && isCall(before));
      if (!joins) steps.push([]);
      steps[steps.length - 1].push({
        ...block,
        isWanted,
        from: passage.from - line,
        to: isWanted ? passage.to - line : -1,
      });
      // In a stored part, an empty line stands between two blocks.
      line += lineCount(block) + 1;
    }
  }
  return steps;
}

/**
 * Marks the search's words in some text of a block, and sets the lines of the passage apart.
 * @param {Placed} block
 * @param {RegExp | null} pattern
 * @param {string} text
 * @param {number} first the line of the block on which the text begins
 */
function words(block, pattern, text, first) {
  if (block.to < first) return marked(text, pattern);
  const lines = text.split(/(?<=\n)/);
  const [from, end] = [Math.max(0, block.from - first), block.to - first + 1];
  const piece = (/** @type {string[]} */ some) => marked(some.join(""), pattern);
  const passage = from < lines.length && h("span", { class: "passage" }, piece(lines.slice(from, end)));
  return [...piece(lines.slice(0, from)), passage, ...piece(lines.slice(end))];
}

/**
 * @param {Placed[]} blocks
 * @param {Setting} setting
 * @param {boolean} open
 */
function show(blocks, setting, open) {
  const [first] = blocks;
  if (first.kind === "PROMPT" || first.kind === "ANSWER") return said(first, setting.pattern);
  const results = blocks.filter(isResult);
  const lines = results.reduce((sum, result) => sum + lineCount(result), 0);
  const calls = blocks.filter(isCall).map((call) => h("code", {}, call.kind === "COMMAND" && "$ ", firstLine(call)));
  const other = first.kind === "NOTE" ? `Note: ${firstLine(first)}` : "The result of an earlier call";
  const summary = [
    h("span", { class: "calls" }, calls.length ? calls : h("span", {}, other)),
    results.some((result) => result.kind === "FAILURE") && badge("failed", "bad"),
    results.some((result) => cutOf(result.text)) && badge("cut", "good"),
    lines > 0 && h("small", {}, count(lines, "line")),
  ];
  const started = setting.subagents.filter(({ id }) => blocks.some((block) => block.subagents.includes(id)));
  return [
    fold(summary, () => blocks.flatMap((block) => unfolded(block, setting)), open),
    ...started.map(({ id, title }) =>
      h("p", { class: "started" }, "Subagent: ", h("a", { href: to("session", { id }) }, title || id)),
    ),
  ];
}

/**
 * @param {Placed} block
 * @param {RegExp | null} pattern
 */
function said(block, pattern) {
  const who = block.kind === "PROMPT" ? "User" : "Assistant";
  const tree = markdown(block.markdown, (text, line) => words(block, pattern, text, line));
  const content = tree.length
    ? h("div", { class: "markdown" }, tree)
    : h("p", {}, words(block, pattern, block.text, 0));
  return h("div", { class: `said ${who.toLowerCase()}` }, h("b", {}, who), content);
}

/**
 * The closing line names the original, and the length that tells this cut from others of it.
 * @param {string} text
 */
function cutOf(text) {
  const [, chars, id] = CUT.exec(text.slice(-300)) ?? [];
  return id && { id, chars: chars?.replaceAll(",", "") };
}

/**
 * @param {Placed} block
 * @param {Setting} setting
 */
function unfolded(block, { pattern, session }) {
  const cut = cutOf(block.text);
  const repeat = REPEAT.exec(block.text)?.[1];
  if (repeat) return [h("p", {}, h("a", { href: to("session", { id: repeat }) }, `The same text as in ${repeat}`))];
  return [
    h("pre", { class: block.kind.toLowerCase() }, words(block, pattern, block.text, 0)),
    cut && h("p", {}, h("a", { href: to("cut", { ...cut, session }) }, "See this cut beside its original")),
  ];
}
