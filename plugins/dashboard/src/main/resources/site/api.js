// Asks the daemon. The key is kept in the storage of this origin: a cookie would go to every port of the machine.

import { encode } from "./place.js";

const KEY = "kcp-key";

/** The daemon has gone, or does not know this browser. */
export class Disconnected extends Error {}

/** Trades a ticket in the address for a key. A spent one changes nothing, so a key from before goes on working. */
export async function signIn() {
  const ticket = /^#ticket=(\w+)$/.exec(location.hash)?.[1];
  if (!ticket) return;
  history.replaceState(null, "", "#/savings");
  const response = await send("POST", "key", ticket);
  if (response.ok) localStorage.setItem(KEY, await response.text());
}

/**
 * @param {string} view
 * @param {import("./place.js").Changes} [parameters]
 * @returns {Promise<any>} what the view's record in Java holds
 */
export async function get(view, parameters = {}) {
  const response = await send("GET", `data/${view}?${encode(parameters)}`, localStorage.getItem(KEY) ?? "");
  if (response.status === 401) throw new Disconnected("An address works once, and this one was used or has lapsed.");
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {string} secret
 */
function send(method, path, secret) {
  return fetch(path, { method, headers: { Authorization: `Bearer ${secret}` } }).catch(() => {
    throw new Disconnected("kcp closes the dashboard when it has not been used for a while, or when the daemon stops.");
  });
}
