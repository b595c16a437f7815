import gzip
import json
import os
import re
import shutil
import tarfile
from importlib import metadata

import pytest

from companion.base.errors import Refused
from companion.site import bundles, cache, client, fonts
from companion.site.build import build_site, tidy_base
from companion.site.bytecode import why_not_compiled


def names_in(bundle):
    with tarfile.open(bundle) as archive:
        return set(archive.getnames())


@pytest.mark.parametrize(
    ("given", "tidy"), [("", "/"), ("/", "/"), ("aos", "/aos/"), ("//a/b.c/", "/a/b.c/")]
)
def test_a_base_is_tidied(given, tidy):
    assert tidy_base(given) == tidy


@pytest.mark.parametrize("base", ["https://example.org/aos/", '/a"b/', "/a b/", "/../", "C:\\site"])
def test_a_base_that_is_no_path_is_refused(base):
    with pytest.raises(Refused, match="The base must be a path"):
        tidy_base(base)


def test_a_stage_is_made_once_per_input_and_never_left_half_made(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_CACHE", str(tmp_path))

    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.stage("thing", ["a"], interrupted)
    made = []
    first, again, other = (cache.stage("thing", [key], made.append) for key in "aab")
    assert first == again != other
    assert len(made) == 2
    assert not list(first.iterdir())


def test_a_stage_that_another_build_finishes_first_is_shared(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_CACHE", str(tmp_path))

    def overtaken(folder):
        (folder / "slower").touch()
        cache.stage("thing", [], lambda rival: (rival / "quicker").touch())

    assert list(cache.files_under(cache.stage("thing", [], overtaken))) == ["quicker"]


def test_a_client_that_the_patches_do_not_fit_fails_the_build():
    with pytest.raises(Refused, match="not the pinned one"):
        client.patched_client("void main(){}", {})
    with pytest.raises(Refused, match="not the pinned one"):
        client.patched_runtime("export default 1")


def test_the_phone_runs_the_flet_that_its_client_was_built_for():
    assert f"flet=={metadata.version('flet-web')}" in bundles.LIBRARIES


def test_fonts_that_cannot_be_downloaded_are_reported_and_done_without(monkeypatch):
    def unreachable(pins):
        raise Refused("No network.")

    monkeypatch.setattr(fonts, "from_pypi", unreachable)
    said = []
    found = fonts.font_files(said.append)
    assert len(said) == 5
    assert [entry["family"] for entry in json.loads(fonts.manifest(found))] == ["Roboto"]
    assert fonts.fallback_for("notocoloremoji", found) == fonts.PLAIN


def test_the_site_is_whole_and_within_its_download_budget():
    files = cache.files_under(build_site())
    kept_offline = json.loads(re.search(r"FILES = (\{.*?\});", files["sw.js"].read_text(), re.S)[1])
    assert set(files) - set(kept_offline) == {"sw.js", "404.html"}
    assert sum(len(gzip.compress(files[name].read_bytes(), 1)) for name in kept_offline) < 28_000_000
    app = {name.removesuffix("c") for name in names_in(files["python/app.bundle"])}
    assert {"entry.py", "companion/ui/main.py"} <= app
    assert any(name.startswith("companion/_data/packs/") for name in app)
    assert not any(name.startswith("companion/cli/") for name in app)


def test_each_native_library_is_served_once_and_linked_by_the_worker():
    files = cache.files_under(build_site())
    with tarfile.open(files["python/libraries.bundle"]) as archive:
        stand_ins = {each.name.partition("/")[0]: each.size for each in archive if each.name.endswith(".so")}
    linked = json.loads(re.search(r"NATIVE = (\[.*?\]);", files["worker/python.js"].read_text())[1])
    assert sorted(stand_ins) == linked
    assert max(stand_ins.values()) < 100
    assert all(files[f"python/{name}.wasm"].read_bytes().startswith(b"\0asm") for name in linked)


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for Node is a shell script")
@pytest.mark.parametrize(
    ("answer", "reason"),
    [("v16.20.2", "Node 16 is older than 18"), ("", "Node does not run"), ("v18.0.0", "")],
)
def test_a_node_too_old_for_the_phones_python_is_done_without(tmp_path, monkeypatch, answer, reason):
    (tmp_path / "node").write_text(f"#!/bin/sh\necho {answer}\n")
    (tmp_path / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert why_not_compiled() == reason


def test_without_node_the_site_ships_source_and_says_what_is_lost(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda program: None)
    monkeypatch.setattr("companion.site.build._ZXING", "zxing-wasm@not-in-the-cache")
    said = []
    site = build_site(say=said.append)
    assert "Node is not installed" in said[0]
    assert any("will not scan QR codes" in line for line in said)
    assert "entry.py" in names_in(site / "python/app.bundle")
    assert not (site / "zxing").exists()
