"""The exact odds of the attack as it stands."""

from contextlib import suppress
from functools import lru_cache

import flet as ft

from companion.app.dice.session import DiceSession
from companion.base.errors import Refused
from companion.dice.distribution import SECOND, Distribution, TooMuchWork
from companion.rules.attack import Attack
from companion.rules.odds import Outlook, across_saves, attack_odds, outlook, percent
from companion.ui import theme
from companion.ui.runtime.handlers import Action, do
from companion.ui.runtime.session import App
from companion.ui.screens.dice.bars import Bar, labelled_bars, outline
from companion.ui.text_size import fitting
from companion.ui.widgets.buttons import button, tappable
from companion.ui.widgets.components import component, part
from companion.ui.widgets.frames import sheet, sheet_width
from companion.ui.widgets.inputs import segments
from companion.ui.widgets.layout import Child, card, column, row
from companion.ui.widgets.text import muted, text

_VIEWS = {"Damage": "Damage", "Slain": "Models slain", "Saves": "By save"}
_MOST_BARS = 12
_HEIGHT, _BRIEF_HEIGHT = 120, 40
# The width that the brief chart leaves to the figures either side of it, and its card's padding.
_FIGURES = 176
# Results rarer than this, at either end, get no bar.
_TAIL = 0.001
# The most work for the chart. A phone is several times slower than a laptop, and draws nothing meanwhile.
_LIVE, _WHEN_ASKED = SECOND // 25, SECOND // 2
# The odds of other saves get this fraction of it each.
_OTHERS = 3

_odds = lru_cache(maxsize=32)(attack_odds)
_outlook = lru_cache(maxsize=32)(outlook)


@part
def Summary(attack: Attack, width: float, open_up: Action) -> ft.Control:
    """One line, which stays in view above the switches and the keypad."""
    noun, target = attack.edition.words.damage, attack.target
    try:
        odds = _odds(attack, _LIVE)
    except TooMuchWork:
        with suppress(TooMuchWork):
            slow = muted("Work out the chart", centre=True)
            return _brief(_outlook(attack, _LIVE // _OTHERS), noun, slow, open_up)
        return button("Work out the chart (takes a few seconds)", open_up)
    except Refused as refusal:
        return card(muted(str(refusal)))
    drawn = outline(_bars(odds.damage, target.health_left), width - _FIGURES, _BRIEF_HEIGHT)
    return _brief(odds, noun, ft.Stack([drawn, text(" ", name="Open the chart")]), open_up)


@component
def Chart(app: App, dice: DiceSession, attack: Attack) -> ft.Control:
    view = dice.desk.chart if dice.desk.chart in _VIEWS else "Damage"
    try:
        lines = _charted(attack, view, _WHEN_ASKED, sheet_width(app) - 24)
    except Refused as refusal:
        lines = [muted(str(refusal))]
    return sheet(app, "The odds", card(*lines), segments(_VIEWS, view, do(dice.set, "chart"), name="Chart"))


def expected_damage(attack: Attack) -> int:
    """Roughly. It is 0 where working it out would hold up the screen."""
    with suppress(Refused):
        return round(_outlook(attack, _LIVE // _OTHERS).mean)
    return 0


def figure(number: str, label: str, said: str, color: str) -> ft.Control:
    return column(
        text(number, size=fitting(20, 300), color=color, bold=True, name=said),
        text(label, size=fitting(12, 300), color=theme.MUTED, name=""),
        gap=0,
        centre=True,
    )


def _brief(odds: Outlook, noun: str, middle: ft.Control, open_up: Action) -> ft.Control:
    mean, destroy = f"{odds.mean:.1f}", odds.destroy_percent
    return card(
        row(
            figure(mean, noun, f"{mean} {noun} expected", theme.TEXT),
            tappable(
                middle, open_up, expand=True, height=theme.TOUCH, padding=4, alignment=ft.Alignment(0, 1)
            ),
            figure(destroy, "destroys", f"{destroy} to destroy", theme.ACCENT),
        ),
        padding=ft.Padding(12, 6, 12, 6),
    )


def _charted(attack: Attack, view: str, most_work: int, width: float) -> list[Child]:
    odds = _odds(attack, most_work)
    expected = f"{odds.mean:.1f} {attack.edition.words.damage}"
    if view == "Saves":
        against = across_saves(attack, most_work // _OTHERS).items()
        bars = [
            Bar(f"{s}+", f"{o.mean:.1f}\n{o.destroy_percent}", o.mean, s == attack.target.save)
            for s, o in against
        ]
    elif view == "Slain":
        bars, expected = _bars(odds.slain, attack.target.models), f"{odds.slain.mean:.1f} slain"
    else:
        bars = _bars(odds.damage, attack.target.health_left)
    return [
        _headline(expected, odds),
        labelled_bars(bars, width, _HEIGHT),
        muted("Each bar runs from its number up to the next.")
        if any("-" in bar.under for bar in bars)
        else None,
    ]


def _headline(expected: str, odds: Outlook) -> ft.Control:
    return row(
        text(f"{expected} expected", size=14, bold=True, expand=True),
        text(f"{odds.destroy_percent} to destroy", size=14, color=theme.ACCENT, bold=True),
    )


def _bars(distribution: Distribution, deadly: int) -> list[Bar]:
    chances = distribution.chances()
    least = min(_TAIL, max(chances))
    likely = [value for value, chance in enumerate(chances) if chance >= least]
    width = -(-(likely[-1] - likely[0] + 1) // _MOST_BARS)
    # Bars that span several results break at the one that destroys, so that none is of both kinds.
    first = likely[0] - (likely[0] - deadly) % width
    bars = []
    for start in range(first, likely[-1] + 1, width):
        low, high = max(0, start), min(start + width - 1, distribution.highest)
        chance = sum(chances[low : high + 1])
        bars.append(Bar(str(low) if low == high else f"{low}-{high}", percent(chance), chance, low >= deadly))
    return bars
