// Asks the daemon. The key is kept in the storage of this origin: a cookie would go to every port of the machine.

import { encode } from "./place.js";

const KEY = "kcp-key";
const SLOW_MS = 5_000;

const waiting = /** @type {HTMLElement} */ (document.getElementById("waiting"));
/** @type {Set<string>} the requests that are overdue */
const overdue = new Set();

/** The daemon has gone, or does not know this browser. */
export class Disconnected extends Error {}

/** Trades a ticket in the address for a key. A spent one changes nothing, so a key from before goes on working. */
export async function signIn() {
  const [, ticket, place = "/savings"] = /^#ticket=(\w+)(\/.*)?$/.exec(location.hash) ?? [];
  if (!ticket) return;
  history.replaceState(null, "", `#${place}`);
  const response = await send("key", { method: "POST", headers: { Authorization: `Bearer ${ticket}` } });
  if (response.ok) localStorage.setItem(KEY, await response.text());
}

/**
 * @param {string} view
 * @param {import("./place.js").Changes} [parameters]
 * @param {boolean} [isPoll] whether the page asks by itself, which does not keep an idle daemon from exiting
 * @returns {Promise<any>} what the view's record in Java holds
 */
export async function get(view, parameters = {}, isPoll = false) {
  const headers = { Authorization: `Bearer ${localStorage.getItem(KEY) ?? ""}`, ...(isPoll && { "Kcp-Poll": "1" }) };
  const response = await send(`data/${view}?${encode(parameters)}`, { headers });
  if (response.status === 401) throw new Disconnected("An address works once, and this one was used or has lapsed.");
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function send(path, options) {
  const timer = setTimeout(() => (waiting.hidden = !overdue.add(path).size), SLOW_MS);
  try {
    return await fetch(path, options);
  } catch {
    throw new Disconnected("kcp closes the dashboard when it has not been used for a while, or when the daemon stops.");
  } finally {
    clearTimeout(timer);
    overdue.delete(path);
    waiting.hidden = !overdue.size;
  }
}
