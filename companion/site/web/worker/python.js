// Starts the interpreter with the app's files in place and its first screen's modules imported.
import createModule from "../pyodide/pyodide.asm.mjs";
import { loadPyodide } from "../pyodide/pyodide.mjs";
import { compileLibrary, fetchBundle, inflate, SITE_PACKAGES, STDLIB, unpack } from "./bundles.js";
import { dropOlderSnapshots, dropSnapshot, findSnapshot, keepSnapshot, linkLibraries, reserveSnapshot, restoreMemory, takeSnapshot } from "./snapshot.js";

// Pyodide insists on a zip and a package list. The library comes as a bundle, and nothing is installed.
const EMPTY_ZIP = `data:application/zip;base64,${btoa("PK\x05\x06".padEnd(22, "\0"))}`;
const NO_PACKAGES = { info: { abi_version: "2026_0" }, packages: {} };
const BUNDLES = { stdlib: STDLIB, libraries: SITE_PACKAGES, app: SITE_PACKAGES };
// The packages that have a native library. Their bundle holds only a stand-in for it.
const NATIVE = ["msgpack", "pydantic_core"];

/** Resolves to the interpreter. Its snapshot, if it needs one, is written after `idle` resolves. */
export async function startPython(onStep, idle) {
  const compiling = compileLibraries();
  const { packed, version } = await fetchCode(onStep);
  const code = { inflating: Promise.all(packed.map(inflate)), compiling };
  const snapshot = await findSnapshot(version);
  if (snapshot) {
    try {
      const { python } = await load(code, snapshot);
      idle.then(() => dropOlderSnapshots(version));
      return python;
    } catch (error) {
      console.warn("Starting without the snapshot:", error);
    }
  }
  await dropSnapshot();
  const { python, layout } = await load(code);
  onStep("python");
  const taken = prepare(python);
  if (taken) idle.then(() => keepSnapshot(version, taken, layout));
  return python;
}

/** Makes this version's snapshot while the one before it is still running. */
export async function prepareUpdate() {
  const { packed, version } = await fetchCode(() => {});
  if (!(await reserveSnapshot(version))) return;
  const { python, layout } = await load({ inflating: Promise.all(packed.map(inflate)), compiling: compileLibraries() });
  const taken = prepare(python);
  if (taken) await keepSnapshot(version, taken, layout);
}

function compileLibraries() {
  const compiling = Promise.all(NATIVE.map(compileLibrary));
  // Its failure is reported when it is needed.
  compiling.catch(() => {});
  return compiling;
}

async function fetchCode(onStep) {
  const packed = await Promise.all(Object.keys(BUNDLES).map((name) => fetchBundle(name).finally(() => onStep(name))));
  // A gzip file ends with the checksum and length of its content.
  const version = packed.map((bundle) => new Uint32Array(bundle.slice(-8)).join("-")).join("-");
  return { packed, version };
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

async function load({ inflating, compiling }, snapshot) {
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
      const [module, compiled] = await Promise.all([createModule(settings), compiling, snapshot?.pieces]);
      if (snapshot) module.growMemory(snapshot.size);
      const pathOf = (name) => paths.find((path) => path.startsWith(`${SITE_PACKAGES}/${name}/`) && path.endsWith(".so"));
      const libraries = NATIVE.map((name, index) => [pathOf(name), compiled[index]]);
      layout = await linkLibraries(module, libraries, snapshot?.layout);
      if (snapshot) await restoreMemory(module, snapshot);
      return module;
    },
    ...(snapshot ? { _loadSnapshot: snapshot.head } : { _makeSnapshot: true }),
  });
  return { python, layout };
}
