"""The first Python to run on the phone.

Memory is kept after `prepare` and loaded again at later starts (see web/worker/snapshot.js), so whatever
it imports must not read the clock, the player's data or the browser at import.
"""

import asyncio
import gc
import importlib
import random
import traceback

from companion.site.turns import batch_turns

_generators: list[random.Random] = []
_tasks: list[asyncio.Future[None]] = []


def prepare() -> None:
    """Import the app, and let it do ahead of time whatever is the same at every start."""
    gc.disable()
    import flet as ft

    # Flet imports each of its names on first use.
    for name in ("run", "Page", "Text"):
        getattr(ft, name)
    for name in ("msgpack", "flet.messaging.session", "flet.pubsub.pubsub_hub", "flet.controls.object_patch"):
        importlib.import_module(name)
    entry = importlib.import_module("entry")
    if hasattr(entry, "prepare"):
        entry.prepare()
    gc.collect()
    _generators.extend(found for found in gc.get_objects() if type(found) is random.Random)
    # Modules live for ever, and looking through them would be a pause in the middle of a tap.
    gc.freeze()
    gc.enable()


def launch() -> None:
    """Run the app, and lift the loading screen when its first screen has been sent."""
    import companion_host  # type: ignore[import-not-found]
    import flet as ft

    # Otherwise every start from one snapshot would shuffle alike.
    for generator in _generators:
        generator.seed()

    batch_turns(asyncio.get_running_loop())
    entry = importlib.import_module("entry")
    faults: list[Exception] = []

    def use_the_wait() -> None:
        if hasattr(entry, "before_flutter"):
            _tasks.append(asyncio.ensure_future(entry.before_flutter()))

    # Flutter is heard from at once if it was ready first.
    waiting = asyncio.get_running_loop().call_later(0.03, use_the_wait)

    def before_main(page: ft.Page) -> None:
        waiting.cancel()
        try:
            if hasattr(entry, "before_main"):
                entry.before_main(page)
        except Exception as fault:
            # Left to Flet, `start` would never run and the loading screen would never end.
            faults.append(fault)

    async def start(page: ft.Page) -> None:
        try:
            if faults:
                raise faults[0]
            await entry.main(page)
            page.update()
        except Exception:
            companion_host.failed(traceback.format_exc())
        else:
            companion_host.started()

    ft.run(start, before_main=before_main)
