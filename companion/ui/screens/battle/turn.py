"""A turn: what can be used in this phase, the map, and what it will score."""

import flet as ft

from companion.base.icons import Icon
from companion.game.choosing import unmade_choices
from companion.game.scoring import Row, barred_from_tactics, sheet, total
from companion.game.state import State
from companion.ui.runtime import routes
from companion.ui.runtime.session import App
from companion.ui.screens.battle.choices import choice_card, round_summary
from companion.ui.screens.battle.commands import commands_card, generals_card
from companion.ui.screens.battle.contest import Contest, settle_keys
from companion.ui.screens.battle.hands import hand_row
from companion.ui.screens.battle.map import battlefield
from companion.ui.screens.battle.onward import has_armies, taught, turn_buttons
from companion.ui.screens.battle.outlook import Outlook, within_reach
from companion.ui.screens.battle.prompts import counters_card, later_prompts_row, prompts_card, reminders_card
from companion.ui.screens.battle.score_sheet import score_rows
from companion.ui.screens.battle.tactics import tactic_row
from companion.ui.widgets.buttons import button
from companion.ui.widgets.components import component, part
from companion.ui.widgets.game_tab import game_tab
from companion.ui.widgets.layout import Child, card, column, keyed, row
from companion.ui.widgets.lists import folded, item, listing
from companion.ui.widgets.text import heading

_CARDS_IN_VIEW = 3


def _is_mid_turn(state: State) -> bool:
    """In the middle phases a player is after abilities; at either end of the turn, the map and the score."""
    return state.phase not in (state.edition.phases[0], state.edition.phases[-1])


def _order(state: State, *, teaching: bool) -> list[str]:
    """Of the cards of a turn, by their keys."""
    # Abilities come before the first fight of a combat phase, and otherwise wait for a unit's move or shot.
    before_the_fights = state.phase == "combat" and not state.forces.fighters
    phase = ["usable", "units"] if before_the_fights else ["units", "usable"]
    # A beginner starts the turn with the cards.
    cards_first = teaching and state.phase == state.edition.phases[0]
    table = ["glance", "map", "score", "rules"] if cards_first else ["map", "score", "glance", "rules"]
    middle = [*phase, *table] if has_armies(state) or _is_mid_turn(state) else [*table, *phase]
    return ["lesson", "prompts", "unmade", "first", "settle", *middle, "counters", "generals"]


@component
def Turn(app: App) -> ft.Control:
    state = app.game.state
    rows, armies, mid_turn = sheet(state, state.active), has_armies(state), _is_mid_turn(state)
    lesson, main = taught(app, turn_buttons(app, total(rows)))
    # With armies there is enough in the middle phases to put the score behind one row.
    brief = armies and mid_turn and not app.wide
    so_far = SoFar(app, total(rows), _holding(state))
    first, settle, tactic = None, None, tactic_row(app)
    if _is_picking_a_tactic(state):
        first, tactic = tactic, None
    elif armies and not (lesson or app.wide) and state.phase == state.edition.phases[-1]:
        # The end phase's abilities come before control, and may push the map out of sight.
        first, settle = so_far, settle_keys(app)
    unmade = [choice_card(state, choice, app.play) for choice in unmade_choices(state)]
    named: dict[str, Child] = {
        "lesson": lesson,
        "prompts": prompts_card(app),
        "unmade": column(*unmade) if unmade else None,
        "first": listing(first) if first else None,
        "settle": card(settle, padding=8) if settle else None,
        "units": _acting_units(app) if lesson else None,
        "usable": reminders_card(app) if armies else commands_card(app),
        "map": None if brief or app.wide else battlefield(app, settles=settle is None),
        "score": None if brief else _score(app, rows),
        "glance": _at_a_glance(app, so_far if brief else None, tactic),
        "rules": None if armies else prompts_card(app, now=False),
        "counters": None if armies else counters_card(app),
        "generals": generals_card(app),
    }
    cards = keyed(**{key: named[key] for key in _order(state, teaching=lesson is not None)})
    rest = [] if brief else keyed(tools=Tools(app, state.active, bool(state.spots)), reach=within_reach(app))
    body, aside = [*cards, *rest], None
    if app.wide:
        body, aside = [*keyed(map=battlefield(app)), *rest], cards
    elif not app.device.shown:
        # The app starts sooner for leaving what is below the fold to its next frame.
        body = body[:_CARDS_IN_VIEW]
    showing = state.turns_ended, state.phase if armies or lesson else mid_turn, len(state.lessons)
    return game_tab(app, *body, aside=aside, main=main, phases=True, showing=showing)


def _is_picking_a_tactic(state: State) -> bool:
    undecided = not state.sides[state.active].tactic and not barred_from_tactics(state, state.active)
    return undecided and state.phase == state.edition.phases[0]


def _acting_units(app: App) -> Child:
    from companion.ui.screens.battle.taught.units import acting_units

    return acting_units(app)


def _at_a_glance(app: App, *leading: Child) -> Child:
    """The hands and the round's rules, after the `leading` rows."""
    state = app.game.state
    rows = [
        *leading,
        *(hand_row(app, player) for player in (state.active, 1 - state.active)),
        round_summary(app),
        later_prompts_row(app) if has_armies(state) else None,
    ]
    return listing(*rows) if any(rows) else None


def _holding(state: State) -> str:
    objectives = [spot for spot in state.spots if spot.in_play and not spot.relic]
    held = sum(1 for spot in objectives if spot.holder == state.active)
    return f"Holds {held} of {len(objectives)} objectives" if objectives else ""


@part
def SoFar(app: App, vp: int, detail: str) -> ft.Control:
    opens = app.sheet_link(Outlook, with_map=True)
    return item(f"This turn: +{vp} VP so far", detail, icon=Icon.FLAG, on_tap=opens)


def _score(app: App, rows: list[Row]) -> ft.Control:
    lines = score_rows(app.play, app.game.state.active, sorted(rows, key=lambda line: not line.question))
    return card(Title(), *lines, StillToScore(app), gap=4, padding=ft.Padding(12, 12, 12, 0))


@part
def Title() -> ft.Control:
    return heading("This turn")


@part
def StillToScore(app: App) -> ft.Control:
    return folded("What can still be scored", app.sheet_link(Outlook), rule=False)


@part
def Tools(app: App, player: int, has_objectives: bool) -> ft.Control:
    return row(
        button("Control scores", app.sheet_link(Contest), expand=True) if has_objectives else None,
        button("Fix a score", app.sheet_link(routes.corrections, player=player), expand=True),
    )
