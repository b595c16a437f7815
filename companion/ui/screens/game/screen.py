"""An open game: the score above, the tabs below."""

import flet as ft

from companion.base.icons import Icon
from companion.ui import theme
from companion.ui.runtime import routes
from companion.ui.runtime.handlers import do
from companion.ui.runtime.session import App
from companion.ui.screens.game.marks import mark
from companion.ui.screens.game.menu import Menu
from companion.ui.screens.game.scoreboard import scoreboard
from companion.ui.text_size import fitting
from companion.ui.widgets.buttons import tappable
from companion.ui.widgets.components import component, part
from companion.ui.widgets.frames import margin
from companion.ui.widgets.layout import column, layer, row
from companion.ui.widgets.text import icon, text

TABS = {
    "battle": routes.battle_tab,
    "units": routes.units_tab,
    "dice": routes.dice_tab,
    "log": routes.log_tab,
    "share": routes.share_tab,
}
_ICONS = {
    "battle": Icon.MAP,
    "units": Icon.USERS,
    "dice": Icon.DICES,
    "log": Icon.HISTORY,
    "share": Icon.QR_CODE,
    "more": Icon.ELLIPSIS,
}
# These stay mounted out of sight, so that coming back draws only what has changed.
_KEPT = ("battle", "units")


@component
def Screen(app: App) -> ft.Control:
    # The app's version when each tab was last drawn.
    drawn: dict[str, int] = ft.use_memo(dict, [])
    drawn[app.nav.tab] = app.version
    tabs = [
        layer(Tab(app, tab, version), tab, shown=tab == app.nav.tab)
        for tab, version in drawn.items()
        if tab == app.nav.tab or tab in _KEPT
    ]
    parts = [scoreboard(app), mark(app), ft.Stack(tabs, expand=True), TabBar(app, app.nav.tab, margin(app))]
    return ft.Column(parts, spacing=0, horizontal_alignment=ft.CrossAxisAlignment.STRETCH)


@part
def Tab(app: App, name: str, version: int) -> ft.Control:
    return TABS[name](app)


@part
def TabBar(app: App, current: str, side: float) -> ft.Control:
    buttons = (ft.Container(TabButton(app, tab, tab == current), expand=True) for tab in _ICONS)
    return ft.Container(
        row(*buttons, gap=0), bgcolor=theme.CARD, padding=ft.Padding(side - 12, 0, side - 12, 0)
    )


@part
def TabButton(app: App, tab: str, current: bool) -> ft.Control:
    color = theme.ACCENT if current else theme.MUTED
    label = text(tab.title(), size=fitting(11, 250), color=color, bold=current, lines=1)
    return tappable(
        column(icon(_ICONS[tab], size=19, color=color), label, gap=1, centre=True),
        do(_turn_to, app, tab) if tab in TABS else app.sheet_link(Menu),
        selected=current,
        height=54,
        alignment=ft.Alignment(0, 0),
    )


def _turn_to(app: App, tab: str) -> None:
    """What was said about the last tab does not follow the player, unless it is an error."""
    if tab != app.nav.tab and (notice := app.notices.current) and notice.tone != "error":
        app.notices.clear()
    app.nav.show_tab(tab)
