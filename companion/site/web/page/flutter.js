// Loads Flet's prebuilt client, and gives it the three functions through which it expects to reach Python.
import * as loading from "./loading.js";

// The start of Flet's MessagePack for the client's greeting, and for Python's.
const isGreeting = (packet) => packet[0] === 0 && packet[1] === 0x92 && packet[2] === 1;

/** `send` takes the client's packets. Returns the function that takes Python's. */
export function startFlutter(send, isPythonUp) {
  const base = new URL(document.baseURI).pathname;
  let receive;
  // Flutter need not wait for Python to be greeted: see ui/shell/greeting.py. It can be greeted only once.
  let ahead, greeted = false;
  fetch(`${base}python/greeting.msgpack`)
    .then(async (response) => (ahead = response.ok && new Uint8Array(await response.arrayBuffer())))
    .catch(() => {});
  const toClient = (packet) => {
    if (isGreeting(packet) && greeted) return;
    greeted = true;
    receive(packet);
  };
  const fromClient = (packet) => {
    if (isGreeting(packet) && ahead && isGreeting(ahead) && !isPythonUp()) queueMicrotask(() => toClient(ahead));
    send(packet);
  };
  Object.assign(globalThis, {
    flet: { pyodide: true, noCdn: true, multiView: false, routeUrlStrategy: "path", entrypointBaseUrl: base, assetBase: base },
    jsConnect: async (_app, _arguments, onPacket) => void (receive = onPacket),
    jsSend: async (_app, packet) => fromClient(packet),
    jsDisconnect: async () => {},
  });
  const config = {
    entrypointBaseUrl: base,
    assetBase: base,
    canvasKitBaseUrl: `${base}canvaskit/`,
    // The one build that runs in every browser.
    canvasKitVariant: "full",
    fontFallbackBaseUrl: `${base}assets/fonts/`,
  };
  _flutter.buildConfig = { builds: [{ compileTarget: "dart2js", renderer: "canvaskit", mainJsPath: "main.dart.js" }] };
  const run = async (initializer) => {
    loading.advance("client");
    await (await initializer.initializeEngine(config)).runApp();
    loading.advance("engine");
  };
  _flutter.loader
    .load({ config, onEntrypointLoaded: (initializer) => run(initializer).catch(loading.fail) })
    .catch(loading.fail);
  // The loader does not report a script that fails to arrive.
  addEventListener("error", ({ target }) => target.src?.endsWith("main.dart.js") && loading.fail(`Could not load ${target.src}`), true);
  return toClient;
}
