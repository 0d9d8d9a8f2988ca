// The service worker that keeps the page for use without a network. scripts/build-js fills in its files
// and their version. A new version takes over once the tabs of the old one are closed.

const FILES = ["./", ..."@FILES@".split(" ")];
const PREFIX = `slidedb ${location.pathname} `;  // one site may hold several copies of the page
const CACHE = `${PREFIX}@VERSION@`;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await /** @type {any} */ (self).clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) || fetch(request);
}

addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepFiles()));
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(dropOldVersions()));
addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(answer(event.request)));
