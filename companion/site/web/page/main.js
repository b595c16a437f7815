// Starts Python and Flutter side by side, and carries messages between them.
import { writeScore } from "../worker/database.js";
import { answer, register } from "./calls.js";
import { startFlutter } from "./flutter.js";
import { launchLink, setDepth, watchHistory } from "./history.js";
import { outcomeOf } from "./in-tap.js";
import { applyUpdate, checkCache, keepOffline, promptInstall, watchStatus } from "./install.js";
import * as loading from "./loading.js";
import { saveFile } from "./sharing.js";
import { becomeOnlyTab } from "./tabs.js";
import { drawn, touchIn } from "./touches.js";
import { keepAwake } from "./wake.js";

// The start of Flet's MessagePack for an answer that nothing waits for. See ui/runtime/scrolling.py.
const UNHEEDED = /^\0\x92\x05\x84\xaacontrol_id[^]{1,5}\xa7call_id\xa8unheeded/;

// index.html started `worker`, and kept in `early` what it has said so far.
const toPython = (message) => worker.postMessage(message);
let pythonIsUp = false;
const toFlutter = startFlutter(fromFlutter, () => pythonIsUp);

function fromFlutter(packet) {
  const start = String.fromCharCode(...packet.subarray(0, 40));
  if (UNHEEDED.test(start)) return;
  const touch = touchIn(start);
  if (touch) toPython(touch);
  worker.postMessage(packet, [packet.buffer]);
}

register({
  awake: keepAwake,
  "check-cache": checkCache,
  depth: setDepth,
  drawn,
  "in-tap": outcomeOf,
  install: promptInstall,
  persist: () => navigator.storage?.persist?.() ?? false,
  "save-file": saveFile,
  score: writeScore,
  update: applyUpdate,
});

worker.onerror = (event) => loading.fail(event.message ?? "Part of the app could not be loaded.");
worker.onmessage = ({ data }) => {
  pythonIsUp ||= data.step === "imports";
  if (data instanceof Uint8Array) toFlutter(data);
  else if ("step" in data) loading.advance(data.step);
  else if ("failed" in data) loading.fail(data.failed);
  else if ("started" in data) loading.finish().then(prepareNextStart);
  else answer(data, toPython);
};

early.forEach((event) => worker[`on${event.type}`](event));

// Left until the app is on screen, so as not to slow this start.
function prepareNextStart() {
  toPython({ shown: true });
  keepOffline();
}

// Flutter scales its text by the same measure.
toPython({ textScale: parseFloat(getComputedStyle(document.documentElement).fontSize) / 16 });
watchStatus((status) => toPython({ status }));
const openLink = (link) => toPython({ link });
watchHistory(openLink, () => toPython({ back: true }));
becomeOnlyTab(launchLink, openLink).then(() => toPython({ onlyTab: true }));

// Safari brings a page back from its history with Flutter's frames stopped for good.
addEventListener("pageshow", (event) => event.persisted && location.reload());
