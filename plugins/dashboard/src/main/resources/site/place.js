// Where the reader is. It is all in the address's fragment, so Back and Reload work and no server is told.

/** @typedef {Record<string, string>} Parameters */
/** @typedef {Record<string, string | number | undefined>} Changes */

export function here() {
  const [, view = "", query = ""] = /^#\/([a-z]+)\??(.*)$/.exec(location.hash) ?? [];
  return { view: view || "savings", parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/** @param {Changes} parameters */
export function encode(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/**
 * @param {string} view
 * @param {Changes} [parameters]
 */
export function to(view, parameters = {}) {
  const query = encode(parameters);
  return `#/${view}${query && "?"}${query}`;
}

/** @param {Changes} changes */
export function changed(changes) {
  const { view, parameters } = here();
  return to(view, { ...parameters, ...changes });
}
