"""Where the app starts."""

import asyncio
from pathlib import Path

import flet as ft

from companion import device
from companion.app.games import Games
from companion.store import Store
from companion.ui import text_size
from companion.ui.runtime import routes
from companion.ui.runtime.handlers import do
from companion.ui.runtime.session import App
from companion.ui.runtime.shortcuts import take_shortcuts
from companion.ui.shell import resuming
from companion.ui.shell.greeting import before_main
from companion.ui.shell.stack import Shell

__all__ = ["before_flutter", "before_main", "main"]

# What `before_flutter` has opened, until `main` takes it.
_opened: list[tuple[Store, Games]] = []


async def before_flutter() -> None:
    """On a phone where Python is ready first, it reads the last game while it waits."""
    store, games = _open(await device.current().open_folder())
    _opened.append((store, games))
    resuming.read_last_game(games)


def _open(folder: Path) -> tuple[Store, Games]:
    store = Store(folder)
    return store, Games(store)


async def main(page: ft.Page) -> None:
    take_shortcuts()
    phone = device.current()
    folder = await phone.open_folder()
    app = page.data = App(page, phone, *(_opened.pop() if _opened else _open(folder)))
    app.attempt(do(resuming.return_to_game, app))
    page.theme_mode = app.theme_mode

    widths = [app.width]
    text_size.measure(phone.text_scale, app.width)

    def resized() -> None:
        # The keyboard changes only the height, and must not redraw the field being typed in.
        if app.width != widths[0]:
            widths[0] = app.width
            text_size.measure(phone.text_scale, app.width)
            app.refresh()

    page.on_resize = resized
    page.render(Shell, app)
    phone.on_change(app.refresh)
    phone.on_back = lambda: app.attempt(app.back)
    # Before a link that opened the app, which may replace one of these.
    app.attempt(do(resuming.relink, app))
    phone.on_link(lambda url: app.attempt(do(routes.open_link, app, url)))
    asyncio.get_running_loop().call_later(0.01, resuming.read_ahead, app)
