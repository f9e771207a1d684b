// Shows the view that the address names, and puts the keyboard's focus where the reader goes on.

import { signIn } from "./api.js";
import { cut } from "./cut.js";
import { cuts } from "./cuts.js";
import { h } from "./dom.js";
import { keepFiles } from "./offline.js";
import { here, to } from "./place.js";
import { adopt, restore, track } from "./position.js";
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
  track(false);
  const { children, isShown } = await load();
  if (turn !== turns) return;

  const field = !history.state && main.dataset.view === here().view && document.activeElement?.closest("form [id]")?.id;
  main.replaceChildren(h("div", {}, children));
  main.dataset.view = here().view;
  main.ariaBusy = "false";
  const tab = to(VIEWS.get(here().view)?.[1] ?? "savings");
  for (const link of document.querySelectorAll("header a")) {
    link.ariaCurrent = link.getAttribute("href") === tab ? "page" : null;
  }
  document.title = `${document.querySelector("header [aria-current]")?.textContent} · kcp`;
  land((field && document.getElementById(field)) || main.querySelector("[data-start]") || main.querySelector("h1"));
  if (isShown) restore();
  track(isShown);
}

async function load() {
  try {
    await signIn();
    adopt();
    const view = VIEWS.get(here().view)?.[0];
    if (!view) throw new Error("There is no view at this address. Choose one above.");
    return { children: await view(here().parameters), isShown: true };
  } catch (error) {
    return { children: failure(error instanceof Error ? error : new Error(String(error))), isShown: false };
  }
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
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  if (here().view === "search") document.getElementById("q")?.focus();
  else location.hash = to("search");
});
await show();
await keepFiles();
