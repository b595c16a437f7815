"""Rows, columns and cards. Each leaves out children that are None, so `x if y else None` reads well."""

import flet as ft

from companion.ui import theme

Child = ft.Control | None

_OUT_OF_SIGHT = 20_000
_CENTRE, _STRETCH = ft.CrossAxisAlignment.CENTER, ft.CrossAxisAlignment.STRETCH


def present(children: tuple[Child, ...] | list[Child]) -> list[ft.Control]:
    return list(filter(None, children))


def keyed(**children: Child) -> list[ft.Control]:
    """For cards that come, go or change places: Flet then moves them, and does not rebuild the rest."""
    return [ft.Container(child, key=key) for key, child in children.items() if child is not None]


def layer(child: ft.Control, key: str | int, *, shown: bool) -> ft.Control:
    """Fills a Stack, or waits beside it: Flutter forgets how far an invisible list was scrolled."""
    aside = 0 if shown else _OUT_OF_SIGHT
    content = ft.Semantics(content=child, exclude_semantics=not shown)
    return ft.Container(content, key=key, left=aside, right=-aside, top=0, bottom=0)


def column(*children: Child, gap: float = theme.GAP, expand: bool = False, centre: bool = False) -> ft.Column:
    across = _CENTRE if centre else _STRETCH
    made = ft.Column(controls=present(children), spacing=gap, tight=True, horizontal_alignment=across)
    if expand:
        made.expand = True
    return made


def row(*children: Child, gap: float = theme.GAP, expand: bool = False, top: bool = False) -> ft.Row:
    made = ft.Row(controls=present(children), spacing=gap)
    if top:
        made.vertical_alignment = ft.CrossAxisAlignment.START
    if expand:
        made.expand = True
    return made


def wrap(*children: Child, gap: float = 6) -> ft.Row:
    return ft.Row(present(children), wrap=True, spacing=gap, run_spacing=gap)


def card(
    *children: Child, gap: float = theme.GAP, tint: str = theme.CARD, padding: float | ft.Padding = 12
) -> ft.Container:
    return ft.Container(column(*children, gap=gap), bgcolor=tint, border_radius=14, padding=padding)


def scrolling(*children: Child, gap: float = theme.GAP) -> ft.Column:
    """Fills the height that is left. A screen has one; do not put `expand` children in it."""
    return ft.Column(
        present(children),
        spacing=gap,
        scroll=ft.ScrollMode.HIDDEN,
        expand=True,
        horizontal_alignment=_STRETCH,
    )


def meter(fraction: float, color: str = theme.ACCENT, name: str = "Progress") -> ft.Control:
    value = max(0.0, min(1.0, fraction))
    return ft.ProgressBar(
        value, bar_height=4, color=color, bgcolor=theme.RAISED, border_radius=3, semantics_label=name
    )
