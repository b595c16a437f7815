"""What has happened, newest first."""

from collections.abc import Callable
from itertools import groupby, islice

import flet as ft

from companion.base.icons import Icon
from companion.base.text import counted
from companion.game.event import Event
from companion.game.game import Game
from companion.game.log_lines import tap_lines
from companion.game.state import State
from companion.journal.fold import Step
from companion.ui import theme
from companion.ui.runtime import routes
from companion.ui.runtime.handlers import do
from companion.ui.runtime.session import App
from companion.ui.widgets.buttons import button, primary
from companion.ui.widgets.components import component, part
from companion.ui.widgets.frames import empty, sheet
from companion.ui.widgets.game_tab import game_tab
from companion.ui.widgets.layout import Child, card, column
from companion.ui.widgets.lists import RULE, item, listing, section
from companion.ui.widgets.players import names
from companion.ui.widgets.text import heading, muted, text

_PAGE = 24
_MOST_LEFT_OUT = 40
_ENTRY = ft.Padding(0, 9, 0, 9)


@component
def Tab(app: App) -> ft.Control:
    """It reads one page from the end of the log, so a long game costs no more than a short one."""
    shown, set_shown = ft.use_state(_PAGE)
    game = app.game
    steps = list(islice((step for step in game.journal.steps() if step.event), shown + 1))
    groups: list[Child] = []
    for (title, color), group in groupby(steps[:shown], key=lambda step: moment((step.before or step).state)):
        taps = (tuple(same) for _, same in groupby(group, key=lambda step: id(step.tap)))
        entries = (Entry(tap, key=str(tap[0].tap and tap[0].tap.id)) for tap in taps)  # type: ignore[call-arg]
        groups += [section(title, color=color), listing(*entries)]
    if len(steps) > shown:
        groups.append(button("Show earlier", do(set_shown, shown + 2 * _PAGE)))
    elif game.checkpoint:
        groups.append(muted("What came before is on the phone that this game came from.", centre=True))
    return game_tab(
        app,
        Tools(app, game.state.active, game.count_undone_rolls(), game.count_unplayed()),
        *groups or [empty("Nothing yet", "Every tap on the other tabs is written here, and can be undone.")],
        main=primary("Redo", app.redo if game.journal.can_redo else None),
    )


@part
def Tools(app: App, player: int, undone: int, lost: int) -> ft.Control:
    rolls = app.sheet_link(LeftOut, "Rolls undone", Game.undone_rolls)
    uncounted = app.sheet_link(LeftOut, "No longer counted", Game.unplayed)
    return listing(
        item("Fix a score", icon=Icon.PENCIL, on_tap=app.sheet_link(routes.corrections, player=player)),
        item(f"{counted(undone, 'roll')} undone", icon=Icon.DICES, on_tap=rolls) if undone else None,
        item(f"No longer counted: {lost}", icon=Icon.TRIANGLE_ALERT, on_tap=uncounted) if lost else None,
    )


@part
def Entry(steps: tuple[Step[State, Event], ...]) -> ft.Control:
    """What one tap did, in the order that it happened, with its dice in small print."""
    played = (
        (step.before.state, step.event, step.state) for step in steps[::-1] if step.event and step.before
    )
    lines = (muted(line) if event.is_roll else text(line, size=14) for event, line in tap_lines(played))
    return ft.Container(column(*lines, gap=3), padding=_ENTRY, border=RULE)


@component
def LeftOut(app: App, title: str, lines_of: Callable[[Game], list[tuple[State, str]]]) -> ft.Control:
    lines = lines_of(app.game)
    return sheet(
        app,
        title,
        *_by_moment(lines[:_MOST_LEFT_OUT]),
        muted(f"And {len(lines) - _MOST_LEFT_OUT} earlier.", centre=True) if lines[_MOST_LEFT_OUT:] else None,
        bottom=[primary("Done", app.close_sheet)],
    )


def _by_moment(lines: list[tuple[State, str]]) -> list[Child]:
    return [
        card(heading(title, size=14, color=color), *(text(line, size=14) for _, line in group), gap=6)
        for (title, color), group in groupby(lines, key=lambda line: moment(line[0]))
    ]


def moment(state: State) -> tuple[str, str]:
    """A title for when something happened, and its colour."""
    if state.stage == "turn":
        return f"Round {state.round}, {names(state)[state.active]}'s turn", theme.PLAYER[state.active]
    titles = {
        "deployment": "Before the battle",
        "opening": f"Start of round {state.round}",
        "between": f"After round {state.round}",
    }
    return titles.get(state.stage, "End of the battle"), theme.TEXT
