// Leaves the page's files with the browser, for worker.js.

/** @typedef {{ createPolicy: (name: string, rules: { createScriptURL: () => string }) => { createScriptURL: (url: string) => string } }} TrustedTypes */

const WORKER = "worker.js";

/** A browser that refuses, as in a private window, only lacks the way back after a reload. */
export async function keepFiles() {
  try {
    const { trustedTypes } = /** @type {{ trustedTypes?: TrustedTypes }} */ (globalThis);
    const policy = trustedTypes?.createPolicy("service-worker", { createScriptURL: () => WORKER });
    await navigator.serviceWorker.register(policy?.createScriptURL(WORKER) ?? WORKER);
    const loaded = performance.getEntriesByType("resource").map((entry) => new URL(entry.name).pathname);
    const files = new Set([location.pathname, ...loaded.filter((path) => /\.(js|css|svg)$/.test(path))]);
    await (await caches.open("files")).addAll([...files]);
  } catch {
    // The page works without it.
  }
}
