// Tells Python, with each touch, how much had settled on screen when it landed. See ui/runtime/taps.py.

// A change has settled when the player has had time to see it. That takes longer under the finger, where the
// second half of a double tap lands.
const SETTLE_MS = 100;
const SETTLE_NEARBY_MS = 300;
const NEARBY_PX = 60;
const MOST_KEPT = 50;

// Each change's number, and when it was painted.
const painted = [{ number: 0, at: -Infinity }];
let last = { x: Infinity, y: Infinity, seen: null };
let awaited = false;

/** Python has sent all of this change. Flutter builds it in the next frame. */
export function drawn(number) {
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      if (number > painted.at(-1).number) painted.push({ number, at: performance.now() });
      if (painted.length > MOST_KEPT) painted.splice(1, 1);
      awaited = false;
    }),
  );
}

function seenFrom(x, y, time) {
  const wait = Math.hypot(x - last.x, y - last.y) < NEARBY_PX ? SETTLE_NEARBY_MS : SETTLE_MS;
  return painted.findLast(({ at }) => at + wait <= time).number;
}

/** Whether a touch here would now be taken, whatever it lands on. */
export const isSettled = (x, y) => !awaited && seenFrom(x, y, performance.now()) === painted.at(-1).number;

// An event's own time is when it landed, even if the page was too busy to hear of it then.
function land({ clientX: x, clientY: y, timeStamp }) {
  last = { x, y, seen: seenFrom(x, y, timeStamp) };
}

addEventListener("pointerdown", land, true);
// A screen reader clicks without a pointer.
addEventListener("click", (event) => event.detail === 0 && land(event), true);
// Typing runs ahead of the screen on purpose.
addEventListener("keydown", () => (last.seen = null), true);

// The start of Flet's MessagePack for an event: {target: NUMBER, name: NAME, ...}.
const EVENT = /^\0\x92\x03\x83\xa6target(?:([\0-\x7f])|[\xcc-\xce]([^]{1,4}))\xa4name[^](click|tap|long_press)\xa4/;

/** What Python must be told before a packet of Flutter's with this `start`, if it reports a touch. */
export function touchIn(start) {
  const found = EVENT.exec(start);
  if (!found) return null;
  awaited = true;
  const control = [...(found[1] ?? found[2])].reduce((id, byte) => id * 256 + byte.charCodeAt(0), 0);
  return { touched: control, seen: last.seen };
}
