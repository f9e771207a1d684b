// Shows the view that the address names, and puts the keyboard's focus where the reader goes on.

import { signIn } from "./api.js";
import { cut } from "./cut.js";
import { cuts } from "./cuts.js";
import { h } from "./dom.js";
import { here, to } from "./place.js";
import { savings } from "./savings.js";
import { search } from "./search.js";
import { session } from "./session.js";
import { sessions } from "./sessions.js";
import { status } from "./status.js";
import { text } from "./text.js";
import { failure } from "./widgets.js";

/** @typedef {(parameters: import("./place.js").Parameters) => Promise<import("./dom.js").Child[]>} View */

/** @type {Map<string, [View, string]>} each with the tab that it belongs to */
const VIEWS = new Map([
  ["savings", [savings, "savings"]],
  ["search", [search, "search"]],
  ["text", [text, "search"]],
  ["sessions", [sessions, "sessions"]],
  ["session", [session, "sessions"]],
  ["cuts", [cuts, "cuts"]],
  ["cut", [cut, "cuts"]],
  ["status", [status, "status"]],
]);

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let turns = 0;

async function show() {
  const turn = ++turns;
  main.ariaBusy = "true";
  const children = await signIn()
    .then(() => (VIEWS.get(here().view)?.[0] ?? savings)(here().parameters))
    .catch(failure);
  if (turn !== turns) return;

  const field = main.dataset.view === here().view && document.activeElement?.closest("form [id]")?.id;
  main.replaceChildren(h("div", {}, children));
  main.dataset.view = here().view;
  main.ariaBusy = "false";
  const tab = to(VIEWS.get(here().view)?.[1] ?? "savings");
  for (const link of document.querySelectorAll("header a")) {
    link.ariaCurrent = link.getAttribute("href") === tab ? "page" : null;
  }
  document.title = `${document.querySelector("header [aria-current]")?.textContent} · kcp`;
  const followed = [...main.querySelectorAll("a")].find((link) => link.hash === history.state);
  land(
    (field && document.getElementById(field)) ||
      followed ||
      main.querySelector("[data-start]") ||
      main.querySelector("h1"),
  );
}

/** @param {Element | null} target */
function land(target) {
  if (!(target instanceof HTMLElement)) return;
  if (target.tabIndex < 0) target.tabIndex = -1;
  scrollTo(0, 0);
  target.focus({ preventScroll: true });
  if (!target.closest("form, h1")) target.scrollIntoView();
  if (target instanceof HTMLInputElement) target.setSelectionRange(target.value.length, target.value.length);
}

addEventListener("hashchange", show);
// Back returns to the link that was followed.
main.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a");
  if (link) history.replaceState(link.hash, "");
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  if (here().view === "search") document.getElementById("q")?.focus();
  else location.hash = to("search");
});
await show();
