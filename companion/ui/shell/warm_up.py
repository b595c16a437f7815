"""What Flutter draws, unseen behind the loading screen, while Python starts."""

import flet as ft
from flet import canvas

from companion.base.icons import Icon
from companion.ui import theme
from companion.ui.widgets.buttons import chip, primary
from companion.ui.widgets.layout import card, layer, row, scrolling, wrap
from companion.ui.widgets.lists import item, listing, section
from companion.ui.widgets.text import heading

_WORDS = "The quick brown fox jumps over 1234567890 lazy dogs"


def sample() -> ft.Control:
    """Flutter's first use of each widget, typeface and shape is slow, so here is one of each."""
    body = scrolling(
        ft.Container(heading(_WORDS), gradient=theme.BANNER),
        section("Setting the table", "Round 1"),
        listing(item(_WORDS, _WORDS, icon=Icon.FLAG, on_tap=_nothing, action="Use", on_action=_nothing)),
        card(_map(), wrap(chip("Hero", _nothing, True))),
        row(primary("End turn", _nothing)),
    )
    return ft.SafeArea(ft.Stack([layer(body, "sample", shown=True)], fit=ft.StackFit.EXPAND), expand=True)


def _map() -> ft.Control:
    paint = ft.Paint(color=theme.RAISED)
    corners = [canvas.Path.MoveTo(0, 0), canvas.Path.LineTo(300, 0), canvas.Path.LineTo(0, 100)]
    shapes = [canvas.Path(corners, paint), canvas.Circle(50, 50, 32, paint), canvas.Text(50, 50, "North")]
    picture = canvas.Canvas(shapes, width=300, height=100)
    return ft.Container(picture, border_radius=8, clip_behavior=ft.ClipBehavior.ANTI_ALIAS)


def _nothing() -> None:
    pass
