"""Who may fight next (13.1, 19)."""

from dataclasses import dataclass
from typing import Literal

from companion.game.forces.applying import Switch, modifiers_on, what_applies
from companion.game.setup import Player
from companion.game.state import State
from companion.game.units import Unit
from companion.rules.modifiers import Stat

Strikes = Literal["first", "normal", "last"]
_ORDER: tuple[Strikes, ...] = ("first", "normal", "last")
_STRIKING: tuple[Stat, ...] = ("strike_first", "strike_last")


@dataclass(frozen=True)
class NextFight:
    player: Player
    strikes: Strikes
    units: tuple[Unit, ...]
    known: bool  # Whether the app knows that they are fighting.


def strikes(state: State, unit: Unit) -> Strikes:
    """A unit with both Strike-first and Strike-last has neither."""
    stats = {modifier.stat for modifier in modifiers_on(state, unit, *_STRIKING)}
    return "normal" if len(stats) != 1 else "first" if "strike_first" in stats else "last"


def order_switches(state: State, unit: Unit) -> tuple[Switch, ...]:
    """What may change when it fights, or how often."""
    return what_applies(state, unit, (*_STRIKING, "fights_twice"), explain=False).switches


def has_a_fight_left(state: State, unit: Unit) -> bool:
    if "fought" not in unit.marks:
        return True
    again = state.forces.used(unit.player, "fought_again", unit=unit.id)
    return not again and bool(modifiers_on(state, unit, "fights_twice"))


def can_fight(state: State, unit: Unit) -> bool:
    """Known to be in combat or to have charged, and yet to fight."""
    return ("charged" in unit.marks or state.forces.in_combat(unit)) and has_a_fight_left(state, unit)


def next_fight(state: State) -> NextFight | None:
    """Among the units known to be fighting; or, when none is known yet, among all that have not fought."""
    forces = state.forces
    waiting = [unit for unit in forces.on_table() if can_fight(state, unit)]
    known = bool(waiting)
    if not known and not forces.fighters:
        waiting = [unit for unit in forces.on_table() if unit.warscroll.kind != "terrain"]
    if not waiting:
        return None
    tiers = {unit.id: strikes(state, unit) for unit in waiting}
    tier = min(tiers.values(), key=_ORDER.index)
    last = next((unit for unit in forces.units if (unit.id,) == forces.fighters[-1:]), None)
    # The active player picks first again after Strike-first, but the alternation runs on into Strike-last.
    player = state.active if last is None or strikes(state, last) == "first" != tier else 1 - last.player
    ready = [unit for unit in waiting if tiers[unit.id] == tier]
    if all(unit.player != player for unit in ready):
        player = 1 - player
    return NextFight(player, tier, tuple(unit for unit in ready if unit.player == player), known)


def fight_warnings(state: State, unit: Unit) -> list[str]:
    forces, own = state.forces, strikes(state, unit)
    if not has_a_fight_left(state, unit):
        return [f"{forces.label(unit)} has already fought this turn {state.edition.cite('Core 5')}."]
    sooner = [
        other
        for other in forces.on_table()
        if can_fight(state, other) and _ORDER.index(strikes(state, other)) < _ORDER.index(own)
    ]
    if sooner:
        return [
            f"{forces.label(sooner[0])} strikes before {forces.label(unit)} {state.edition.cite('Core 19')}."
        ]
    due = next_fight(state) if forces.fighters else None
    if due and due.player != unit.player and due.strikes == own:
        return [f"{state.name(due.player)} picks the next unit to fight {state.edition.cite('Core 13.1')}."]
    return []
