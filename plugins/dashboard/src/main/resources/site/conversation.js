// What was said in a conversation, with each tool call folded to a line.

import { h } from "./dom.js";
import { count } from "./format.js";
import { marked } from "./highlight.js";
import { to } from "./place.js";
import { badge, empty, fold } from "./widgets.js";

/** @typedef {{ kind: "PROMPT" | "ANSWER" | "NOTE" | "COMMAND" | "CALL" | "RESULT" | "FAILURE", text: string }} Block */
/** @typedef {{ number: number, blocks: Block[] }} Part */
/** @typedef {{ blocks: Block[], wanted: boolean }} Step */

const CUT = /kcp show (o[0-9a-f]{12})[^\n\]]*\]\s*$/;
const REPEAT = /^\[kcp: as in ([\w-]+:\d+)\]$/;

const isCall = (/** @type {Block} */ { kind }) => kind === "COMMAND" || kind === "CALL";
const isResult = (/** @type {Block} */ { kind }) => kind === "RESULT" || kind === "FAILURE";
const firstLine = (/** @type {Block} */ { text }) => text.slice(0, 300).split("\n", 1)[0];

/**
 * @param {Part[]} parts
 * @param {number} wanted the part to begin reading at, or 0
 * @param {RegExp | null} pattern what was searched for, which is marked and unfolded in that part
 */
export function conversation(parts, wanted, pattern) {
  const steps = stepsOf(parts, wanted);
  if (!steps.length) return empty("Nothing is stored of this part.", "It had no text, or kcp was told to forget it.");
  const found = steps.filter((step) => step.wanted && step.blocks.some((block) => pattern?.test(block.text)));
  const start = found[0] ?? steps.find((step) => step.wanted);
  const items = steps.map((step) =>
    h("li", { "data-start": step === start }, show(step.blocks, pattern, found.includes(step))),
  );
  return h("ol", { class: "conversation" }, items);
}

/**
 * Calls that were made together share a step with their results: what is stored does not say which is whose.
 * @param {Part[]} parts
 * @param {number} wanted
 */
function stepsOf(parts, wanted) {
  /** @type {Step[]} */
  const steps = [];
  for (const part of parts) {
    for (const block of part.blocks) {
      const before = steps.at(-1)?.blocks.at(-1);
      const joins = before && (isResult(block) ? isCall(before) || isResult(before) : isCall(block) && isCall(before));
      if (!joins) steps.push({ blocks: [], wanted: false });
      steps[steps.length - 1].blocks.push(block);
      steps[steps.length - 1].wanted ||= part.number === wanted;
    }
  }
  return steps;
}

/**
 * @param {Block[]} blocks
 * @param {RegExp | null} pattern
 * @param {boolean} open
 */
function show(blocks, pattern, open) {
  const [first] = blocks;
  if (first.kind === "PROMPT" || first.kind === "ANSWER") {
    const who = first.kind === "PROMPT" ? "User" : "Assistant";
    return h("div", { class: `said ${who.toLowerCase()}` }, h("b", {}, who), h("p", {}, marked(first.text, pattern)));
  }
  const results = blocks.filter(isResult);
  const lines = results.reduce((sum, result) => sum + result.text.split("\n").length, 0);
  const calls = blocks.filter(isCall).map((call) => h("code", {}, call.kind === "COMMAND" && "$ ", firstLine(call)));
  const other = first.kind === "NOTE" ? `Note: ${firstLine(first)}` : "The result of an earlier call";
  const summary = [
    h("span", { class: "calls" }, calls.length ? calls : h("span", {}, other)),
    results.some((result) => result.kind === "FAILURE") && badge("failed", "bad"),
    results.some((result) => CUT.test(result.text)) && badge("cut", "good"),
    lines > 0 && h("small", {}, count(lines, "line")),
  ];
  return fold(summary, () => blocks.flatMap((block) => unfolded(block, pattern)), open);
}

/**
 * @param {Block} block
 * @param {RegExp | null} pattern
 */
function unfolded({ kind, text }, pattern) {
  const cut = CUT.exec(text)?.[1];
  const repeat = REPEAT.exec(text)?.[1];
  if (repeat) return [h("p", {}, h("a", { href: to("session", { id: repeat }) }, `The same text as in ${repeat}`))];
  return [
    h("pre", { class: kind.toLowerCase() }, marked(text, pattern)),
    cut && h("p", {}, h("a", { href: to("cut", { id: cut }) }, "See this cut beside its original")),
  ];
}
