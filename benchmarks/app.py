"""Drives the built site in Chromium: what it downloads, what a tap costs, and how soon a game is back.

python benchmarks/app.py [sizes] [taps] [start]
"""

import contextlib
import gzip
import re
import sys
import tempfile
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks.phone.games import opening_taps, round_five, saved_folder, tap_script
from companion.site.build import ENTRY, build_site
from tests.browser.harness import START_MS, Host, Phone

ONE_LABEL = Path(__file__).parent / "phone" / "one_label.py"
ONE_BUTTON = ONE_LABEL.with_name("one_button.py")
# How much compiled WebAssembly Chromium keeps differs between profiles, so one is not a fair sample.
PROFILES, STARTS = 4, 3
TAP_ROUNDS = 4

# Runs before the page's own scripts. The clock stops when the loading screen goes, which is once the first
# screen is drawn. On the way it notes when `awaited` is first there.
STOPWATCH = """awaited => {
    window.times = new Promise(async done => {
        const when = async test => {
            while (!test()) await new Promise(requestAnimationFrame);
            return performance.now();
        };
        const score = await when(() => document.querySelector(awaited));
        done({ score, usable: await when(() => !document.querySelector('#loading')) });
    });
}"""

# `painted` is the time from the finger lifting to the end of the frame that draws Python's first answer.
PAINT_WATCH = """(() => {
    let answered = () => {};
    window.Worker = class extends Worker {
        constructor(...options) {
            super(...options);
            this.addEventListener('message', ({ data }) => data instanceof Uint8Array && answered());
        }
    };
    addEventListener('pointerup', ({ timeStamp }) => window.painted = new Promise(async done => {
        await new Promise(resolve => answered = resolve);
        await new Promise(requestAnimationFrame);
        setTimeout(() => done(performance.now() - timeStamp));
    }), true);
})()"""


class Phones(contextlib.ExitStack):
    def __enter__(self):
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.playwright = self.enter_context(sync_playwright())
        return self

    def add(self, name, site, game=None, **holding):
        """A phone that has visited the site once, and holds these games."""
        phone = Phone(self.playwright, self.enter_context(Host(site)), self.folder / name)
        self.callback(phone.check)
        self.callback(phone.close)
        phone.open().wait_until_kept_offline()
        phone.wait_for_snapshot()
        if game:
            phone.load(saved_folder(self.folder / f"{name} data", game, **holding), "Ana 19 – 37 Ben")
        return phone


def sizes(phones):
    with Host(build_site()) as host:
        phone = Phone(phones.playwright, host, phones.folder / "sizes")
        phone.launch()
        phone.page.add_init_script("delete Navigator.prototype.serviceWorker")
        phone.open().close()
        first = {host.find(path) for path in list(host.requests)} - {None}

    def megabytes(files):
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6

    print(f"before the first screen: {megabytes(first):.1f} MB gzipped (at most 18)")
    print(f"kept offline: {megabytes(host.files.values()):.1f} MB gzipped (at most 28)")
    print(f"an update to the app alone: {megabytes([host.files['python/app.bundle']]):.1f} MB")


def taps(phones):
    site, game = build_site(), round_five()
    usual = phones.add("usual", site, game, on_screen=True)
    full = phones.add("full", site, round_five(5000), finished_games=1000, on_screen=True)
    plain = phones.add("one button", build_site(script=ONE_BUTTON))
    # It has no guard against double taps to wait for.
    plain.wait_until_settled = lambda x, y: None
    for phone in (usual, full, plain):
        phone.page.add_init_script(PAINT_WATCH)
        phone.reload()
    first = [timed_tap(usual, name).python for name in opening_taps(game)]
    for name in opening_taps(game):
        full.tap(name)
    script, taken = tap_script(game), defaultdict(list)
    for _ in range(TAP_ROUNDS):
        # Taken in turns, so that whatever else the machine is doing falls on all alike.
        for _, name in script:
            taken[usual].append(timed_tap(usual, name))
            taken[full].append(timed_tap(full, name))
            taken[plain].append(timed_tap(plain, "Count"))
    for phone in taken:
        phone.close()

    python = {phone: [tap.python for tap in each] for phone, each in taken.items()}
    kinds = [kind for kind, _ in script] * TAP_ROUNDS
    for kind in dict.fromkeys(kinds):
        short, long = (
            median(ms for each, ms in zip(kinds, python[phone], strict=True) if each == kind)
            for phone in (usual, full)
        )
        print(f"  {kind}: median {short:.1f} ms, and {long:.1f} ms with 5,000 events and 1,000 games")
    print(f"the slowest first use of a screen after a start: {max(first):.0f} ms")
    for name, phone in (("the app", usual), ("one button", plain)):
        print(f"Python per tap, {name}: {spread(python[phone])}")
        print(f"touch to paint, {name}: {spread([tap.paint for tap in taken[phone]])}")
    growth = slowest(python[full]) / slowest(python[usual])
    print(f"with 5,000 events and 1,000 games: {growth:.2f} times the 95th percentile (at most 1.5)")
    print(f"ratio: {slowest(python[usual]) / median(python[plain]):.2f}")


def slowest(times):
    """The 95th percentile."""
    return quantiles(times, n=20)[-1]


def spread(times):
    return f"median {median(times):.1f} ms, 95th percentile {slowest(times):.1f} ms"


class Tap(NamedTuple):
    python: float
    paint: float


def timed_tap(phone, name):
    return Tap(python_ms(phone, name), phone.page.evaluate("window.painted"))


def python_ms(phone, name):
    """The processor time that a tap costs the thread that runs Python, saving included. Needs Linux."""
    threads = [task for each in phone.processes() for task in Path(f"/proc/{each.pid}/task").glob("*")]
    (worker,) = (task for task in threads if is_worker(task))

    def used():
        return int((worker / "schedstat").read_text().split()[0]) / 1e6

    before = used()
    phone.tap(name)
    last, now = before, used()
    while now == before or now != last:
        phone.page.wait_for_timeout(200)
        last, now = now, used()
    return now - before


def is_worker(task):
    with contextlib.suppress(OSError):
        return (task / "comm").read_text().startswith("DedicatedWorker")


def start(phones):
    site, game, runs = build_site(), round_five(), defaultdict(list)
    second_entry = phones.folder / "entry.py"
    second_entry.write_bytes(ENTRY + b"VERSION = 2\n")
    versions = [build_site(script=second_entry), site]
    for profile in range(PROFILES):
        label = phones.add(f"label {profile}", build_site(script=ONE_LABEL))
        # The game's phone is opened twice too, and a browser's second start is a slow one.
        label.open().close()
        playing = phones.add(f"playing {profile}", site, game, on_screen=True)
        playing.close()
        runs["a game never played on this phone"].append(timed_start(playing))
        play_a_while(playing, game)
        # Taken in turns, so that whatever else the machine is doing falls on all alike.
        for _, version in zip(range(STARTS), cycle(versions)):
            runs["one label"].append(timed_start(label, "Hello", "#loading"))
            runs["resumed game"].append(timed_start(playing))
            runs["after a crash"].append(timed_start(crashed(playing, game)))
            runs["after an update"].append(timed_start(updated(playing, version)))
    usable = {name: median(run["usable"] for run in each) for name, each in runs.items()}
    ratios = {name: ms / usable["one label"] for name, ms in usable.items()}
    for name, each in runs.items():
        times = [run["usable"] for run in each]
        print(
            f"{name}: {usable[name]:.0f} ms ({min(times):.0f} to {max(times):.0f}), {ratios[name]:.2f} times"
        )
    score = median(run["score"] for run in runs["resumed game"])
    print(f"the score on the loading screen: {score:.0f} ms (within 1,000)")
    print(f"ratio: {max(ratios[name] for name in ('resumed game', 'after a crash', 'after an update')):.2f}")


def play_a_while(phone, game):
    """Chromium keeps compiled WebAssembly only once it has been worked hard, which a few dozen taps do."""
    phone.open()
    for name in (*opening_taps(game), *(name for _, name in tap_script(game))):
        phone.tap(name)
    phone.close()


def crashed(phone, game):
    phone.open().tap(re.compile(f"^{game.state.spots[0].name}:"))
    phone.kill()
    return phone


def updated(phone, site):
    """It has fetched another version, and was closed before that took over."""
    phone.go_online()
    phone.host.publish(site)
    phone.open().wait_for_snapshot(count=2)
    phone.page.goto("about:blank")
    phone.page.wait_for_timeout(1000)
    phone.close()
    return phone


def timed_start(phone, shows="Round 5", awaited="#score:not(:empty)"):
    """One start in a new browser process, with the site out of reach."""
    phone.host.drops = lambda path: True
    phone.launch()
    phone.page.add_init_script(f"({STOPWATCH})({awaited!r})")
    # Chromium's own start-up is not the app's.
    phone.page.wait_for_timeout(1500)
    phone.page.goto(phone.url, wait_until="commit")
    times = phone.page.wait_for_function("window.times", timeout=START_MS).json_value()
    phone.wait_until_started().see(shows)
    # Or this would have timed the version before the update, or left that one's snapshot to be counted.
    phone.wait_for_snapshot(count=1)
    phone.close()
    return times


if __name__ == "__main__":
    parts = {part.__name__: part for part in (sizes, taps, start)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"No such part: {', '.join(unknown)}. Choose from {', '.join(parts)}.")
    with Phones() as phones:
        for name in sys.argv[1:] or parts:
            parts[name](phones)
