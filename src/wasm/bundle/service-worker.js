// Keeps the site for use offline, with Workbox. `../site/updates.js` is the page's side of this.

/* global VERSION, PAGE_REVISION, SHELL, NETS */

import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { registration } = worker;

/** Copies of the site in other folders of one host have caches of their own. */
const PREFIX = `ugolki ${registration.scope} `;
/** The query gets past most CDNs' copies of an earlier version. */
const INDEX = `index.html?${VERSION}`;

/** What Workbox is given in place of the event of an installation.
 * @typedef {ExtendableEvent & { cache?: RequestCache }} Installation */

/** @type {import("workbox-core").WorkboxPlugin} */
const checks = {
  // A file with a checksum may safely come from the browser's own cache, so a first visit fetches nothing twice.
  requestWillFetch: async ({ request, event }) => {
    const { cache } = /** @type {Installation} */ (event);
    return cache && request.integrity ? new Request(request, { cache }) : request;
  },
  // The page has no checksum, since some hosts add to it. It must name this version.
  cacheWillUpdate: async ({ request, response }) => {
    const isStale = request.url.endsWith(INDEX) && !(await response.clone().text()).includes(`${VERSION}/`);
    return response.ok && !isStale ? response : null;
  },
  // The page still gets a file that there is no room to keep, or of which the browser has kept a 404.
  handlerDidError: async ({ request, event }) =>
    event.type === "fetch" ? fetch(request, { cache: "no-cache" }) : undefined,
};

/** Files that are kept together in one cache. */
class Part {
  /** @param {string} name @param {typeof SHELL} files */
  constructor(name, files) {
    this.cacheName = PREFIX + name;
    this.precache = new PrecacheController({ cacheName: this.cacheName, plugins: [checks] });
    this.precache.strategy.matchOptions = { ignoreVary: true };
    this.precache.addToCacheList(files);
    registerRoute(new PrecacheRoute(this.precache));
  }

  /** Fetches what is missing, and fails if any of it cannot be had. Workbox does that only for an installation.
   * @param {ExtendableEvent} event */
  async fill(event) {
    // A failed try must not fail the event.
    const waitUntil = (/** @type {Promise<unknown>} */ work) => event.waitUntil(work.catch(() => {}));
    /** @param {RequestCache} cache */
    const install = (cache) =>
      this.precache.install(/** @type {Installation} */ ({ type: "install", cache, waitUntil }));
    // The browser may have kept a 404, or half a file, from a visit during an upload.
    await install("force-cache").catch(() => install("reload"));
  }

  async isWhole() {
    const requests = await (await caches.open(this.cacheName)).keys();
    const kept = new Set(requests.map(({ url }) => url));
    return [...this.precache.getURLsToCacheKeys().values()].every((key) => kept.has(key));
  }
}

const shell = new Part("shell", [{ url: INDEX, revision: PAGE_REVISION }, ...SHELL]);
const nets = new Part("nets", NETS);

/** The kept page, unless its version has lost files that the host may no longer have.
 * @param {{ request: Request }} navigation */
async function openPage({ request }) {
  const kept = await shell.precache.matchPrecache(INDEX);
  if (!kept) return fetch(request);
  if ((await shell.isWhole()) && (!registration.waiting || (await nets.isWhole()))) return kept;
  const fresh = await fetch(request).catch(() => kept);
  return fresh.status >= 400 ? kept : fresh;
}

const folder = new URL(registration.scope).pathname;
registerRoute(({ url }) => [folder, `${folder}index.html`].includes(url.pathname), openPage);

/** The first version serves as soon as Corners can be played. One that replaces another must have everything.
 * @param {ExtendableEvent} event */
async function install(event) {
  await shell.fill(event);
  if (registration.active) await nets.fill(event);
}

/** @param {ExtendableEvent} event */
async function dropEarlierVersions(event) {
  const own = [shell.cacheName, nets.cacheName];
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && !own.includes(name)) await caches.delete(name);
  }
  await shell.precache.activate(event);
  await nets.precache.activate(event);
  await worker.clients.claim();
}

async function isWhole() {
  return (await shell.isWhole()) && (await nets.isWhole());
}

/** The filling that is under way, which all tabs share.
 * @type {Promise<unknown> | null} */
let filling = null;

/** @param {ExtendableEvent} event */
function fillBoth(event) {
  return (filling ??= shell
    .fill(event)
    .then(() => nets.fill(event))
    .catch(() => {})
    .finally(() => (filling = null)));
}

/** Another tab may be in the middle of a game. The cache may have been emptied while this version waited, and by
 * the time that it is full again a game may have begun here too.
 * @param {ExtendableEvent} event */
async function takeOver(event) {
  if (!(await isWhole())) return fillBoth(event);
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(registration.scope)).length === 1) await worker.skipWaiting();
}

/** Tells the page whether everything is kept, before and after fetching what is not.
 * @param {ExtendableMessageEvent} event */
async function complete(event) {
  const wasWhole = await isWhole();
  event.source?.postMessage({ isWhole: wasWhole });
  if (wasWhole) return;
  await fillBoth(event);
  event.source?.postMessage({ isWhole: await isWhole() });
}

worker.addEventListener("install", (event) => event.waitUntil(install(event)));
worker.addEventListener("activate", (event) => event.waitUntil(dropEarlierVersions(event)));
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data === "take-over" ? takeOver(event) : complete(event)),
);
