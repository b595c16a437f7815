"""The shortcuts through Flet change how long an update takes, and nothing that the client ends up with."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_client_holds_the_same_with_and_without_the_shortcuts(tmp_path):
    # Separate processes, since the shortcuts cannot be taken back.
    runs = [
        subprocess.Popen(
            [sys.executable, "-m", "tests.ui.wandering", tmp_path / way, way],
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": "0"},
            stdout=subprocess.PIPE,
        )
        for way in ("flet", "shortcuts")
    ]
    flet, shortcuts = (json.loads(run.communicate()[0]) for run in runs)
    assert (flet["init"], shortcuts["init"]) == (False, True)
    assert len({json.dumps(drawing) for *_, drawing in flet["steps"]}) > 80
    for expected, sent in zip(flet["steps"], shortcuts["steps"], strict=True):
        assert sent == expected
