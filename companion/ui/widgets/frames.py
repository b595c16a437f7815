"""The frames that every screen and sheet is drawn in."""

from collections.abc import Sequence

import flet as ft

from companion.ui import theme
from companion.ui.runtime import routes
from companion.ui.runtime.handlers import do
from companion.ui.runtime.scrolling import rewind
from companion.ui.runtime.session import App
from companion.ui.text_size import fitting
from companion.ui.widgets.buttons import button, square
from companion.ui.widgets.layout import Child, card, column, present, row, scrolling
from companion.ui.widgets.text import heading, muted, text

_SHEET = 560
_ONE_COLUMN = 680
_TWO_COLUMNS = 1240
_FOLLOW_MS = 250
_TONES = {
    "plain": (theme.TEXT, theme.RAISED),
    "warning": (theme.ACCENT, theme.ACCENT_TINT),
    "error": (theme.DANGER, theme.DANGER_TINT),
}


def margin(app: App, columns: int = 1) -> float:
    """The space either side of the content."""
    return max(12, (app.width - (_TWO_COLUMNS if columns > 1 else _ONE_COLUMN)) / 2)


def content_width(app: App, columns: int = 1) -> float:
    """The width of one column of a frame's body."""
    columns = columns if app.wide else 1
    return (app.width - 2 * margin(app, columns) - 12 * (columns - 1)) / columns


def sheet_margin(app: App) -> float:
    return max(0, (app.width - _SHEET) / 2)


def sheet_width(app: App) -> float:
    """The width of a sheet's body."""
    return app.width - 2 * sheet_margin(app) - 24


def frame(
    app: App,
    body: Sequence[Child],
    *,
    top: Sequence[Child] = (),
    aside: Sequence[Child] | None = None,
    bottom: Sequence[Child] = (),
    follow: bool = False,
    showing: object = None,
) -> ft.Control:
    """A scrolling body between fixed controls.

    `aside` comes after the body, or beside it on a wide screen. `follow` keeps the end in view as it grows.
    A frame given `showing` scrolls back to the top whenever that changes.
    """
    two = aside is not None and app.wide
    columns = [scrolling(*body), scrolling(*aside or ())] if two else [scrolling(*body, *aside or ())]
    if follow:
        columns[-1].auto_scroll, columns[-1].auto_scroll_animation = True, _FOLLOW_MS
    if showing is not None:
        _use_rewind(app, columns, showing)
    middle = row(*columns, gap=12, expand=True, top=True) if two else columns[0]
    # The slots keep their places, so that a notice coming or going does not reset the scroll position.
    slots = [_slot(column(*top), top), middle, _slot(notices(app), None), _slot(row(*bottom), bottom)]
    side = margin(app, 2 if two else 1)
    inner = ft.Column(slots, spacing=theme.GAP, horizontal_alignment=ft.CrossAxisAlignment.STRETCH)
    return ft.Container(inner, padding=ft.Padding(side, 8, side, 8), expand=True)


def _use_rewind(app: App, columns: list[ft.Column], showing: object) -> None:
    """Far cheaper than a new key, with which Python and Flutter would both build the screen afresh."""
    shown = ft.use_ref(showing)

    def to_the_top() -> None:
        if shown.current != showing:
            shown.current = showing
            for each in columns:
                rewind(app.page, each)

    ft.use_effect(to_the_top, [showing])


def _slot(control: ft.Column | ft.Row, children: Sequence[Child] | None) -> ft.Control:
    control.visible = bool(control.controls if children is None else present(list(children)))
    return control


def screen(
    app: App,
    title: str,
    *body: Child,
    top: Sequence[Child] = (),
    aside: Sequence[Child] | None = None,
    bottom: Sequence[Child] = (),
    corner: Child = None,
    follow: bool = False,
) -> ft.Control:
    """A title and Back. `bottom` is the row under the thumb, and `corner` a small extra button."""
    bar = row(
        square("‹", "Back", app.back), heading(title, size=fitting(19, 300), expand=True), corner, gap=12
    )
    return frame(app, body, top=[bar, *top], aside=aside, bottom=bottom, follow=follow)


def sheet(app: App, title: str, *body: Child, bottom: Sequence[Child] = ()) -> ft.Control:
    """The frame of a component shown with `app.sheet`. It is as tall as its content."""
    bar = row(heading(title, size=18, expand=True), square("×", "Close", app.close_sheet))
    # A scrolling column always fills its height, so the panel sits at the foot of a clear one.
    upper = scrolling(_panel(column(bar, *body), ft.Padding(12, 12, 12, 0), ft.BorderRadius(20, 20, 0, 0)))
    upper.alignment = ft.MainAxisAlignment.END
    lower = _panel(column(_slot(notices(app), None), _slot(row(*bottom), bottom)), ft.Padding(12, 8, 12, 8))
    return ft.Column([upper, lower], spacing=0, horizontal_alignment=ft.CrossAxisAlignment.STRETCH)


def _panel(content: ft.Control, padding: ft.Padding, corners: ft.BorderRadius | None = None) -> ft.Control:
    """It swallows taps, which anywhere else close the sheet."""
    panel = ft.Container(content, padding=padding, bgcolor=theme.BACKGROUND, border_radius=corners)
    return ft.GestureDetector(panel, on_tap=lambda: None, exclude_from_semantics=True)


def empty(title: str, advice: str, *actions: Child) -> ft.Control:
    """What an empty screen shows: what to do next."""
    return card(heading(title, centre=True), muted(advice, centre=True), *actions, padding=20)


def notices(app: App) -> ft.Column:
    lines: list[Child] = []
    if app.not_saved:
        ways = row(
            button("Try saving again", app.playing.save_again, expand=True),
            button("Back up", app.link(routes.backup), expand=True),
        )
        lines.append(
            _strip(column(text(f"Not saved. {app.not_saved}", size=13, color=theme.DANGER), ways), "error")
        )
    elif app.saver.slow:
        lines.append(muted("Saving…", centre=True))
    if notice := app.notices.current:
        message = text(notice.text, size=13, color=_TONES[notice.tone][0], expand=True, lines=6)
        action = button(notice.action_label, notice.action, color=theme.ACCENT) if notice.action else None
        close = square("×", "Dismiss", do(app.notices.dismiss, notice)) if notice.tone == "error" else None
        lines.append(_strip(row(message, action, close), notice.tone))
    return column(*lines)


def _strip(content: ft.Control, tone: str) -> ft.Control:
    box = ft.Container(content, bgcolor=_TONES[tone][1], border_radius=12, padding=ft.Padding(12, 6, 6, 6))
    return ft.Semantics(content=box, container=True, live_region=True)
