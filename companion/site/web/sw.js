// Keeps the whole site for use offline. Files are stored under their hash, so an update fetches only
// those that changed, and one that is cut off leaves the running version whole.
const FILES = __FILES__;
const PAGE = "index.html";
// Under this path the running version serves the one that is waiting, from the list kept there.
const NEXT = "@next/";
// It makes a WebAssembly module differ, and does nothing.
const EMPTY_SECTION = new Uint8Array([0, 1, 0]);
const { scope } = registration;

const openCache = () => caches.open(`aos-companion ${scope}`);
const keyOf = (name, files = FILES) => `${scope}${name}?${encodeURIComponent(files[name])}`;

async function fetchAndKeep(cache, name) {
  // The hash refuses a file of another version. Some hosts add to HTML, so the page goes unchecked.
  const response = await (name === PAGE
    ? fetch(scope, { cache: "no-cache" })
    : fetch(scope + name, { cache: "no-cache", integrity: FILES[name] }));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  await cache.put(keyOf(name), response);
}

async function keepEverything() {
  const cache = await openCache();
  const keep = async (name) => (await cache.match(keyOf(name))) ?? fetchAndKeep(cache, name);
  // Settled, so that whatever did arrive is there for the next attempt.
  const outcomes = await Promise.allSettled(Object.keys(FILES).map(keep));
  const failure = outcomes.find(({ status }) => status === "rejected");
  if (failure) throw failure.reason;
}

/** Tells the page whether every file is here. If some are gone, fetches them and tells it again. */
async function refill(page) {
  const kept = new Set((await (await openCache()).keys()).map(({ url }) => url));
  const whole = Object.keys(FILES).every((name) => kept.has(keyOf(name)));
  page.postMessage({ whole });
  // With no network, the page asks again later.
  if (!whole) await keepEverything().then(() => page.postMessage({ whole: true }), () => {});
}

async function dropOldFiles() {
  // The extra files may belong to a newer version on its way.
  if (registration.installing || registration.waiting) return;
  const cache = await openCache();
  const wanted = new Set(Object.keys(FILES).map((name) => keyOf(name)));
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

async function respond(name, request) {
  return (await (await openCache()).match(keyOf(name), { ignoreVary: true })) ?? fetch(request);
}

async function respondAsNext(name) {
  const cache = await openCache();
  const files = await (await cache.match(scope + NEXT))?.json();
  const kept = files && (await cache.match(keyOf(name, files), { ignoreVary: true }));
  if (!kept) return Response.error();
  // Chromium would share the running version's compiled module, and then lose the copy that it keeps on disk.
  const body = name.endsWith(".wasm") ? new Blob([await kept.blob(), EMPTY_SECTION]) : kept.body;
  // A copy has no address of its own, so what it imports is asked for under this path too.
  return new Response(body, { headers: { "Content-Type": kept.headers.get("Content-Type") } });
}

async function install() {
  await keepEverything();
  await (await openCache()).put(scope + NEXT, new Response(JSON.stringify(FILES)));
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOldFiles().then(() => clients.claim())));
addEventListener("message", (event) => {
  if (event.data === "take over") skipWaiting();
  if (event.data === "refill") event.waitUntil(refill(event.source));
});
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).split(/[?#]/, 1)[0];
  if (Object.hasOwn(FILES, name)) event.respondWith(respond(name, request));
  else if (name.startsWith(NEXT)) event.respondWith(respondAsNext(name.slice(NEXT.length)));
  else if (request.mode === "navigate" && !name.includes(".")) event.respondWith(respond(PAGE, request));
});
