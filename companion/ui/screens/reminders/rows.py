"""One entry of the phase list as a row, and what its button does."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from companion.app.reminders import Marks
from companion.app.teaching.switch import is_taught
from companion.base.icons import Icon
from companion.game.forces.abilities import kind_of
from companion.game.setup import Player
from companion.game.state import State
from companion.packs.commands import Command
from companion.resolution.abilities.using import does_something, held_called
from companion.resolution.advice import magic_chance
from companion.resolution.phase_list import Entry
from companion.resolution.reminders import Reminder, ticked
from companion.rules.odds import percent
from companion.rules.profiles import Ability
from companion.ui import theme
from companion.ui.runtime import routes
from companion.ui.runtime.handlers import Action, do
from companion.ui.runtime.session import App
from companion.ui.screens.reminders.about import About, AboutCommand
from companion.ui.screens.reminders.wording import SHORT, in_short, terms
from companion.ui.widgets.components import component
from companion.ui.widgets.frames import sheet
from companion.ui.widgets.layout import column
from companion.ui.widgets.lists import RULE, item, listing
from companion.ui.widgets.players import names
from companion.ui.widgets.text import text

WHOLE_TEXTS = "whole texts"
_UNDER = ft.Padding(0, 0, 0, 10)


class Row(NamedTuple):
    title: str
    detail: str
    icon: str
    on_tap: Action
    action: str = ""
    on_action: Action | None = None
    name: str = ""
    # At the row's full width: the whole text, and the player's note.
    below: str = ""


def drawn(row: Row, player: Player) -> ft.Control:
    head = item(
        row.title,
        row.detail,
        icon=row.icon,
        on_tap=row.on_tap,
        action=row.action,
        on_action=row.on_action,
        action_name=row.name,
        color=theme.PLAYER[player],
        rule=not row.below,
    )
    if not row.below:
        return head
    return ft.Container(column(head, text(row.below, size=13), gap=0), border=RULE, padding=_UNDER)


def shows_whole_texts(app: App) -> bool:
    """Beginners do not know their abilities by name, so they get the texts unless they say otherwise."""
    return bool(app.settings.get(WHOLE_TEXTS, is_taught(app.settings, app.game)))


def rows_of(app: App, player: Player, entries: Sequence[Entry], marks: Marks) -> list[Row]:
    whole = bool(entries) and shows_whole_texts(app)
    return [_row(app, player, entry, marks, whole) for entry in entries]


def _row(app: App, player: Player, entry: Entry, marks: Marks, whole: bool) -> Row:
    row = _command(app, player, entry, whole) if isinstance(entry, Command) else _ability(app, entry, whole)
    if note := marks.notes.get(row.title):
        row = row._replace(below=f"{row.below}\n{Icon.PENCIL} {note}".strip())
    return row._replace(icon=Icon.PIN) if row.title in marks.pinned else row


def _command(app: App, player: Player, command: Command, whole: bool) -> Row:
    beside = command.text if len(command.text) <= SHORT and not whole else ""
    return Row(
        command.name,
        " · ".join(filter(None, (f"{command.cost} CP", beside))),
        Icon.HEART if command.does in ("rally", "heal") else Icon.FLAG,
        app.sheet_link(AboutCommand, player, command.name),
        "Use",
        do(_give, app, player, command.name),
        f"{names(app.game.state)[player]}: {command.name}",
        command.text if whole else "",
    )


def _give(app: App, player: Player, command: str) -> None:
    app.nav.close_sheets()
    routes.use_command(app, player, command)


def _ability(app: App, reminder: Reminder, whole: bool) -> Row:
    ability, player = reminder.ability, reminder.player
    left = [label for user, label in reminder.users if user not in reminder.spent]
    by_units = reminder.users[0][0] is not None
    who = (", ".join(left) if by_units and left else reminder.source) if reminder.of_units else ""
    needs = (each.removesuffix(" (army)") for each in terms(ability))
    words = " · ".join(filter(None, (who, *needs, "" if whole else in_short(ability))))
    about, below = app.sheet_link(About, player, ability), ability.note if whole else ""
    row = Row(
        ability.name, words[:1].upper() + words[1:] or reminder.source, _icon(ability), about, below=below
    )
    if reminder.locked or (ability.timing == "passive" and not ability.once_per):
        return row
    if reminder.is_spent:
        return row._replace(action="Take back", on_action=do(_take_back, app, reminder))
    return row._replace(action=_verb(app.game.state, player, ability), on_action=do(_use, app, reminder))


def _icon(ability: Ability) -> str:
    if kind_of(ability) != "ability":
        return Icon.WAND_SPARKLES if ability.casting_value else Icon.FLAME
    if ability.reading and ability.reading.cost:
        return Icon.DROPLET
    return Icon.SHIELD if ability.timing == "passive" else Icon.ZAP


def _verb(state: State, player: Player, ability: Ability) -> str:
    chance = magic_chance(state, player, ability)
    return "Use" if chance is None else f"{'Cast' if ability.casting_value else 'Chant'} {percent(chance)}"


def _use(app: App, reminder: Reminder) -> None:
    left = [user for user in reminder.users if user[0] not in reminder.spent]
    if kind_of(reminder.ability) != "ability" and len(left) > 1:
        _use_as(app, reminder, None)
    elif len(left) > 1:
        app.sheet(
            WhichUnit, reminder.ability.name, [(label, do(_use_as, app, reminder, u)) for u, label in left]
        )
    else:
        _use_as(app, reminder, left[0][0])


def _use_as(app: App, reminder: Reminder, user: int | None) -> None:
    state, player, ability = app.game.state, reminder.player, reminder.ability
    rolled = kind_of(ability) != "ability" and held_called(state, player, ability.name)
    if rolled or does_something(ability):
        routes.use_ability(app, player, ability, user)
    else:
        app.nav.close_sheets()
        app.play(*ticked(state, player, ability, user))
        if app.notices.current is None:
            app.say(f"{app.game.last_tap()}. Its effect is yours to apply.")


def _take_back(app: App, reminder: Reminder) -> None:
    app.play(*ticked(app.game.state, reminder.player, reminder.ability, reminder.spent[-1]))


@component
def WhichUnit(app: App, title: str, units: list[tuple[str, Action]]) -> ft.Control:
    return sheet(app, f"Who uses {title}?", listing(*(item(label, on_tap=use) for label, use in units)))
