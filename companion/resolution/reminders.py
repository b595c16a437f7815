"""Which abilities a player could use at this moment of the game, and which are spent (Core 5, 28)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import get_args

from companion.game.event import Event
from companion.game.events.units.abilities import AbilityTakenBack
from companion.game.forces.abilities import army_abilities, every_ability, is_locked, is_shared, kind_of
from companion.game.forces.counters import count
from companion.game.setup import Player
from companion.game.state import State
from companion.game.units import Unit, Use
from companion.resolution.abilities.using import used
from companion.rules.phases import Phase
from companion.rules.profiles import Ability

CASTERS = {"spell": "Wizard", "prayer": "Priest"}
_STAGE_TIMINGS = {
    "deployment": "deployment",
    "opening": "round_start",
    "between": "round_end",
    "closing": "round_end",
}
# The 3rd edition's turn has no steps of its own for its start and end.
_STAND_INS: dict[Phase, Phase] = {"start": "hero", "end": "battleshock"}


@dataclass(frozen=True, slots=True)
class Reminder:
    player: Player
    ability: Ability
    source: str
    # Who can each use it once, by id and label. An id of None is the army.
    users: tuple[tuple[int | None, str], ...]
    spent: tuple[int | None, ...]
    locked: bool = False
    of_units: bool = False

    @property
    def is_spent(self) -> bool:
        return len(self.spent) == len(self.users)


def _due_now(state: State, player: Player) -> Callable[[Ability], bool]:
    """The test of whether an ability belongs to this moment."""
    if state.stage != "turn":
        timing = _STAGE_TIMINGS.get(state.stage)
        return lambda ability: ability.timing == timing
    played = state.edition.phases
    # A round with nothing else to settle goes straight to its first turn.
    round_starts = state.active == state.first and state.phase == played[0]
    phases = _phases_within(state.phase, played)
    whose = ("any", "your" if state.active == player else "enemy")

    def is_due(ability: Ability) -> bool:
        if ability.timing not in ("phase", "reaction", "passive"):
            return round_starts and ability.timing == "round_start"
        return ability.whose in whose and not (ability.phases and phases.isdisjoint(ability.phases))

    return is_due


@cache
def _phases_within(now: Phase, played: tuple[Phase, ...]) -> frozenset[Phase]:
    return frozenset(
        phase
        for phase in get_args(Phase)
        if now == (phase if phase in played else _STAND_INS.get(phase, "end"))
    )


def _can_act(unit: Unit, state: State) -> bool:
    """A unit in reserve has only the abilities that could bring it on."""
    waiting = unit.place == "reserve" and not unit.destroyed
    return unit.on_table or (waiting and (state.stage != "turn" or state.phase == "movement"))


def _can_try(state: State, player: Player, ability: Ability) -> bool:
    """A lore's spell needs a Wizard on the table, and its prayer a Priest."""
    keyword = CASTERS.get(kind_of(ability))
    if keyword is None or not state.pack.has_magic:
        return True
    return any(unit.unprofiled or unit.warscroll.has(keyword) for unit in state.forces.on_table(player))


def reminders(state: State, player: Player, own: Iterable[Ability] = ()) -> list[Reminder]:
    """One for each ability, however many units have it. `own` are those that the player wrote."""
    is_due = _due_now(state, player)
    found = [_reminder(state, player, "Your own", ability, []) for ability in own if is_due(ability)]
    holders: dict[tuple[str, str], tuple[Ability, list[Unit]]] = {}
    for owner, unit, source, ability in every_ability(state):
        if owner != player or not is_due(ability):
            continue
        if unit is None:
            if _can_try(state, player, ability):
                found.append(_reminder(state, player, source, ability, []))
        elif _can_act(unit, state):
            holders.setdefault((ability.name, ability.note), (ability, []))[1].append(unit)
    for ability, units in holders.values():
        found.append(
            _reminder(state, player, ", ".join(dict.fromkeys(unit.name for unit in units)), ability, units)
        )
    return found


def _reminder(state: State, player: Player, source: str, ability: Ability, units: list[Unit]) -> Reminder:
    of_units = bool(units)
    if ability.unlimited and not units:
        keyword = "Wizard" if ability.casting_value else "Priest"
        units = [unit for unit in state.forces.on_table(player) if unit.warscroll.has(keyword)]
    users: list[tuple[int | None, str]] = [(None, source)]
    if units and not is_shared(ability):
        users = [(unit.id, state.forces.label(unit)) for unit in units]
    spent = (
        tuple(user for user, _ in users if _uses(state, player, ability, user)) if state.forces.uses else ()
    )
    return Reminder(player, ability, source, tuple(users), spent, is_locked(state, player, ability), of_units)


def unlockable(state: State, player: Player) -> list[Ability]:
    """At the start of a turn, those that the player has the points for."""
    if not state.forces.tallies[player] or state.stage != "turn" or state.phase != state.edition.phases[0]:
        return []
    return [
        ability
        for *_, ability in army_abilities(state, player)
        if (cost := ability.reading and ability.reading.cost)
        and is_locked(state, player, ability)
        and count(state, player, cost.counter) >= cost.points
    ]


def _uses(state: State, player: Player, ability: Ability, user: int | None) -> list[Use]:
    return state.forces.used(player, kind_of(ability), name=ability.name, unit=user)


def ticked(state: State, player: Player, ability: Ability, user: int | None) -> list[Event]:
    """The events that mark an ability as used and pay for it, or take both back if it already is."""
    if _uses(state, player, ability, user):
        return [AbilityTakenBack(player=player, name=ability.name, unit=user)]
    return [used(state, player, ability, user)]
