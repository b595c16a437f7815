"""Drives the built site in Chromium as a player would. It works outside pytest too:

with open_phone() as phone:
    phone.tap("New game")
    phone.screenshot("new-game.png")
"""

import base64
import contextlib
import copy
import functools
import re
import shutil
import tempfile
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Error, Locator, expect, sync_playwright

from companion.site.build import build_site
from companion.site.cache import files_under
from companion.site.serve import SiteServer

START_MS = 120_000
STEP_MS = 30_000
# Resolves to the test server, but is not a secure context: the same as a laptop's address on a LAN.
LAN_NAME = "laptop.test"
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--enable-unsafe-swiftshader",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
TAPPABLE = ("button", "checkbox", "switch", "radio", "tab", "menuitem", "link")


class Host(SiteServer):
    """Serves a site on a free port, lists what is asked of it, and can drop out of reach."""

    def __init__(self, site, base="/"):
        super().__init__(site, "127.0.0.1", 0, base)
        self.url = f"http://127.0.0.1:{self.server_port}{base}"
        self.lan_url = self.url.replace("127.0.0.1", LAN_NAME)
        self.requests = []
        self.drops = lambda path: False
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def find(self, path):
        if self.drops(path):
            raise ConnectionAbortedError
        self.requests.append(path)
        return super().find(path)

    def publish(self, site):
        self.files = files_under(site)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Phone:
    """One browser profile. Names are accessible names: a whole string, or a compiled pattern."""

    def __init__(self, playwright, host, profile, *, size=(390, 844), theme="dark", camera=None, flags=()):
        self.playwright, self.host, self.profile = playwright, host, Path(profile)
        self.size, self.theme, self.flags = size, theme, list(flags)
        self.url = host.url
        self.problems = []
        self.context = self.page = None
        if camera:
            video = write_video(camera, self.profile.with_suffix(".y4m"))
            self.flags += [
                "--use-fake-ui-for-media-stream",
                "--use-fake-device-for-media-stream",
                f"--use-file-for-fake-video-capture={video}",
            ]

    # Starting and stopping

    def launch(self):
        self.context = self.playwright.chromium.launch_persistent_context(
            self.profile,
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            args=[*CHROMIUM_FLAGS, *self.flags],
            viewport={"width": self.size[0], "height": self.size[1]},
            color_scheme=self.theme,
            locale="en-GB",
            permissions=["clipboard-read", "clipboard-write"],
            timeout=START_MS,
        )
        self.context.set_default_timeout(STEP_MS)
        self.context.on("request", self._check_request)
        self.context.on("console", self._check_console)
        self.context.on("weberror", lambda error: self.problems.append(f"page error: {error.error}"))
        self.page = self.context.pages[0]

    def open(self, link=""):
        """Open the app, or a link to it (a whole URL or "#fragment"), and wait until it can be used."""
        if self.context is None:
            self.launch()
        self.page.goto(link if "://" in link else self.url + link, timeout=START_MS)
        return self.wait_until_started()

    def reload(self):
        self.page.reload(timeout=START_MS)
        return self.wait_until_started()

    def wait_until_started(self):
        over = "!document.querySelector('#loading') || !document.querySelector('#details').hidden"
        self.page.wait_for_function(over, timeout=START_MS, polling=100)
        assert not self.page.locator("#loading").count(), self.page.locator("#details").text_content()
        # Flutter describes its canvas to screen readers, and so to us, only once asked.
        self.page.evaluate("document.querySelector('flt-semantics-placeholder')?.click()")
        self.page.locator("flt-semantics").first.wait_for(state="attached")
        return self

    def processes(self):
        """This phone's browser and its helpers, found among our own children by its profile."""
        found = set()
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                if f"--user-data-dir={self.profile}" in child.cmdline():
                    found.update([child, *child.children(recursive=True)])
        assert found, f"no browser is running on {self.profile}"
        return found

    def kill(self):
        """End this phone's browser at once, with no chance to save. `open` starts it again."""
        # Not the ids that Chromium reports: a signal sent to an id of 0 would reach our whole group.
        for process in self.processes():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.close()

    def close(self):
        if self.context is not None:
            with contextlib.suppress(Error):
                self.context.close()
        self.context = self.page = None

    def load(self, folder, score_line=""):
        """Start, or start again, with the files of this folder as the saved data."""
        put = """async ([files, score]) => {
            const database = await import(new URL('worker/database.js', document.baseURI));
            await database.claim();
            await database.write(files.map(([name, text]) => [name, Uint8Array.fromBase64(text)]));
            await database.writeScore(score);
        }"""
        files = [[path.name, base64.b64encode(path.read_bytes()).decode()] for path in folder.iterdir()]
        if self.context is None:
            # Any file of the site will do as a place to write from, and this one starts no Python.
            self.launch()
            self.page.goto(self.url + "version.json")
        self.page.evaluate(put, [files, score_line])
        return self.open()

    def another_tab(self):
        """A second, blank tab of the same browser, driven like a phone."""
        tab = copy.copy(self)
        tab.page = self.context.new_page()
        return tab

    def wait_until_kept_offline(self):
        self.page.wait_for_function("navigator.serviceWorker.controller", timeout=START_MS, polling=100)

    def wait_for_snapshot(self, count=1):
        """Wait until the next start will be a warm one. A second snapshot is that of a waiting update."""
        kept = """async () => {
            const name = (await caches.keys()).find(name => name.includes('snapshot'));
            const all = name ? await (await caches.open(name)).matchAll() : [];
            return all.filter(each => each.headers.has('Layout')).length;
        }"""
        self.wait_until(lambda: self.page.evaluate(kept) == count)

    def wait_until(self, condition):
        deadline = time.monotonic() + START_MS / 1000
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            self.page.wait_for_timeout(100)

    def go_offline(self):
        """Cut the site off, for every phone of this test, once this one has finished keeping it."""
        self.wait_until_kept_offline()
        self.host.drops = lambda path: True

    def go_online(self):
        self.host.drops = lambda path: False

    def restart_with_storage_left(self, spare_bytes):
        """Chromium remembers how much room there was, so a lower limit takes a restart."""
        used = self.page.evaluate("navigator.storage.estimate()")["usage"]
        self.close()
        self.launch()
        self._quota = self.context.new_cdp_session(self.page)
        # A quota below zero crashes Chromium.
        quota = max(1, used + spare_bytes)
        self._quota.send("Storage.overrideQuotaForOrigin", {"origin": self.url, "quotaSize": quota})
        return self.open()

    def free_storage(self):
        self._quota.send("Storage.overrideQuotaForOrigin", {"origin": self.url})

    # Using the app

    def control(self, name):
        """Whatever can be tapped and has this name."""
        return functools.reduce(
            Locator.or_, (self.page.get_by_role(role, name=name, exact=True) for role in TAPPABLE)
        )

    def tap(self, name, nth=0):
        with self._explained(f"tap {name!r}"):
            target = self.control(name)
            if isinstance(name, str):
                # A row is named by all its text, so failing a whole name its first words will do.
                starting = self.control(re.compile(f"^{re.escape(name)}(\\s|,|$)".replace("/", r"\/")))
                self._reach(starting.nth(nth))
                target = target if target.count() > nth else starting
            self._click(self._reach(target.nth(nth)))
        self.settle()

    def _click(self, target):
        if box := target.bounding_box():
            self.wait_until_settled(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        target.click()

    def wait_until_settled(self, x, y):
        """Any sooner, and the app could take a touch here for the second half of a double tap."""
        waiting = """async ([x, y]) => {
            const { isSettled } = await import(new URL('page/touches.js', document.baseURI));
            // A control that only the page handles gets no answer from Python.
            for (const end = Date.now() + 3000; !isSettled(x, y) && Date.now() < end; )
                await new Promise(done => setTimeout(done, 20));
        }"""
        self.page.evaluate(waiting, [x, y])

    def fill(self, name, text):
        box = self.page.get_by_role("textbox", name=name).first
        with self._explained(f"fill {name!r}"):
            self._reach(box).click()
            self.settle()
            box.fill(text)
        self.settle()

    def _showing(self, text):
        return self.page.get_by_text(text).or_(self.page.get_by_label(text))

    def see(self, text):
        """Wait until some text or name on screen contains this."""
        with self._explained(f"see {text!r}"):
            self._reach(self._showing(text).first)

    def see_no(self, text):
        with self._explained(f"be rid of {text!r}"):
            expect(self._showing(text)).to_have_count(0, timeout=STEP_MS)

    def scroll(self, pixels):
        self.page.mouse.move(self.size[0] / 2, self.size[1] / 2)
        self.page.mouse.wheel(0, pixels)
        self.settle()

    def back(self):
        self.page.evaluate("history.back()")
        self.settle()

    def download(self, name):
        """Tap a control that saves a file, and return the file's name and bytes."""
        with self.page.expect_download() as saved:
            self.tap(name)
        return saved.value.suggested_filename, Path(saved.value.path()).read_bytes()

    def upload(self, name, path):
        """Tap a control that asks for a file, and choose this one."""
        with self.page.expect_file_chooser() as chooser:
            self.tap(name)
        chooser.value.set_files(path)

    def settle(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def screen(self):
        """What a screen reader is told: every role and name."""
        return self.page.locator("body").aria_snapshot()

    def screenshot(self, path=None):
        self.page.wait_for_timeout(500)
        return self.page.screenshot(path=path)

    def _reach(self, target):
        """Scrolls if need be: a long list describes only the rows near the screen."""
        deadline = time.monotonic() + STEP_MS / 1000
        with contextlib.suppress(Error):
            target.wait_for(state="attached", timeout=4000)
        while not target.count() and time.monotonic() < deadline:
            before = self.screen()
            self.scroll(self.size[1] * 0.6)
            self.page.wait_for_timeout(250)
            if not target.count() and self.screen() == before:
                self.scroll(-100_000)
                self.page.wait_for_timeout(1000)
        # Counting waits for a busy page, where a short timeout would give up on what is already there.
        assert target.count(), "it is not on the screen"
        return target

    @contextlib.contextmanager
    def _explained(self, attempt):
        try:
            yield
        except (Error, AssertionError) as error:
            report = "\n".join([str(error)[:600], *self.problems, "The screen:", self.screen()])
            raise AssertionError(f"Could not {attempt}: {report}") from None

    # What fails any test

    def _check_console(self, message):
        if message.text.startswith("[stderr]"):
            self.problems.append(message.text)

    def _check_request(self, request):
        if re.match("https?:", request.url) and urlsplit(request.url).hostname not in ("127.0.0.1", LAN_NAME):
            self.problems.append(f"request outside the site: {request.url}")

    def check(self):
        assert not self.problems, "\n".join(self.problems)


def write_video(pictures, path, size=(960, 720), frames_each=5):
    """A film, for Chromium's fake camera, that shows each Pillow image in turn for half a second."""
    from PIL import Image, ImageOps

    with path.open("wb") as video:
        video.write(b"YUV4MPEG2 W%d H%d F10:1 Ip A1:1 C420jpeg\n" % size)
        for picture in pictures:
            frame = ImageOps.pad(picture.convert("L"), size, Image.Resampling.BILINEAR, color=255)
            video.write((b"FRAME\n" + frame.tobytes() + b"\x80" * (size[0] * size[1] // 2)) * frames_each)
    return path


@contextlib.contextmanager
def open_phone(link="", *, script=None, **options):
    """Build the site and open it on a new phone. `script` is a file whose `main(page)` replaces the app."""
    site = build_site(script=script and Path(script))
    with sync_playwright() as playwright, Host(site) as host, tempfile.TemporaryDirectory() as folder:
        phone = Phone(playwright, host, Path(folder) / "profile", **options)
        try:
            yield phone.open(link)
        finally:
            phone.close()
        phone.check()
