"""The short list of what each player can use now, and the sheet that holds the rest."""

import flet as ft

from companion.app.reminders import Marks, marked_army, owner
from companion.base.icons import Icon
from companion.base.text import counted
from companion.game.forces import hero_points
from companion.game.setup import Player
from companion.game.state import State
from companion.resolution.phase_list import PhaseList, Shelf, phase_list
from companion.rules.effect_wording import cost_in_words
from companion.rules.profiles import Ability
from companion.ui import theme
from companion.ui.runtime import routes
from companion.ui.runtime.handlers import do
from companion.ui.runtime.session import App
from companion.ui.screens.reminders.about import About, EveryAbility
from companion.ui.screens.reminders.own import write
from companion.ui.screens.reminders.rows import WHOLE_TEXTS, Row, drawn, rows_of, shows_whole_texts
from companion.ui.screens.reminders.wording import timing
from companion.ui.widgets.components import component, part
from companion.ui.widgets.frames import sheet
from companion.ui.widgets.layout import Child, column, row
from companion.ui.widgets.lists import folded, item, listing, section
from companion.ui.widgets.players import names

_FOLDED: tuple[Shelf, ...] = ("used", "reactions", "passive", "too dear", "locked")
_TRIES = {"spell": "cast", "prayer": "chant"}


def _listed(app: App, player: Player) -> tuple[PhaseList, Marks]:
    state = app.game.state
    marks, own = app.reminders.marks(marked_army(state, player)), app.reminders.own(state.sides[player])
    return phase_list(state, player, own, marks.hidden, marks.pinned), marks


@component
def Reminders(app: App) -> ft.Control:
    """The active player's first."""
    state = app.game.state
    players = state.active, 1 - state.active
    lists: list[Child] = []
    # Players with nothing to use share one line.
    quiet: list[Child] = []
    for each in players if state.stage != "over" else ():
        found, marks = _listed(app, each)
        if usable := _usable(app, each, found, marks):
            lists.append(usable)
        elif found or (state.stage == "turn" and each == state.active and state.forces.of(each)):
            line = Nothing(app, each, f"{names(state)[each]}: {_fold(found) or 'nothing to use now'}")
            quiet.append(ft.Container(line, expand=True))
    both = column(*lists, row(*quiet, top=True) if quiet else None)
    both.visible = bool(both.controls)
    return both


def _usable(app: App, player: Player, found: PhaseList, marks: Marks) -> Child:
    state = app.game.state
    answering = state.stage == "turn" and player != state.active
    rows = rows_of(app, player, found.shelves.get("usable", ()), marks)
    rows += [_unlock(app, player, ability) for ability in found.unlocks]
    name = names(state)[player]
    if not rows:
        return None
    title = f"{name} can {'answer' if answering else 'use'}"
    note = ", ".join(
        f"{left} of {counted(most, _TRIES[kind])}" for kind, (left, most) in found.casts.items() if most
    )
    note += " left" if note else ""
    if reserved := hero_points.reserved(state, player):
        note = f"{state.sides[player].cp} CP{reserved}"
    return Usable(app, player, title, note, tuple(rows), _fold(found) or f"More for {name}")


def _fold(found: PhaseList) -> str:
    counts = {shelf: len(found.shelves[shelf]) for shelf in (*_FOLDED, "hidden") if shelf in found.shelves}
    words = (
        counted(n, "reaction") if shelf == "reactions" else f"{n} {shelf}" for shelf, n in counts.items()
    )
    return " · ".join(words)


def _unlock(app: App, player: Player, ability: Ability) -> Row:
    about, cost = app.sheet_link(About, player, ability), ability.reading and ability.reading.cost
    return Row(ability.name, cost_in_words(cost) if cost else "", Icon.DROPLET, about, "Unlock", about)


@part
def Usable(app: App, player: Player, title: str, note: str, rows: tuple[Row, ...], fold: str) -> ft.Control:
    more = folded(fold, app.sheet_link(AllReminders, player))
    return column(
        section(title, note, color=theme.PLAYER[player]),
        listing(*(drawn(each, player) for each in rows), more),
        gap=4,
    )


@part
def Nothing(app: App, player: Player, fold: str) -> ft.Control:
    return listing(folded(fold, app.sheet_link(AllReminders, player)))


@component
def AllReminders(app: App, player: Player) -> ft.Control:
    state, side = app.game.state, app.game.state.sides[player]
    (found, marks), army = _listed(app, player), marked_army(state, player)
    groups: dict[str, list[ft.Control]] = {
        shelf.capitalize(): [drawn(each, player) for each in rows_of(app, player, entries, marks)]
        for shelf in _FOLDED
        if (entries := found.shelves.get(shelf))
    }
    groups |= {
        f"Your own, for {owner(side)}": [
            item(each.name, timing(each), on_tap=do(write, app, player, each))
            for each in app.reminders.own(side)
        ],
        "Hidden": [
            item(name, icon=Icon.EYE_OFF, action="Show", on_action=do(app.reminders.hide, army, name, False))
            for name in marks.hidden
        ],
        "Deleted": [
            item(each.name, action="Restore", on_action=do(app.reminders.replace_own, side, None, each))
            for each in app.reminders.deleted(side)
        ],
    }
    shelves = (column(section(title), listing(*rows), gap=4) for title, rows in groups.items() if rows)
    return sheet(app, f"{names(state)[player]}'s reminders", *shelves, _ways(app, state, player))


def _ways(app: App, state: State, player: Player) -> ft.Control:
    commands, whole = app.sheet_link(routes.all_commands, player), shows_whole_texts(app)
    return listing(
        item("Every ability", icon=Icon.LIST_ORDERED, on_tap=app.sheet_link(EveryAbility, player)),
        item(
            "Whole texts in the list",
            icon=Icon.EYE,
            switch=whole,
            on_tap=do(app.settings.put, WHOLE_TEXTS, not whole),
        ),
        item("All commands", icon=Icon.FLAG, on_tap=commands) if state.pack.commands else None,
        item("Add your own", icon=Icon.PLUS, on_tap=do(write, app, player, None)),
        item("Print a sheet", icon=Icon.PRINTER, on_tap=do(routes.print_fielded_army, app, player))
        if state.forces.of(player)
        else None,
    )
