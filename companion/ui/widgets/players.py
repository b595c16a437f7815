"""How the two players are told apart on screen: a colour and initials."""

from collections.abc import Callable
from functools import lru_cache

import flet as ft

from companion.game.setup import PLAYERS, Player
from companion.game.state import State
from companion.ui.runtime.handlers import do
from companion.ui.widgets.buttons import chip
from companion.ui.widgets.inputs import segments
from companion.ui.widgets.layout import row
from companion.ui.widgets.text import short


def names(state: State) -> tuple[str, str]:
    """Short enough for a button, and never alike."""
    return _told_apart(state.sides[0].name, state.sides[1].name)


@lru_cache(maxsize=8)
def _told_apart(*whole: str) -> tuple[str, str]:
    one, other = map(_called, whole)
    if one == other:
        one, other = (short(name, 16) for name in whole)
    return (one, other) if one != other else (f"{one} 1", f"{other} 2")


def _called(name: str) -> str:
    """A long name goes by its first word, if that is more than "The"."""
    first = next(iter(name.split()), name)
    return short(first if len(name) > 13 and len(first) > 3 else name, 13)


def initials(state: State) -> tuple[str, str]:
    one, other = (_initials(side.name) for side in state.sides)
    return (one, other) if one != other else (f"{one[0]}1", f"{other[0]}2")


@lru_cache(maxsize=8)
def _initials(name: str) -> str:
    words = [letters for word in name.split() if (letters := "".join(filter(str.isalnum, word)))] or ["P"]
    return (words[0][0] + words[1][0] if len(words) > 1 else words[0][:2]).upper()[:2]


def player_chips(
    state: State, chosen: Player | None, on_choose: Callable[[Player], object], name: str
) -> ft.Control:
    """Pick one of the players. The chips are named "name: player"."""
    shown = names(state)
    return row(
        *(
            chip(shown[p], do(on_choose, p), p == chosen, player=p, name=f"{name}: {shown[p]}", expand=True)
            for p in PLAYERS
        ),
        gap=6,
    )


def player_segments(
    state: State, chosen: Player | None, on_choose: Callable[[Player], object], name: str
) -> ft.Control:
    """`player_chips` as one bar, for use outside a card."""
    return segments(dict(enumerate(names(state))), chosen, on_choose, name=name, players=True)
