"""Taps about a game at random, and prints what the client holds after each tap: `wandering FOLDER WAY`."""

import json
import sys
import time
from pathlib import Path
from random import Random

import flet as ft
import msgpack
from flet.controls.base_control import BaseControl
from flet.messaging import protocol

from companion.ui import main as app
from tests import screen
from tests.forces.armies import battle
from tests.ui.client import Client

STEPS = 120
# These roll dice, or leave the game.
AVOIDED = (
    "Dice",
    "Share",
    "More",
    "Roll",
    "Fight",
    "Shoot",
    "Run",
    "Charge roll",
    "Cast",
    "Chant",
    "Pick an",
)


class InOrder(dict):
    """Stands in for Flet's set of components to redraw, whose order changes from run to run."""

    add = dict.setdefault


def wander(folder, steps):
    clients = []

    def record(value):
        packed = msgpack.packb(value, default=protocol.configure_encode_object_for_msgpack(BaseControl))
        match msgpack.unpackb(packed, strict_map_key=False):
            case {"_c": "Page"} as page:
                clients.append(Client(page))
            case [_, {"id": control, "patch": patch}]:
                clients[0].apply(control, patch)

    screen._encode = record
    ui, source = screen.Screen(folder).open_game(battle()), Random(1)
    ui._session._Session__pending_updates = InOrder()
    for _ in range(STEPS):
        choices = [(n, c) for n, c in ui.buttons() if not any(word in n for word in AVOIDED)]
        name, control = source.choice([choice for choice in choices if getattr(choice[1], "on_click", None)])
        ui.run(lambda control=control: ui._session.dispatch_event(control._i, "click", None))
        named = [c for c in ui.controls() if getattr(c, "on_click", None) or getattr(c, "scroll", None)]
        assert all(ui._session.index.get(c._i) is c for c in named)
        parents = [type(c.parent).__name__ for c in ui.controls()]
        assert all(c.page is ui.app.page for c in named)
        steps.append([name, parents, clients[0].drawing()])
    ui.close()


if __name__ == "__main__":
    # With the clock stopped, no notice times out and no save is slow.
    time.monotonic = lambda: 1000.0
    if sys.argv[2] == "flet":
        app.take_shortcuts = lambda: None
    steps = []
    wander(Path(sys.argv[1]), steps)
    print(json.dumps({"init": hasattr(ft.Text.__init__, "__wrapped__"), "steps": steps}))
