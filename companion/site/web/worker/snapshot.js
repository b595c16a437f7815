// Importing Flet, pydantic and the app takes seconds, and gives the same memory every time. So that memory is
// kept once for each version, and starts load it. It is taken before any data is read.
const SITE = new URL("..", import.meta.url).href.replace(/@next\/$/, "");
const CACHE = `aos-companion snapshot ${SITE}`;

// A quarter of the memory is zeros, as fresh memory is, so blocks that hold nothing else are left out.
const BLOCK = 1 << 18;

const addressOf = (version) => `${SITE}snapshot?${version}`;

/** This version's snapshot, with the `layout` of its native libraries. Or nothing. */
export async function findSnapshot(version) {
  try {
    const kept = await caches.match(addressOf(version), { cacheName: CACHE });
    if (!kept?.headers.has("Blocks")) return;
    const { size, used } = JSON.parse(kept.headers.get("Blocks"));
    const head = Uint8Array.from(atob(kept.headers.get("Head")), (letter) => letter.charCodeAt(0));
    const pieces = read(kept.body.getReader(), used.reduce((sum, at) => sum + Math.min(BLOCK, size - at * BLOCK), 0));
    return { head, size, used, pieces, layout: JSON.parse(kept.headers.get("Layout")) };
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
export async function restoreMemory(module, { pieces, used }) {
  let done = 0;
  for (let piece of (await pieces).splice(0)) {
    while (piece.length) {
      const within = done % BLOCK;
      const length = Math.min(piece.length, BLOCK - within);
      module.HEAPU8.set(piece.subarray(0, length), used[(done - within) / BLOCK] * BLOCK + within);
      piece = piece.subarray(length);
      done += length;
    }
  }
}

/** Pyodide's own description of it, whose second word says how long that is, and then the memory. */
export function takeSnapshot(python) {
  const whole = python.makeMemorySnapshot();
  const start = new DataView(whole.buffer, whole.byteOffset).getUint32(4, true);
  const size = whole.length - start;
  const block = (at) => whole.subarray(start + at * BLOCK, start + (at + 1) * BLOCK);
  const used = [...Array(Math.ceil(size / BLOCK)).keys()].filter((at) => !isZeros(block(at)));
  return { head: btoa(String.fromCharCode(...whole.subarray(0, start))), size, used, memory: new Blob(used.map(block)) };
}

function isZeros(bytes) {
  for (let at = 0; at < bytes.length; at++) if (bytes[at]) return false;
  return true;
}

export async function keepSnapshot(version, { head, size, used, memory }, layout) {
  try {
    const cache = await caches.open(CACHE);
    const headers = { Head: head, Layout: JSON.stringify(layout), Blocks: JSON.stringify({ size, used }) };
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
export async function linkLibraries(module, libraries, layout = {}) {
  for (const [path, compiled] of libraries) {
    const place = (layout[path] ??= { table: module.wasmTable.length });
    module.wasmTable.grow(place.table - module.wasmTable.length);
    const getMemory = (size) => (place.memory ??= module._calloc(size, 1));
    await module.loadDynamicLibrary(path, { loadAsync: true, global: false, nodelete: true, getMemory, compiled });
  }
  return layout;
}
