"""A player's counters, and the tokens on its units."""

import flet as ft

from companion.base.errors import Refused
from companion.game import specials
from companion.game.events.commands import CommandPointsChanged
from companion.game.events.specials import CounterChanged
from companion.game.events.units.counters import TallyAdded, TallyChanged
from companion.game.forces import counters
from companion.game.setup import Player
from companion.game.state import State
from companion.game.units import Unit
from companion.rules.modifiers import signed
from companion.ui import theme
from companion.ui.runtime.handlers import do
from companion.ui.runtime.session import App
from companion.ui.widgets.buttons import button, primary, tick
from companion.ui.widgets.components import component, part
from companion.ui.widgets.frames import sheet
from companion.ui.widgets.inputs import field, stepper
from companion.ui.widgets.keypad import key, key_rows
from companion.ui.widgets.layout import card, row
from companion.ui.widgets.players import names
from companion.ui.widgets.text import heading, muted

_CHANGES = (*range(1, 8), *range(-1, -8, -1))


def _stepper(
    app: App, player: Player, name: str, held: int, most: int, unit: int | None = None
) -> ft.Control:
    def change(value: int) -> None:
        app.play(TallyChanged(player=player, name=name, by=value - held, unit=unit))

    return stepper(name, held, change, most=most)


def token_steppers(app: App, state: State, unit: Unit) -> list[ft.Control]:
    """The opponent's tokens too, since some are put on enemies."""
    kinds = {tally.name: tally for tallies in state.forces.tallies for tally in tallies if tally.token}
    return [
        _stepper(app, unit.player, name, counters.tokens(unit, name), tally.most, unit.id)
        for name, tally in kinds.items()
    ]


@part
def TallyKeys(app: App, player: Player, name: str, held: int, most: int) -> ft.Control:
    def change(by: int) -> None:
        app.close_sheet()
        app.play(TallyChanged(player=player, name=name, by=by))

    keys = [
        key(
            signed(by),
            f"{'Gain' if by > 0 else 'Spend'} {abs(by)}: {name}",
            do(change, by) if 0 <= held + by <= most else None,
            ground=theme.CARD,
        )
        for by in _CHANGES
    ]
    count = heading(str(held), size=26, color=theme.PLAYER[player])
    return card(row(heading(name, expand=True), count), key_rows(keys), gap=4)


@component
def Counters(app: App, player: Player) -> ft.Control:
    state = app.game.state
    tallies = state.forces.tallies[player]
    kept = _kept_by_the_game(app, state, player) if state.round else []
    return sheet(
        app,
        f"{names(state)[player]}'s counters",
        card(*kept) if kept else None,
        *(
            TallyKeys(app, player, tally.name, counters.count(state, player, tally.name), tally.most)
            for tally in tallies
            if not tally.token
        ),
        *(muted(f"{tally.name}: on each unit's own warscroll.") for tally in tallies if tally.token),
        None if tallies else muted("Those that an army's abilities name appear by themselves."),
        button("Add a counter", app.sheet_link(NewCounter, player)),
        bottom=[primary("Done", app.close_sheet)],
    )


def _kept_by_the_game(app: App, state: State, player: Player) -> list[ft.Control]:
    side = state.sides[player]

    def set_points(value: int) -> None:
        app.play(CommandPointsChanged(player=player, by=value - side.cp))

    def set_counter(name: str, held: int, value: int) -> None:
        app.play(CounterChanged(counter=name, player=player, by=value - held))

    rows = [stepper("Command points", side.cp, set_points)] if state.pack.command_points else []
    for counter in specials.counters(state):
        held = specials.counter_value(state, counter, player)
        change = do(set_counter, counter.name, held)
        rows.append(stepper(counter.name, held, change, detail=counter.text, most=counter.most))
    return rows


@component
def NewCounter(app: App, player: Player) -> ft.Control:
    typed: dict[str, str] = ft.use_memo(lambda: {"name": ""}, [])
    token, set_token = ft.use_state(False)

    def add() -> None:
        if not typed["name"].strip():
            raise Refused("Give it a name first.")
        app.playing.play(TallyAdded(player=player, name=typed["name"].strip()[:120], token=token))
        app.close_sheet()

    return sheet(
        app,
        "New counter",
        card(
            field("Name", typed["name"], do(typed.__setitem__, "name")),
            tick("Each unit has its own", token, do(set_token, not token)),
            gap=12,
        ),
        bottom=[primary("Add", add)],
    )
