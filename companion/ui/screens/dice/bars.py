"""Bar charts, each drawn on one canvas."""

from typing import NamedTuple

import flet as ft
from flet import canvas

from companion.ui import theme

_GAP, _LINE, _AXIS = 2, 13, 18


class Bar(NamedTuple):
    under: str
    over: str
    height: float
    lit: bool


def outline(bars: list[Bar], width: float, height: float) -> ft.Control:
    """With no figures."""
    return canvas.Canvas(_shapes(bars, width, height, height), width=width, height=height)


def labelled_bars(bars: list[Bar], width: float, height: float) -> ft.Control:
    floor = height + _LINE * (1 + max(bar.over.count("\n") for bar in bars)) + _GAP
    shapes, pitch = _shapes(bars, width, height, floor), width / len(bars)
    for index, (bar, tall) in enumerate(zip(bars, _heights(bars, height), strict=True)):
        x, under = (index + 0.5) * pitch, bar.under.partition("-")[0]
        shapes += [
            _label(x, floor - tall - 1, bar.over, min(11, pitch / 2.7), theme.MUTED, side=1),
            _label(x, floor + _GAP, under, min(12, pitch / (0.7 * len(under))), theme.TEXT, side=-1),
        ]
    drawing = canvas.Canvas(shapes, width=width, height=floor + _AXIS)
    said = "Chart. " + ", ".join(f"{bar.under}: {bar.over}" for bar in bars)
    return ft.Semantics(content=drawing, label=said, image=True, container=True)


def _heights(bars: list[Bar], height: float) -> list[int]:
    peak = max(bar.height for bar in bars) or 1
    return [max(1, round(height * bar.height / peak)) for bar in bars]


def _shapes(bars: list[Bar], width: float, height: float, floor: float) -> list[canvas.Shape]:
    """One path for each colour."""
    pitch = width / len(bars)
    paths: dict[bool, list[canvas.Path.PathElement]] = {False: [], True: []}
    for index, (bar, tall) in enumerate(zip(bars, _heights(bars, height), strict=True)):
        paths[bar.lit].append(canvas.Path.Rect(index * pitch + _GAP / 2, floor - tall, pitch - _GAP, tall, 3))
    return [
        canvas.Path(path, ft.Paint(color=theme.ACCENT if lit else theme.CHART)) for lit, path in paths.items()
    ]


def _label(x: float, y: float, words: str, size: float, color: str, side: int) -> canvas.Shape:
    style = ft.TextStyle(size=size, color=color, font_family="Inter", height=1.15)
    return canvas.Text(
        x, y, words, style=style, alignment=ft.Alignment(0, side), text_align=ft.TextAlign.CENTER
    )
