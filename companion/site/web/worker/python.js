// Starts the interpreter with the app's files in place and its first screen's modules imported.
import createModule from "../pyodide/pyodide.asm.mjs";
import { loadPyodide } from "../pyodide/pyodide.mjs";
import { fetchBundle, inflate, SITE_PACKAGES, STDLIB, unpack } from "./bundles.js";
import { dropOlderSnapshots, dropSnapshot, findSnapshot, keepSnapshot, linkLibraries, reserveSnapshot, restoreMemory, takeSnapshot } from "./snapshot.js";

// Pyodide insists on a zip and a package list. The library comes as a bundle, and nothing is installed.
const EMPTY_ZIP = `data:application/zip;base64,${btoa("PK\x05\x06".padEnd(22, "\0"))}`;
const NO_PACKAGES = { info: { abi_version: "2026_0" }, packages: {} };
const BUNDLES = { stdlib: STDLIB, libraries: SITE_PACKAGES, app: SITE_PACKAGES };

/** Resolves to the interpreter. Its snapshot, if it needs one, is written after `idle` resolves. */
export async function startPython(onStep, idle) {
  const { packed, version } = await fetchCode(onStep);
  const inflating = Promise.all(packed.map(inflate));
  const snapshot = await findSnapshot(version);
  if (snapshot) {
    try {
      const { python } = await load(inflating, snapshot);
      idle.then(() => dropOlderSnapshots(version));
      return python;
    } catch (error) {
      console.warn("Starting without the snapshot:", error);
    }
  }
  await dropSnapshot();
  const { python, layout } = await load(inflating);
  onStep("python");
  const taken = prepare(python);
  if (taken) idle.then(() => keepSnapshot(version, taken, layout));
  return python;
}

/** Makes this version's snapshot while the one before it is still running. */
export async function prepareUpdate() {
  const { packed, version } = await fetchCode(() => {});
  if (!(await reserveSnapshot(version))) return;
  const { python, layout } = await load(Promise.all(packed.map(inflate)));
  const taken = prepare(python);
  if (taken) await keepSnapshot(version, taken, layout);
}

async function fetchCode(onStep) {
  const packed = await Promise.all(Object.keys(BUNDLES).map((name) => fetchBundle(name).finally(() => onStep(name))));
  // A gzip file ends with the checksum and length of its content.
  return { packed, version: packed.map((bundle) => new Uint32Array(bundle.slice(-8)).join("-")).join("-") };
}

/** Imports the app, and returns a snapshot if one can be had. */
function prepare(python) {
  python.runPython("from companion.site import launch; launch.prepare()");
  try {
    return takeSnapshot(python);
  } catch (error) {
    console.warn("No snapshot could be taken:", error);
  }
}

async function load(inflating, snapshot) {
  let paths, layout;
  const python = await loadPyodide({
    indexURL: new URL("../pyodide/", import.meta.url).href,
    stdLibURL: EMPTY_ZIP,
    lockFileContents: NO_PACKAGES,
    env: { PYTHONPATH: STDLIB, PYTHONDONTWRITEBYTECODE: "1" },
    stderr: (line) => console.error(`[stderr] ${line}`),
    fsInit: async (FS) => {
      const roots = Object.values(BUNDLES);
      paths = (await inflating).flatMap((tar, index) => unpack(FS, tar, roots[index]));
    },
    createPyodideModule: async (settings) => {
      const [module] = await Promise.all([createModule(settings), snapshot?.pieces]);
      if (snapshot) module.growMemory(snapshot.size);
      layout = await linkLibraries(module, paths.filter((path) => path.endsWith(".so")), snapshot?.layout);
      if (snapshot) await restoreMemory(module, snapshot);
      return module;
    },
    ...(snapshot ? { _loadSnapshot: snapshot.head } : { _makeSnapshot: true }),
  });
  return { python, layout };
}
