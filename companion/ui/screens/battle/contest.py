"""Entering both control scores for an objective."""

import flet as ft

from companion.game.events.objectives import Contested, ControlSet
from companion.game.setup import PLAYERS
from companion.ui import theme
from companion.ui.runtime import routes
from companion.ui.runtime.handlers import do
from companion.ui.runtime.session import App
from companion.ui.text_size import unscaled
from companion.ui.widgets.buttons import button, chip, primary, tappable
from companion.ui.widgets.components import component, part
from companion.ui.widgets.frames import sheet
from companion.ui.widgets.inputs import options, stepper
from companion.ui.widgets.layout import Child, card, column, row, wrap
from companion.ui.widgets.players import names
from companion.ui.widgets.text import heading, muted, text

_ACROSS = 6


def settle_keys(app: App) -> Child:
    """Each objective's way to the units on it."""
    state = app.game.state
    in_play = tuple(spot.name for spot in state.spots if spot.in_play)
    return _Settle(app, in_play) if state.stage == "turn" and in_play and state.forces.on_table() else None


@part
def _Settle(app: App, objectives: tuple[str, ...]) -> ft.Control:
    keys = [
        tappable(
            text(name, size=unscaled(10 if len(objectives) > 4 else 13), centre=True, name=f"Settle {name}"),
            app.sheet_link(routes.control_scores, objective=name),
            expand=True,
            height=theme.TOUCH,
            alignment=ft.Alignment(0, 0),
            bgcolor=theme.RAISED,
            border_radius=10,
        )
        for name in objectives
    ]
    rows = (row(*keys[at : at + _ACROSS], gap=3) for at in range(0, len(keys), _ACROSS))
    return column(muted("Settle an objective from the units on it"), *rows, gap=4)


@component
def Contest(app: App, objective: str | None = None) -> ft.Control:
    state = app.game.state
    in_play = [spot.name for spot in state.spots if spot.in_play]
    name, set_name = ft.use_state(objective or next(iter(in_play), ""))
    edits, set_edits = ft.use_state(dict[tuple[str, int], int]())
    shown = names(state)

    def put_back(gone: str) -> None:
        app.play(ControlSet(objective=gone))
        app.close_sheet()

    off_board = [chip(spot.name, do(put_back, spot.name)) for spot in state.spots if not spot.in_play]
    returns = card(heading("Put on the board"), wrap(*off_board)) if off_board else None
    if not name:
        return sheet(app, "Control scores", muted("No objective is on the board."), returns)
    entered = state.spot(name).scores or (0, 0)
    one, other = (edits.get((name, player), entered[player]) for player in PLAYERS)

    def change(player: int, score: int) -> None:
        set_edits(edits | {(name, player): score})

    def apply() -> None:
        app.close_sheet()
        app.play(contest)

    steppers = [
        row(
            ft.Container(
                stepper(
                    shown[p],
                    score,
                    do(change, p),
                    most=999,
                    color=theme.PLAYER[p],
                    name=f"{shown[p]}'s control",
                ),
                expand=True,
            ),
            button(
                "+5",
                do(change, p, min(999, score + 5)),
                name=f"Five more: {shown[p]}'s control",
                repeats=True,
            ),
        )
        for p, score in enumerate((one, other))
    ]
    contest = Contested(objective=name, scores=(one, other))
    holder = contest.apply(state).spot(name).holder
    outcome = (
        f"Nobody holds {name}"
        if holder is None
        else f"{shown[holder]} {'keeps' if one == other else 'wins'} {name}"
    )
    from_units = app.sheet_link(routes.control_scores, objective=name)
    return sheet(
        app,
        "Control scores",
        options({spot: spot for spot in in_play}, name, set_name),
        card(
            *steppers,
            muted(f"The higher score gains it. A tie leaves it as it was {state.edition.cite('Core 32')}."),
        ),
        button("Work them out from units", from_units) if state.forces.units else None,
        returns,
        bottom=[primary(outcome, apply)],
    )
