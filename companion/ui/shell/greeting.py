"""Python's first message to Flutter, which sets up the page.

The site holds one that was written at the build, with `warm_up.sample` in it. If Flutter is ready before
Python, it is given that one to get on with and never sees the real one (site/web/page/flutter.js).
"""

import sys
from pathlib import Path
from typing import Any

import flet as ft
import msgpack
from flet.controls.id_counter import ControlId
from flet.messaging import protocol
from flet.messaging.connection import Connection
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

from companion.ui import theme
from companion.ui.shell import warm_up

# Far above any id that Flet reaches while the app runs.
_FIRST_ID = 2**30


def before_main(page: ft.Page) -> None:
    """It must give the same on every phone."""
    page.title = "AoS Companion"
    theme.apply_theme(page)
    # Fading from Flet's theme to ours would rebuild the first screen a dozen times.
    page.theme_animation_style = ft.AnimationStyle.no_animation()
    # So that both greetings call the page's parts by the same ids.
    for number, part in enumerate((page.views[0], page._overlay, page._dialogs, page._services)):
        part._i = _FIRST_ID - 1 - number


def _written_ahead() -> bytes:
    """For a process of its own, since it moves Flet's ids on."""
    ControlId.__init__(start=_FIRST_ID)  # type: ignore[misc]
    connection = Connection()  # type: ignore[no-untyped-call]
    connection.pubsubhub = PubSubHub()
    session = Session(connection)
    before_main(session.page)
    session.page.controls.append(warm_up.sample())
    # Otherwise random, and two builds would differ.
    session.page._services._internals["uid"] = "ahead"
    encode: Any = protocol.configure_encode_object_for_msgpack(ft.BaseControl)  # type: ignore[no-untyped-call]
    page = encode(session.get_page_patch())  # type: ignore[no-untyped-call]
    # The screen's measures are the client's to say.
    del page["media"]
    body = protocol.RegisterClientResponseBody(session_id="ahead", page_patch=page, error="")
    return b"\0" + bytes(msgpack.packb([protocol.MessageAction.REGISTER_CLIENT, body], default=encode))


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(_written_ahead())
