"""The classes that the shortcuts know."""

from typing import Any

import flet as ft
from flet import canvas
from flet.components.component import Component

_BOXES = {ft.Container, ft.GestureDetector, ft.SafeArea, ft.Semantics}
# Each with the attribute that holds its children.
LISTS: dict[Any, str] = {
    ft.Column: "controls",
    ft.Row: "controls",
    ft.Stack: "controls",
    canvas.Canvas: "shapes",
}
_SHAPES = {canvas.Circle, canvas.Line, canvas.Path, canvas.Rect, canvas.Text}
# None has a `build` of its own, or a `before_update` but for a Canvas, which must therefore not `expand`.
PLAIN: frozenset[Any] = frozenset({*_BOXES, *LISTS, *_SHAPES, ft.ProgressBar, ft.Text, ft.TextSpan})
KNOWN: frozenset[Any] = PLAIN | {Component}
# Values that are nothing but their properties.
STYLES: frozenset[Any] = frozenset(
    {ft.Alignment, ft.BorderRadius, ft.Margin, ft.Padding, ft.Paint, ft.TextStyle}
)
# With those that check their properties when they are made.
VALUES: frozenset[Any] = STYLES | {ft.BorderSide, ft.BoxDecoration}
_WITH_ATTRIBUTES: frozenset[Any] = KNOWN | {ft.Border}
# What Flet keeps in attributes rather than in `_values`, less its own bookkeeping.
ATTRIBUTES: dict[Any, tuple[str, ...]] = {
    kind: tuple(sorted(kind._structural_fields - {"_i", "_c", "_internals"})) for kind in _WITH_ATTRIBUTES
}
# Beside `content` and the lists, the properties in which a plain control can hold others.
HOLDING = frozenset({"spans", "action", "badge"})
EVENTS: frozenset[str] = frozenset().union(*(kind._event_fields for kind in PLAIN))
# The client names a plain control only if it has one of these, so no other goes into Flet's index.
NAMED_BY_CLIENT = EVENTS | {"scroll", "action"}
