"""Text in the app's few styles."""

from typing import Any

import flet as ft

from companion.base.icons import without_icons
from companion.ui import theme
from companion.ui.text_size import unscaled

_BOLD, _CENTRE, _ELLIPSIS = ft.FontWeight.W_600, ft.TextAlign.CENTER, ft.TextOverflow.ELLIPSIS
_DISPLAY: dict[str, Any] = {"font_family": theme.DISPLAY_FONT, "weight": ft.FontWeight.BOLD}


def text(
    value: str,
    *,
    size: float = 15,
    color: str = theme.TEXT,
    bold: bool = False,
    expand: bool = False,
    centre: bool = False,
    lines: int | None = None,
    name: str | None = None,
    **more: Any,
) -> ft.Text:
    """`lines` cuts it short with an ellipsis. `name` is what a screen reader says instead. `more` is Flet's.

    An `Icon` may stand anywhere in `value`, and is not spoken.
    """
    # Flet's work per tap grows with every property set, so only those that differ are.
    if bold:
        more["weight"] = _BOLD
    if expand:
        more["expand"] = True
    if centre:
        more["text_align"] = _CENTRE
    if lines:
        more["max_lines"], more["overflow"] = lines, _ELLIPSIS
    if name is not None:
        more["semantics_label"] = name
    elif not value.isascii() and (spoken := without_icons(value)) != value:
        more["semantics_label"] = spoken
    return ft.Text(value=str(value), size=size, color=color, **more)


def icon(glyph: str, *, size: float = 18, color: str = theme.MUTED, name: str = "") -> ft.Text:
    return ft.Text(value=str(glyph), size=unscaled(size), color=color, semantics_label=name)


def muted(value: str, *, expand: bool = False, centre: bool = False, lines: int | None = None) -> ft.Text:
    return text(value, size=13, color=theme.MUTED, expand=expand, centre=centre, lines=lines)


def heading(
    value: str, *, size: float = 16, color: str = theme.TEXT, expand: bool = False, centre: bool = False
) -> ft.Text:
    return text(value, size=size, color=color, expand=expand, centre=centre, lines=2, **_DISPLAY)


def short(name: str, most: int = 18) -> str:
    """A name that fits a button."""
    name = " ".join(name.split())
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"
