"""What a player can use at this moment, with the rest sorted out of the way."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from companion.game.forces.abilities import kind_of
from companion.game.forces.limits import power_level
from companion.game.setup import Player
from companion.game.state import State
from companion.packs.commands import Command
from companion.resolution.reminders import CASTERS, Reminder, reminders, unlockable
from companion.rules.profiles import Ability

Shelf = Literal["usable", "used", "reactions", "passive", "too dear", "locked", "hidden"]
Entry = Reminder | Command


@dataclass(frozen=True)
class PhaseList:
    shelves: dict[Shelf, list[Entry]]
    # Those that the player has the points to unlock.
    unlocks: list[Ability]
    # Of spells and of prayers: how many the army may still attempt, and how many it has in all.
    casts: dict[str, tuple[int, int]]

    def __bool__(self) -> bool:
        return bool(self.shelves or self.unlocks)


def name_of(entry: Entry) -> str:
    return entry.name if isinstance(entry, Command) else entry.ability.name


def _is_magic(entry: Entry) -> bool:
    return isinstance(entry, Reminder) and kind_of(entry.ability) in CASTERS


def _cost(entry: Entry) -> int:
    return entry.cost if isinstance(entry, Command) else entry.ability.command_points


def phase_list(
    state: State,
    player: Player,
    own: Iterable[Ability] = (),
    hidden: Collection[str] = (),
    pinned: Collection[str] = (),
) -> PhaseList:
    """A pinned entry comes first, and stays out of the fold until it is used. Magic is next."""
    found = reminders(state, player, own)
    kinds = {kind_of(each.ability) for each in found if each.ability.timing == "phase"}
    casts: dict[str, tuple[int, int]] = {
        kind: _casts(state, player, kind) for kind in CASTERS if kind in kinds and state.pack.has_magic
    }
    exhausted = {kind for kind, (left, in_all) in casts.items() if in_all and not left}
    entries: list[tuple[Entry, Shelf]] = [(each, _shelf(each, exhausted)) for each in found]
    entries += [
        (each, _commands_shelf(state, player, each))
        for each in state.pack.commands
        if state.stage == "turn" and each.usable(state.phase, player == state.active)
    ]
    counts_points = state.pack.command_points is not None
    shelves: dict[Shelf, list[Entry]] = {}
    for entry, shelf in sorted(
        entries, key=lambda pair: (name_of(pair[0]) not in pinned, not _is_magic(pair[0]))
    ):
        if name_of(entry) in hidden:
            shelf = "hidden"
        elif shelf == "usable" and counts_points and _cost(entry) > state.sides[player].cp:
            shelf = "too dear"
        elif name_of(entry) in pinned and shelf in ("reactions", "passive"):
            shelf = "usable"
        shelves.setdefault(shelf, []).append(entry)
    return PhaseList(shelves, unlockable(state, player), casts)


def _shelf(reminder: Reminder, exhausted: Collection[str]) -> Shelf:
    ability = reminder.ability
    if reminder.locked:
        return "locked"
    if reminder.is_spent or kind_of(ability) in exhausted:
        return "used"
    return (
        "passive"
        if ability.timing == "passive"
        else "reactions"
        if ability.timing == "reaction"
        else "usable"
    )


def _commands_shelf(state: State, player: Player, command: Command) -> Shelf:
    # With no units there is no roll to offer a reaction, and the list is short enough as it is.
    if not state.forces.of(player):
        return "usable"
    if command.name in state.sides[player].commands_this_phase:
        return "used"
    in_an_attack = command.does is None and {"shooting", "combat"} == set(command.phases)
    return "reactions" if in_an_attack or command.does in ("full_run", "reroll_charge") else "usable"


def _casts(state: State, player: Player, kind: str) -> tuple[int, int]:
    left = in_all = 0
    for unit in state.forces.on_table(player):
        if level := power_level(state, unit, CASTERS[kind]):
            uses: list[str] = [use.kind for use in state.forces.uses if use.unit == unit.id]
            stopped = kind == "spell" and "spent" in uses
            left += 0 if stopped else max(0, level - uses.count(kind) - uses.count("banish"))
            in_all += level
    return left, in_all
