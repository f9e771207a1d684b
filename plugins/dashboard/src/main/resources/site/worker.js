// A service worker that serves the page's own files once the port has closed, so that Reload shows the way back. It keeps no data.

const TIMEOUT_MS = 3_000;

/** @typedef {Event & { request: Request, respondWith: (response: Promise<Response>) => void }} FetchEvent */

addEventListener("fetch", (event) => {
  const { request } = /** @type {FetchEvent} */ (event);
  if (!["document", "script", "style", "image"].includes(request.destination)) return;
  const answer = fetch(request.url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    async () => (await caches.match(request.url)) ?? fetch(request.url),
  );
  /** @type {FetchEvent} */ (event).respondWith(answer);
});
