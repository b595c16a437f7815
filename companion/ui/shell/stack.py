"""The stack of screens, and the sheets over it."""

import flet as ft

from companion.ui import theme
from companion.ui.runtime import routes
from companion.ui.runtime.navigation import Visit
from companion.ui.runtime.session import App
from companion.ui.runtime.taps import Guarded, touches_of
from companion.ui.widgets.components import component, part
from companion.ui.widgets.frames import sheet_margin
from companion.ui.widgets.layout import layer


@component
def Shell(app: App) -> ft.Control:
    _, app.redraw = ft.use_state(app.version)
    # A tap may move and then play. Nothing of it is drawn until it is saved.
    saved = ft.use_ref(app.version)
    if not app.saver.holding_screen:
        saved.current = app.version
    return Layers(app, saved.current)


@part
def Layers(app: App, version: int | None) -> ft.Control:
    # It is a setting, so restoring a backup can change it too.
    ft.use_effect(lambda: _use_theme(app), [app.theme_mode])
    top = app.nav.top
    ft.use_effect(touches_of(app).moved, [top.key, app.nav.tab])
    top.drawn_at = app.nav.screen.drawn_at = app.version
    screens = [_screen(app, visit) for visit in app.nav.screens if visit.drawn_at is not None]
    # A screen reader should not wander behind a sheet.
    layers: list[ft.Control] = [
        ft.Semantics(content=ft.Stack(screens), exclude_semantics=bool(app.nav.sheets))
    ]
    layers += [_sheet(app, visit, visit is top) for visit in app.nav.sheets]
    return ft.SafeArea(ft.Stack(layers, fit=ft.StackFit.EXPAND), expand=True)


def _screen(app: App, visit: Visit) -> ft.Control:
    on_top = visit is app.nav.screen
    control = layer(Screen(app, visit, visit.drawn_at), visit.key, shown=on_top)
    # Only a game keeps its place. Another screen may have a text field, which would hold the keyboard up.
    control.visible = on_top or visit.screen is routes.game
    return control


def _use_theme(app: App) -> None:
    if app.page.theme_mode != app.theme_mode:
        app.page.theme_mode = app.theme_mode
        app.page.update()


@part
def Screen(app: App, visit: Visit, version: int | None) -> ft.Control:
    return visit.screen(app, *visit.arguments, **visit.keywords)


def _sheet(app: App, visit: Visit, on_top: bool) -> ft.Control:
    side = sheet_margin(app)
    scrim = ft.Container(
        Screen(app, visit, visit.drawn_at),
        bgcolor="#b0000000",
        alignment=ft.Alignment(0, 1),
        padding=ft.Padding(side, theme.TOUCH, side, 0),
    )
    close = Guarded(app.close_sheet)
    return ft.GestureDetector(scrim, on_tap=close, exclude_from_semantics=True, visible=on_top, key=visit.key)
