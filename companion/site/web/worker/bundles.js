// Bundles are gzipped tar files. The browser inflates one far faster than Python could.
export const STDLIB = "/lib/python3.14";
export const SITE_PACKAGES = `${STDLIB}/site-packages`;
const BLOCK = 512;
const FILE_MODE = 0o100666;

async function fetchFile(name) {
  const response = await fetch(new URL(`../python/${name}`, import.meta.url));
  if (!response.ok) throw new Error(`Could not load ${response.url}: the server answered ${response.status}.`);
  return response;
}

export const fetchBundle = async (name) => (await fetchFile(`${name}.bundle`)).arrayBuffer();
export const compileLibrary = (name) => WebAssembly.compileStreaming(fetchFile(`${name}.wasm`));

export async function inflate(bundle) {
  const stream = new Response(bundle).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Returns the paths written. */
export function unpack(FS, tar, root) {
  const decoder = new TextDecoder();
  const folders = new Map();
  const paths = [];
  for (let at = 0; tar[at]; ) {
    const field = (start, length) => decoder.decode(tar.subarray(at + start, Math.min(tar.indexOf(0, at + start), at + start + length)));
    const path = [root, field(345, 155), field(0, 100)].filter(Boolean).join("/");
    const size = parseInt(field(124, 12), 8);
    const slash = path.lastIndexOf("/");
    const folder = path.slice(0, slash);
    if (!folders.has(folder)) {
      FS.mkdirTree(folder);
      folders.set(folder, FS.lookupPath(folder).node);
    }
    at += BLOCK;
    // Far quicker than `writeFile`, which looks up the whole path twice. The file is a view of the bundle.
    const file = FS.filesystems.MEMFS.createNode(folders.get(folder), path.slice(slash + 1), FILE_MODE, 0);
    file.contents = tar.subarray(at, at + size);
    file.usedBytes = size;
    at += Math.ceil(size / BLOCK) * BLOCK;
    paths.push(path);
  }
  return paths;
}
