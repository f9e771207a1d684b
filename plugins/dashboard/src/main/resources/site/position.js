// How far the reader has come in a view: what is unfolded, and where the window stands. It outlasts Reload and Back.

import { here, to } from "./place.js";

/** @typedef {{ y: number, open: number[], unfolded?: number[], link?: string }} Position */

const SAVE_MS = 150;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const folds = () => [...main.querySelectorAll("details")];

/** The address of the view that is on the screen. It is empty while another loads, or a failure stands in its place. */
let shown = "";
let timer = 0;

/** @param {string} [link] the one that is being followed */
function save(link) {
  if (shown !== location.hash) return;
  const open = folds().flatMap((fold, n) => (fold.open ? [n] : []));
  const blocks = [...main.querySelectorAll("[data-unfolded]")];
  const unfolded = blocks.map((block) => Number(block.getAttribute("data-unfolded")));
  history.replaceState({ y: Math.round(scrollY), open, unfolded, link }, "");
}

/**
 * The first line of each block that the reader had fetched here. The view fetches them again before it is shown.
 * @returns {number[]}
 */
export const unfolded = () => history.state?.unfolded ?? [];

/** @param {boolean} isShown */
export function track(isShown) {
  clearTimeout(timer);
  shown = isShown ? location.hash : "";
}

/** Moves a position from the address, where `placeToReopen` put it, into the history. */
export function adopt() {
  const { y, open = "", unfolded = "", ...parameters } = here().parameters;
  if (y === undefined) return;
  const numbers = (/** @type {string} */ list) => list.split(".").filter(Boolean).map(Number);
  const position = { y: Number(y) || 0, open: numbers(open), unfolded: numbers(unfolded) };
  history.replaceState(position, "", to(here().view, parameters));
}

/** What `kcp dashboard --at` takes to come back here. */
export function placeToReopen() {
  /** @type {Position | null} */
  const position = history.state;
  const { view, parameters } = here();
  const blocks = unfolded().join(".");
  const isMoved = position && (position.y > 0 || position.open.length > 0 || blocks !== "");
  return to(view, {
    ...parameters,
    ...(isMoved && { y: String(position.y), open: position.open.join(".") }),
    ...(blocks && { unfolded: blocks }),
  }).slice(2);
}

/** Goes back to the position that this entry of the history has, if any. */
export function restore() {
  /** @type {Position | null} */
  const position = history.state;
  if (!position) return;
  for (const [n, fold] of folds().entries()) {
    fold.open = position.open.includes(n);
    // Its content must be there before the window can be moved.
    if (fold.open) fold.dispatchEvent(new Event("toggle"));
  }
  [...main.querySelectorAll("a")].find((link) => link.hash === position.link)?.focus({ preventScroll: true });
  scrollTo(0, position.y);
}

function saveSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => save(), SAVE_MS);
}

history.scrollRestoration = "manual";
addEventListener("scroll", saveSoon);
addEventListener("toggle", saveSoon, true);
addEventListener("beforeunload", () => save());
addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a");
  if (link) save(link.hash);
});
