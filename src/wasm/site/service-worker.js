// Keeps one version of the site for use offline. `scripts/build-site` puts `VERSION`, `SHELL` and `NETS` above this.

/* global VERSION, SHELL, NETS */

const worker = /** @type {any} */ (self);
/** Copies of the site in other folders of one host have caches of their own. */
const PREFIX = `ugolki ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

/** A file in the version's folder never changes, so what the page has just fetched will do.
 * @param {string[]} files */
async function keep(files) {
  const cache = await caches.open(CACHE);
  const missing = await Promise.all(files.map(async (file) => ((await cache.match(file)) ? [] : [file])));
  await cache.addAll(
    missing
      .flat()
      .map((file) => new Request(file, { cache: file.startsWith(VERSION) ? "force-cache" : "no-cache" })),
  );
}

async function dropOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Another tab may be in the middle of a game. */
async function takeOver() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (
    tabs.filter((/** @type {{ url: string }} */ { url }) => url.startsWith(worker.registration.scope))
      .length === 1
  )
    await worker.skipWaiting();
}

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(CACHE);
  const name = new URL(request.url).pathname.slice(new URL(worker.registration.scope).pathname.length);
  const kept = await cache.match(name === "index.html" || name === "" ? "./" : request);
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && NETS.includes(name)) await cache.put(request, response.clone()).catch(() => {});
  return response;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keep(SHELL));
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOthers());
worker.onmessage = (/** @type {any} */ event) =>
  event.waitUntil(event.data === "take-over" ? takeOver() : keep(NETS));
worker.onfetch = (/** @type {any} */ event) =>
  event.request.method === "GET" && event.respondWith(answer(event.request));
