"""The Python that runs on the phone, as gzipped tar files that change independently of each other."""

import gzip
import io
import re
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from companion.base.resources import DATA
from companion.site import bytecode
from companion.site.cache import digest, files_under, stage
from companion.site.client import PYODIDE
from companion.site.registry import from_pypi

LIBRARIES = (
    "annotated-types==0.8.0",
    "click==8.5.1",
    "flet==1.0.5",
    "msgpack==1.2.4",
    "parsy==2.2",
    "pluggy==1.7.0",
    "pydantic==2.14.4",
    "pydantic-core==2.50.5",
    "python-dateutil==4.0.0",
    "qrcode==8.3.1",
    "repath==0.9.0",
    "six==1.17.0",
    "sqlite-fts4==1.0.3",
    "sqlite-utils==4.4",
    "tomli-w==1.2.0",
    "typing-extensions==4.16.0",
    "typing-inspection==0.4.5",
)
# Kept offline, but unpacked only by `Device.load_bundle`.
LAZY_LIBRARIES = {"chardet": ("chardet==7.8.0",), "networkx": ("networkx==3.6.1",)}

_UNUSED_IN_LIBRARIES = re.compile(
    r"^bin/|\.dist-info/|/tests/|\.pyi$|/py\.typed$|^pydantic/(v1/|mypy)|^flet/(testing|pytest_plugin)"
)
_UNUSED_IN_STDLIB = re.compile(
    r"(_pyrepl|unittest|xmlrpc|wsgiref|dbm|pdb|bdb|doctest|pydoc|pydoc_data|imaplib|mailbox|smtplib|poplib"
    r"|ftplib|optparse|pickletools|_pydecimal|_pydatetime|_pyio|wave|multiprocessing|trace|http/server|http/cookiejar)[/.]"
)
_DESKTOP_ONLY = re.compile(r"cli/|site/(?!__init__\.py|launch\.py|turns\.py)|_assets/|_data/|__main__\.py")
_PACKAGE = Path(__file__).parent.parent
_RECIPE = Path(__file__).read_bytes()


def standard_library(precompile: bool) -> Path:
    source = PYODIDE / "python_stdlib.zip"

    def read() -> dict[str, bytes]:
        with zipfile.ZipFile(source) as archive:
            names = [n for n in archive.namelist() if not n.endswith("/") and not _UNUSED_IN_STDLIB.match(n)]
            return {name: archive.read(name) for name in names}

    return _bundle("stdlib", [source.read_bytes()], read, 2 if precompile else None)


def libraries(pins: tuple[str, ...], precompile: bool) -> Path:
    def read() -> dict[str, bytes]:
        files = files_under(from_pypi(pins)).items()
        kept = {name: path.read_bytes() for name, path in files if not _UNUSED_IN_LIBRARIES.search(name)}
        # Python must find a file to import, and the snapshot's version must change when the library does.
        return kept | {name: digest([kept[name]]).encode() for name in kept if name.endswith(".so")}

    return _bundle("libraries", [*pins], read, 2 if precompile else None)


def native_libraries() -> dict[str, Path]:
    """By their packages. Served by themselves, a browser compiles them as they arrive and keeps that."""
    files = files_under(from_pypi(LIBRARIES))
    return {name.partition("/")[0]: path for name, path in files.items() if name.endswith(".so")}


def app(extra: dict[str, bytes], precompile: bool) -> Path:
    code = {f"companion/{n}": path for n, path in files_under(_PACKAGE).items() if not _DESKTOP_ONLY.match(n)}
    data = {f"companion/_data/{name}": path for name, path in files_under(DATA).items()}
    files = {name: path.read_bytes() for name, path in (code | data).items()} | extra
    return _bundle("app", [*files, *files.values()], lambda: files, 0 if precompile else None)


def _bundle(
    name: str, inputs: list[str | bytes], read: Callable[[], dict[str, bytes]], optimize: int | None
) -> Path:
    """`optimize` is Python's own level (2 drops docstrings and asserts), or None to ship source."""

    def make(folder: Path) -> None:
        files = read() if optimize is None else bytecode.compiled(read(), optimize)
        (folder / "bundle").write_bytes(pack(files))

    return stage(name, [_RECIPE, bytecode.recipe(), str(optimize), *inputs], make) / "bundle"


def pack(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes, so that an update skips a bundle that did not change."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            entry = tarfile.TarInfo(name)
            entry.size = len(files[name])
            archive.addfile(entry, io.BytesIO(files[name]))
    return gzip.compress(packed.getvalue(), compresslevel=7, mtime=0)
