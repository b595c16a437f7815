"""Puts the static site together from its cached stages."""

import base64
import hashlib
import json
import os
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from companion.base.errors import Refused
from companion.base.resources import ASSETS
from companion.site import bundles
from companion.site.bytecode import why_not_compiled
from companion.site.cache import digest, files_under, stage, write
from companion.site.client import client_files
from companion.site.fonts import font_files, manifest
from companion.site.registry import from_npm, run

Say = Callable[[str], None]
Files = dict[str, Path | bytes]

_WEB = Path(__file__).with_name("web")
ENTRY = (
    b"from companion.ui.main import before_flutter, before_main, main\n"
    b"from companion.ui.shell.preparation import prepare\n"
)
_ZXING = "zxing-wasm@3.1.8"
_ZXING_FILES = {
    "zxing/reader/index.js": "dist/es/reader/index.js",
    "zxing/share.js": "dist/es/share.js",
    "zxing/zxing_reader.wasm": "dist/reader/zxing_reader.wasm",
    "zxing/LICENSE.txt": "LICENSE",
}
_MQTT = "mqtt@5.17.0"
_MQTT_FILES = {"mqtt/mqtt.js": "dist/mqtt.esm.js", "mqtt/LICENSE.txt": "LICENSE.md"}


def build_site(
    base: str = "/", *, script: Path | None = None, precompile: bool = True, say: Say = lambda _: None
) -> Path:
    """The folder of the built site, in the cache. Treat it as read-only.

    `base` is the path it will be served under. `script` is a Python file whose `async def main(page)`,
    and `prepare()` if it has one, run in place of the app's.
    """
    base = tidy_base(base)
    if precompile and (reason := why_not_compiled()):
        say(f"{reason}, so Python ships uncompiled and the app starts about twice as slowly.")
        precompile = False
    files: Files = {**files_under(_WEB), **{f"icons/{n}": path for n, path in files_under(ASSETS).items()}}
    say("1/4 Fonts")
    fonts = font_files(say)
    files |= {f"assets/fonts/{name}": path for name, path in fonts.items()}
    files["assets/FontManifest.json"] = manifest(fonts)
    say("2/4 Flet's web client, the QR reader and the relay client")
    files |= client_files(fonts)
    files |= _optional(_ZXING, _ZXING_FILES, "scan QR codes itself. Links, paste and files still work", say)
    files |= _optional(_MQTT, _MQTT_FILES, "link by relay. Codes and the direct link still work", say)
    say("3/4 Python and its libraries")
    files["python/stdlib.bundle"] = bundles.standard_library(precompile)
    for name, pins in {"libraries": bundles.LIBRARIES, **bundles.LAZY_LIBRARIES}.items():
        files[f"python/{name}.bundle"] = bundles.libraries(pins, precompile)
    files |= {f"python/{name}.wasm": path for name, path in bundles.native_libraries().items()}
    say("4/4 The app")
    entry = script.read_bytes() if script else ENTRY
    files["python/app.bundle"] = bundles.app({"entry.py": entry}, precompile)
    files["python/greeting.msgpack"] = (
        _greeting(files["python/app.bundle"]) if entry.startswith(ENTRY) else b""
    )
    return _assemble(files, base)


def tidy_base(base: str) -> str:
    parts = [part for part in base.split("/") if part]
    if not all(re.fullmatch(r"[\w~.-]+", part, re.ASCII) and part.strip(".") for part in parts):
        raise Refused(f"The base must be a path of letters, digits and - _ . ~ such as /aos/, not {base!r}.")
    return "/" + "".join(f"{part}/" for part in parts)


def _greeting(app: Path | bytes) -> Path:
    """See ui/shell/greeting.py."""

    def write_it(folder: Path) -> None:
        command = [sys.executable, "-m", "companion.ui.shell.greeting", str(folder / "greeting")]
        run("draw the page that Flutter starts with", command, Path(__file__).parents[2])

    return stage("greeting", [_read(app)], write_it) / "greeting"


def _optional(pin: str, wanted: dict[str, str], lost: str, say: Say) -> Files:
    try:
        package = from_npm(pin)
    except Refused as refusal:
        say(f"{refusal}\nThe app will not {lost}.")
        return {}
    return {name: package / path for name, path in wanted.items()}


def _assemble(files: Files, base: str) -> Path:
    files["index.html"] = _read(files["index.html"]).replace(b"__BASE__", base.encode())
    worker = _read(files.pop("sw.js"))
    hashes = {name: _integrity(_read(files[name])) for name in sorted(files)}
    version = digest([worker, json.dumps(hashes)])
    files["sw.js"] = worker.replace(b"__FILES__", json.dumps(hashes, indent=1).encode())
    # Static hosts answer an unknown path with this page, so reloading on any screen still opens the app.
    files["404.html"] = files["index.html"]

    def make(folder: Path) -> None:
        for name, content in files.items():
            _place(content, folder / name, folder.parents[1])

    return stage("site", [version], make)


def _place(content: Path | bytes, target: Path, stages: Path) -> None:
    """Links to what other stages made, since those never change, and copies the rest."""
    if isinstance(content, Path) and content.is_relative_to(stages):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            os.link(content, target)
        except OSError:
            shutil.copyfile(content, target)
    else:
        write(target, _read(content))


def _read(content: Path | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
