"""The battlefield, drawn. A tap passes an objective on; a long press enters control scores."""

import textwrap
from collections.abc import Callable
from math import dist
from typing import NamedTuple

import flet as ft
import flet.canvas as canvas

from companion.game import board, specials
from companion.game.events.objectives import ControlSet
from companion.game.state import Spot, State
from companion.ui import theme
from companion.ui.runtime.handlers import do
from companion.ui.runtime.session import App
from companion.ui.runtime.taps import Guarded
from companion.ui.screens.battle.contest import Contest, settle_keys
from companion.ui.widgets.buttons import chip, tappable
from companion.ui.widgets.components import part
from companion.ui.widgets.frames import content_width
from companion.ui.widgets.layout import Child, card, wrap
from companion.ui.widgets.players import initials, names
from companion.ui.widgets.text import muted, text

_DISC, _RADIUS = 64, 32
_TALLEST = 400
_CENTRE = ft.Alignment(0, 0)

OnTap = Callable[[App, str], object]
Point = tuple[float, float]
# A territory: whose it is, and its corners.
Half = tuple[int, tuple[Point, ...]]


class Token(NamedTuple):
    name: str
    x: float
    y: float
    holder: int | None
    caption: str
    spoken: str
    mark: str


def pass_on(app: App, name: str) -> None:
    state = app.game.state
    app.play(ControlSet(objective=name, holder=board.next_holder(state, state.spot(name))))


def battlefield(
    app: App, *below: Child, on_tap: OnTap = pass_on, state: State | None = None, settles: bool = True
) -> Child:
    """The map of the open game, or a picture of `state` that cannot be tapped."""
    tap = None if state else on_tap
    state = state or app.game.state
    if not state.spots:
        return card(*below) if any(below) else None
    shape = state.board.height / state.board.width
    width = min(content_width(app, 2) - 16, _TALLEST / shape)
    size = (width, max(width * shape, _DISC))
    tokens = tuple(_tokens(state, size))
    layers = [Drawing(size, _halves(state, size), names(state), tokens)]
    layers += [Target(app, each.name, each.spoken, each.x, each.y, tap) for each in tokens]
    drawing = ft.Container(ft.Stack(layers, width=size[0], height=size[1]), alignment=_CENTRE)
    relics = [_relic(app, state, spot, tap) for spot in state.spots if spot.relic and spot.in_play]
    settle = settle_keys(app) if settles and tap is pass_on else None
    return card(drawing, wrap(*relics) if relics else None, settle, *below, padding=8)


def sourcing_note(state: State) -> Child:
    notes = ["The positions are a schematic: use your book's map."] if state.board.schematic else []
    notes += {"one source": ["This map rests on one source."], "unverified": ["This map is unverified."]}.get(
        state.board.sourcing, []
    )
    return muted(" ".join(notes)) if notes else None


def _held(state: State, spot: Spot) -> str:
    return "nobody" if spot.holder is None else names(state)[spot.holder]


def _tokens(state: State, size: tuple[float, float]) -> list[Token]:
    letters, tokens = initials(state), []
    marks: dict[str, str] = {}
    for choice in specials.choices(state):
        marks |= dict.fromkeys(specials.picked_objectives(state, choice.name), choice.name)
    for name, placed in board.positions(state).items():
        spot = state.spot(name)
        if not spot.in_play:
            continue
        x = min(max(_RADIUS + 1, placed.x / state.board.width * size[0]), size[0] - _RADIUS - 1)
        y = min(max(_RADIUS + 1, placed.y / state.board.height * size[1]), size[1] - _RADIUS - 1)
        siphoned = " ".join(f"not {letters[player]}" for player in spot.siphoned_by)
        scores = f"{spot.scores[0]} v {spot.scores[1]}" if spot.scores else ""
        mark = marks.get(name) or siphoned or scores
        spoken = f"{name}: {_held(state, spot)}" + (f", {mark}" if mark else "")
        caption = "" if spot.holder is None else letters[spot.holder]
        tokens.append(Token(name, x, y, spot.holder, caption, spoken, mark))
    return tokens


def _halves(state: State, size: Point) -> tuple[Half, ...]:
    if state.split is None:
        return ()
    w, h = size
    first, second = {
        "horizontal": (((0, 0), (w, 0), (w, h / 2), (0, h / 2)), ((0, h / 2), (w, h / 2), (w, h), (0, h))),
        "vertical": (((0, 0), (w / 2, 0), (w / 2, h), (0, h)), ((w / 2, 0), (w, 0), (w, h), (w / 2, h))),
        "rising": (((0, 0), (w, 0), (0, h)), ((w, 0), (w, h), (0, h))),
        "falling": (((0, 0), (w, 0), (w, h)), ((0, 0), (w, h), (0, h))),
    }[state.split]
    return (state.top, first), (1 - state.top, second)


def _words(x: float, y: float, words: str, size: float, color: str, bold: bool = False) -> canvas.Shape:
    style = ft.TextStyle(size=size, color=color, font_family="Inter", height=1.05, letter_spacing=-0.2)
    if bold:
        style.weight = ft.FontWeight.BOLD
    return canvas.Text(x, y, words, style=style, alignment=_CENTRE)


@part
def Drawing(
    size: Point, halves: tuple[Half, ...], owners: tuple[str, str], tokens: tuple[Token, ...]
) -> ft.Control:
    shapes: list[canvas.Shape] = []
    for index, (player, (start, *rest)) in enumerate(halves):
        outline = [canvas.Path.MoveTo(*start), *(canvas.Path.LineTo(*corner) for corner in rest)]
        shapes.append(canvas.Path(outline, ft.Paint(color=theme.PLAYER_TINT[player])))
        # Whose territory it is must not rest on colour alone.
        x, y = _clear_spot(size[1] if index else 0, (start, *rest), tokens)
        shapes.append(_words(x, y, owners[player], 12, theme.PLAYER[player], bold=True))
    for token in tokens:
        shapes += _disc(token)
    picture = canvas.Canvas(shapes, width=size[0], height=size[1])
    return ft.Container(
        picture, bgcolor=theme.BACKGROUND, border_radius=8, clip_behavior=ft.ClipBehavior.ANTI_ALIAS
    )


def _clear_spot(edge: float, corners: tuple[Point, ...], tokens: tuple[Token, ...]) -> Point:
    """Where a territory's top or bottom `edge` is furthest from the objectives."""
    across = [x for x, y in corners if y == edge]
    left, width = min(across), max(across) - min(across)
    spots = [(left + width * share, edge - 10 if edge else 10) for share in (0.2, 0.35, 0.5, 0.65, 0.8)]
    return max(spots, key=lambda spot: min((dist(spot, (each.x, each.y)) for each in tokens), default=0))


def _disc(token: Token) -> list[canvas.Shape]:
    x, y, held = token.x, token.y, token.holder is not None
    ink = theme.ON_ACCENT if held else theme.TEXT
    fill = theme.RAISED if token.holder is None else theme.PLAYER[token.holder]
    rim = theme.TEXT if token.mark else theme.CARD if held else theme.OUTLINE
    # A long name goes on two lines, and shrinks until it is whole.
    name = "\n".join(textwrap.wrap(token.name, 11, break_long_words=False))
    size = 15 if len(name) <= 3 else min(10.5, 108 / max(map(len, name.split("\n"))))
    shapes = [
        canvas.Circle(x, y, _RADIUS, ft.Paint(color=rim)),
        canvas.Circle(x, y, _RADIUS - 2, ft.Paint(color=fill)),
        _words(x, y - 7 if held else y, name, size, ink),
        _words(x, y + 12, token.caption, 13, ink, bold=True),
    ]
    if token.mark:
        width = min(_DISC, 10 + 5.2 * len(token.mark))
        shapes += [
            canvas.Rect(x - width / 2, y + 19, width, 13, 7, ft.Paint(color=theme.TEXT)),
            _words(x, y + 25.5, token.mark, min(9, 110 / len(token.mark)), theme.BACKGROUND, bold=True),
        ]
    return shapes


@part
def Target(app: App, name: str, spoken: str, x: float, y: float, on_tap: OnTap | None) -> ft.Control:
    """Unseen over the drawing: what takes the touch, and what a screen reader finds."""
    target = tappable(
        text(" ", name=spoken),
        do(on_tap, app, name) if on_tap else None,
        # Each touch hands it on to the next holder.
        manner="repeats",
        on_long_press=Guarded(app.sheet_link(Contest, objective=name)) if on_tap else None,
        width=_DISC,
        height=_DISC,
        border_radius=_RADIUS,
    )
    return ft.Container(target, left=x - _RADIUS, top=y - _RADIUS)


def _relic(app: App, state: State, spot: Spot, on_tap: OnTap | None) -> ft.Control:
    action = do(pass_on, app, spot.name) if on_tap else None
    return chip(
        f"{spot.name}: {_held(state, spot)}", action, spot.holder is not None, player=spot.holder or 0
    )
