// Importing Flet, pydantic and the app takes seconds, and gives the same memory every time. So that memory is
// kept once for each version, and starts load it. It is taken before any data is read.
const SITE = new URL("..", import.meta.url).href.replace(/@next\/$/, "");
const CACHE = `aos-companion snapshot ${SITE}`;

const addressOf = (version) => `${SITE}snapshot?${version}`;

/** This version's snapshot, with the `layout` of its native libraries. Or nothing. */
export async function findSnapshot(version) {
  try {
    const kept = await caches.match(addressOf(version), { cacheName: CACHE });
    if (!kept?.headers.has("Head")) return;
    const size = Number(kept.headers.get("Size"));
    const head = Uint8Array.from(atob(kept.headers.get("Head")), (letter) => letter.charCodeAt(0));
    return { head, size, pieces: read(kept.body.getReader(), size), layout: JSON.parse(kept.headers.get("Layout")) };
  } catch {
    // Plain HTTP has no cache.
  }
}

async function read(reader, size) {
  const pieces = [];
  for (let piece; (piece = (await reader.read()).value); size -= piece.length) pieces.push(piece);
  if (size) throw new Error("The snapshot is not the size that it was.");
  return pieces;
}

/** Pyodide is given only the `head`, since joining the pieces for it would be one more copy of them all. */
export async function restoreMemory(module, { pieces }) {
  let at = 0;
  for (const piece of (await pieces).splice(0)) {
    module.HEAPU8.set(piece, at);
    at += piece.length;
  }
}

/** Pyodide's own description of it, whose second word says how long that is, and then the memory. */
export function takeSnapshot(python) {
  const whole = python.makeMemorySnapshot();
  const start = new DataView(whole.buffer, whole.byteOffset).getUint32(4, true);
  return { head: btoa(String.fromCharCode(...whole.subarray(0, start))), memory: new Blob([whole.subarray(start)]) };
}

export async function keepSnapshot(version, { head, memory }, layout) {
  try {
    const cache = await caches.open(CACHE);
    const headers = { Head: head, Layout: JSON.stringify(layout), Size: memory.size };
    await cache.put(addressOf(version), new Response(memory, { headers }));
  } catch {
    // No cache, or no room: the next start is a slow one too.
  }
}

/** Those of earlier versions. One that was kept later is for an update that is waiting. */
export async function dropOlderSnapshots(version) {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (request.url === addressOf(version)) return;
    await cache.delete(request);
  }
}

/**
 * Takes a place for an update's snapshot, beside the running version's. False if it was taken before, so
 * that a phone without the memory for two interpreters tries only once, or if there is no room for snapshots.
 */
export async function reserveSnapshot(version) {
  if (!(await caches.has(CACHE))) return false;
  const cache = await caches.open(CACHE);
  if (await cache.match(addressOf(version))) return false;
  for (const request of (await cache.keys()).slice(1)) await cache.delete(request);
  await cache.put(addressOf(version), new Response());
  return true;
}

/** True if there was one. */
export async function dropSnapshot() {
  try {
    if (!(await caches.has(CACHE))) return false;
    // A deleted cache keeps its room for as long as anything holds it open, unless it is emptied first.
    const cache = await caches.open(CACHE);
    for (const request of await cache.keys()) await cache.delete(request);
    return await caches.delete(CACHE);
  } catch {
    return false; // Plain HTTP has no cache.
  }
}

/**
 * Links native libraries, which Pyodide's snapshots leave out. Memory holds pointers to their data and
 * functions, so with a `layout` each goes back exactly where it was. Returns the layout.
 */
export async function linkLibraries(module, paths, layout = {}) {
  for (const path of paths) {
    const place = (layout[path] ??= { table: module.wasmTable.length });
    module.wasmTable.grow(place.table - module.wasmTable.length);
    const getMemory = (size) => (place.memory ??= module._calloc(size, 1));
    await module.loadDynamicLibrary(path, { loadAsync: true, global: false, nodelete: true, getMemory });
  }
  return layout;
}
