"""The parts of Flet's prebuilt web client that the app uses, patched to stay inside the site."""

import importlib.util
import re
from collections.abc import Callable
from pathlib import Path

from companion.base.errors import Refused
from companion.site.cache import files_under, stage, write
from companion.site.fonts import Fonts, fallback_for


def _flet_web() -> Path:
    # Found without importing it, which would load a whole web server.
    spec = importlib.util.find_spec("flet_web")
    if spec is None or spec.origin is None:
        raise Refused("The flet-web package is not installed.")
    return Path(spec.origin).parent / "web"


WEB = _flet_web()
PYODIDE = WEB / "pyodide"

_AS_THEY_ARE = (
    "flutter.js",
    "version.json",
    "assets/AssetManifest.bin.json",
    "assets/fonts/roboto.woff2",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
    "canvaskit/canvaskit.js",
    "canvaskit/canvaskit.wasm",
    "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.wasm",
)


def client_files(fonts: Fonts) -> dict[str, Path]:
    script, runtime = (WEB / "main.dart.js").read_bytes(), (PYODIDE / "pyodide.asm.mjs").read_bytes()

    def make(folder: Path) -> None:
        write(folder / "main.dart.js", patched_client(script.decode(), fonts).encode())
        write(folder / "pyodide/pyodide.asm.mjs", patched_runtime(runtime.decode()).encode())
        for name in _AS_THEY_ARE:
            write(folder / name, (WEB / name).read_bytes())

    recipe = [Path(__file__).with_name(name).read_bytes() for name in ("client.py", "fonts.py")]
    return files_under(stage("client", [*recipe, *sorted(fonts), script, runtime], make))


def patched_client(script: str, fonts: Fonts) -> str:
    # The client fetches Rive, an animation player, from a CDN at every start.
    script = _replace(
        script,
        "the request for Rive",
        r"https://[\w.]+/npm/@rive-app/flutter-native-wasm@[\d.]+/",
        lambda _: "data:text/javascript,self.RiveNative=()=>new Promise(()=>{});//",
    )
    # Its spinner is hidden behind our loading screen, and drawing it would slow Python's start.
    script = _replace(script, "the spinner", r'\[30,"Working\.\.\."\]', lambda _: '[0,""]')
    # It writes out each whole message for a debugging line that is never shown.
    for line in (r'"Received message: "', r'"Control\("\+this\.a\+"\)\.applyPatch: "'):
        script = _replace(script, "a debugging line", rf"(?=\$\.Z\.\$1\({line})", lambda _: "0&&")
    # Flutter asks for one of 700 Noto files when it lacks a glyph, and for ever if the file is not there.
    return _replace(
        script,
        "the table of fallback fonts",
        r'"(noto[a-z0-9]+)/v\d+/[\w.-]+"',
        lambda match: f'"{fallback_for(match[1], fonts)}"',
    )


def patched_runtime(script: str) -> str:
    # Lets a native library be compiled already.
    script = _replace(
        script,
        "the reader of native libraries",
        r"loadLibData\(\)(?=\.then\(libData=>loadWebAssemblyModule)",
        lambda _: "Promise.resolve(flags.compiled??loadLibData())",
    )
    # Lets a snapshot say where in memory a native library goes.
    return _replace(
        script,
        "the loader of native libraries",
        r"getMemory(?=\(metadata\.memorySize\+memAlign\))",
        lambda _: "(flags.getMemory??getMemory)",
    )


def _replace(script: str, what: str, pattern: str, replacement: Callable[[re.Match[str]], str]) -> str:
    script, count = re.subn(pattern, replacement, script)
    if not count:
        raise Refused(f"This version of flet-web is not the pinned one: {what} was not found in its client.")
    return script
