// What `scripts/site/pack.js` puts into the service worker.

/** The name of this version's folder. */
declare const VERSION: string;
/** A checksum of `index.html`. */
declare const PAGE_REVISION: string;
/** The files that the first game needs. */
declare const SHELL: import("workbox-precaching").PrecacheEntry[];
/** The nets of all other variants. */
declare const NETS: import("workbox-precaching").PrecacheEntry[];
