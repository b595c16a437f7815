"""Everything that is tapped. Each is at least 48 px each way and has a name that a screen reader says."""

from typing import Any

import flet as ft

from companion.base.icons import Icon
from companion.ui import theme
from companion.ui.runtime.handlers import Action
from companion.ui.runtime.taps import Guarded, Manner
from companion.ui.text_size import fitting
from companion.ui.widgets.layout import Child, column, row
from companion.ui.widgets.text import icon, muted, text

_CENTRE = ft.Alignment(0, 0)
_ROOMY = ft.Padding(14, 16, 14, 16)
_SNUG = ft.Padding(4, 16, 4, 16)
_STEPS = ("+", "−", "‹", "›")
_DRAWN_AS = {"+": Icon.PLUS, "−": Icon.MINUS, "‹": Icon.CHEVRON_LEFT, "›": Icon.CHEVRON_RIGHT, "×": Icon.X}
_CHOSEN = [ft.BoxDecoration(border=ft.Border.all(1, color), border_radius=12) for color in theme.PLAYER]
_LIST_ROW = ft.Padding(0, 4, 0, 4)


def tappable(
    content: ft.Control,
    on_tap: Action | None,
    *,
    selected: bool | None = None,
    checked: bool | None = None,
    expand: bool = False,
    manner: Manner = "once",
    **box: Any,
) -> ft.Control:
    """Any content as a button, named by its text, and disabled by no action. `box` styles its Container."""
    if on_tap is not None:
        box["on_click"] = Guarded(on_tap, manner)
    enabled = on_tap is not None or "action" in box
    role: dict[str, Any] = {"button": True} if checked is None else {"checked": checked}
    if selected is not None:
        role["selected"] = selected
    if expand:
        role["expand"] = True
    if not enabled:
        role["disabled"] = True
    return ft.Semantics(content=ft.Container(content=content, ink=enabled, **box), container=True, **role)


def button(
    label: str,
    on_tap: Action | None,
    *,
    name: str | None = None,
    color: str = theme.TEXT,
    expand: bool = False,
    action: Any = None,
    repeats: bool = False,
) -> ft.Control:
    """`action` is a Flet client action, which iOS needs for the clipboard, sharing and picking files."""
    box = {} if action is None else {"action": action}
    color = color if on_tap or action else theme.OUTLINE
    content = text(label, size=fitting(14, 270), color=color, bold=True, centre=True, name=name)
    padding = _SNUG if expand else _ROOMY
    return tappable(
        content,
        on_tap,
        expand=expand,
        manner="repeats" if repeats else "once",
        bgcolor=theme.RAISED,
        border_radius=12,
        padding=padding,
        **box,
    )


def primary(
    label: str, on_tap: Action | None, *, expand: bool = True, action: Any = None, repeats: bool = False
) -> ft.Control:
    """The one main action, under the thumb. Unless it `repeats`, hurried touches after it are dropped."""
    box = {} if action is None else {"action": action}
    enabled = on_tap or action
    content = text(
        label,
        size=fitting(17, 300),
        color=theme.ON_GOLD if enabled else theme.MUTED,
        bold=True,
        centre=True,
        lines=2,
    )
    return tappable(
        content,
        on_tap,
        expand=expand,
        manner="repeats" if repeats else "moves on",
        bgcolor=theme.GOLD if enabled else theme.RAISED,
        border_radius=16,
        padding=ft.Padding(12, 17, 12, 17),
        **box,
    )


def square(glyph: str, name: str, on_tap: Action | None, *, color: str = theme.TEXT) -> ft.Control:
    """A one-character button, such as + or an `Icon`. Those that step count every touch."""
    content = icon(_DRAWN_AS.get(glyph, glyph), color=color if on_tap else theme.OUTLINE, name=name)
    size = theme.TOUCH
    return tappable(
        content,
        on_tap,
        manner="repeats" if glyph in _STEPS else "once",
        width=size,
        height=size,
        alignment=_CENTRE,
        bgcolor=theme.RAISED,
        border_radius=12,
    )


def chip(
    label: str,
    on_tap: Action | None,
    selected: bool = False,
    *,
    player: int = 0,
    name: str | None = None,
    expand: bool = False,
) -> ft.Control:
    """One of several choices, or a switch. Selected, it takes the accent or `player`'s colour."""
    color = theme.PLAYER[player] if selected else theme.TEXT if on_tap else theme.OUTLINE
    return tappable(
        text(
            label, size=fitting(13, 290) if expand else 13, color=color, bold=selected, centre=True, name=name
        ),
        on_tap,
        selected=selected,
        expand=expand,
        bgcolor=theme.PLAYER_TINT[player] if selected else theme.RAISED,
        foreground_decoration=_CHOSEN[player] if selected else None,
        border_radius=12,
        alignment=_CENTRE if expand else None,
        padding=_SNUG if expand else _ROOMY if len(label) > 2 else ft.Padding(20, 16, 20, 16),
    )


def tick(
    label: str, checked: bool, on_tap: Action | None, *, detail: str = "", trailing: Child = None
) -> ft.Control:
    """A tick-box whose whole row is the target."""
    box = ft.Container(
        icon(Icon.CHECK, size=15, color=theme.ON_ACCENT) if checked else None,
        width=24,
        height=24,
        alignment=_CENTRE,
        bgcolor=theme.ACCENT if checked else None,
        border=None if checked else ft.Border.all(2, theme.OUTLINE),
        border_radius=6,
    )
    lead = ft.Container(box, width=24, height=40, alignment=_CENTRE)
    return tappable(
        row(lead, labelled(label, detail), trailing, gap=12), on_tap, checked=checked, padding=_LIST_ROW
    )


def entry(label: str, on_tap: Action | None, *, detail: str = "", trailing: Child = None) -> ft.Control:
    """A row of a list that opens something."""
    arrow = ft.Container(icon(Icon.CHEVRON_RIGHT, size=15), height=40, alignment=_CENTRE)
    return tappable(row(labelled(label, detail, bold=True), trailing, arrow), on_tap, padding=_LIST_ROW)


def labelled(label: str, detail: str = "", *, color: str = theme.TEXT, bold: bool = False) -> ft.Control:
    """A label over its small print, filling a row."""
    title = text(label, size=14.5, color=color, bold=bold, expand=not detail, lines=6)
    return column(title, muted(detail), gap=0, expand=True) if detail else title
