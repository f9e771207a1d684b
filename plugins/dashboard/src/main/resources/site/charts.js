// Charts. Their labels are ordinary text, so they stay legible at any width. Each caller gives the figures as a table too.

import { h, sized, svg } from "./dom.js";
import { short } from "./format.js";

/** @typedef {{ marks: number[], share: (value: number) => number }} Scale */

/**
 * A scale that takes in zero and all the values, with round marks, of which one is at the top.
 * @param {number[]} values
 * @returns {Scale}
 */
function scaleOf(values) {
  const low = Math.min(0, ...values);
  const peak = Math.max(low < 0 ? 0 : 4, ...values);
  const rough = Math.max(1, (peak - low) / 5);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const high = Math.ceil(peak / step) * step;
  /** @type {number[]} */
  const marks = [];
  for (let mark = high; mark >= low; mark -= step) marks.push(mark);
  return { marks, share: (value) => (value - low) / (high - low) };
}

/**
 * @param {string} description
 * @param {Scale} scale
 * @param {Element} plot
 * @param {string[]} ends the labels of the first and the last value
 */
function frame(description, scale, plot, ends) {
  const rules = scale.marks.map((mark) =>
    sized(h("div", { class: mark ? "rule" : "rule zero" }, h("span", {}, short(mark))), { at: scale.share(mark) }),
  );
  const labels = ends.map((end) => h("span", {}, end));
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": description },
    h("div", { class: "plot" }, rules, plot),
    h("div", { class: "ends" }, labels),
  );
}

/**
 * A bar from zero to a value, as a share of its track.
 * @param {number} value
 * @param {Scale["share"]} share
 */
export const bar = (value, share) =>
  sized(h("div", { class: value < 0 ? "bar cost" : "bar" }), {
    from: share(Math.min(0, value)),
    size: Math.abs(share(value) - share(0)),
  });

/**
 * @param {string} description
 * @param {{ value: number, tip: string }[]} items
 * @param {string[]} ends
 */
export function columns(description, items, ends) {
  const scale = scaleOf(items.map((item) => item.value));
  const tracks = items.map(({ value, tip }) => h("div", { title: tip }, bar(value, scale.share)));
  return frame(description, scale, h("div", { class: "columns" }, tracks), ends);
}

/**
 * @template {{ x: number, value: number, marked: boolean }} P
 * @param {string} description
 * @param {P[]} points with x from 0 to 1, in order
 * @param {string[]} ends
 * @param {(point: P) => string} tip
 * @param {(point: P) => void} pick
 * @param {{ x: number, label: string }[]} events each is drawn as an upright line
 */
export function area(description, points, ends, tip, pick, events) {
  const scale = scaleOf(points.map((point) => point.value));
  const line = points.map(({ x, value }) => `${x},${1 - scale.share(value)}`).join(" ");
  const marked = points.filter((point) => point.marked).map((point) => point.x);
  const from = Math.min(...marked);
  const drawing = svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
    marked.length > 0 &&
      svg("rect", { x: from, width: Math.max(0.004, Math.max(...marked) - from), y: 1, height: 0.04 }),
    svg("polygon", { points: `0,1 ${line} 1,1` }),
    svg("polyline", { points: line }),
  );
  const lines = events.map(({ x, label }) => sized(h("div", { class: "event" }, h("span", {}, label)), { at: x }));
  const plot = h("div", { class: "area" }, drawing, lines);
  const nearest = (/** @type {MouseEvent} */ event) => {
    const x = (event.clientX - plot.getBoundingClientRect().left) / plot.clientWidth;
    return points.reduce((best, point) => (Math.abs(point.x - x) < Math.abs(best.x - x) ? point : best));
  };
  plot.addEventListener("mousemove", (event) => (plot.title = tip(nearest(event))));
  plot.addEventListener("click", (event) => pick(nearest(event)));
  return frame(description, scale, plot, ends);
}
