"""Where the rest of the game meets the units in play."""

from typing import Literal

from companion.base.frozen import replace
from companion.game.forces.casualties import without_models
from companion.game.forces.changes import after_casualties, with_effects, with_forces, with_use
from companion.game.forces.counters import lapsed
from companion.game.forces.facts import fact
from companion.game.forces.gains import triggered
from companion.game.forces.giving import effects_on
from companion.game.setup import PLAYERS, Player
from companion.game.state import State
from companion.game.units import LastingEffect, Unit, Use
from companion.packs.commands import Command
from companion.rules.effects import Effect
from companion.rules.phases import Phase, Span

__all__ = ["fact", "triggered"]

Moment = Literal["phase_end", "turn_end", "round_end", "round_start", "turn_start"]

RESERVES_LOST_IN_ROUND = 4
_OUT_OF_COMBAT = ("rally", "redeploy", "charge", "shoot")
_ENDS: dict[Moment, tuple[Span, ...]] = {
    "phase_end": ("ability", "phase"),
    "turn_end": ("turn",),
    "round_end": ("ability", "phase", "turn", "round"),
    "turn_start": ("next_turn",),
}


def passed(state: State, moment: Moment) -> State:
    """Expire what ends at this moment. Ends come after scoring and before the game moves on."""
    if not state.forces.units and not state.forces.uses:
        return state
    state = _counted(state, moment)
    forces = state.forces
    if moment == "round_start":
        for unit in _stranded(state):
            state = after_casualties(state, without_models(unit, unit.models))
        return state

    def lasts(span: Span, owner: Player) -> bool:
        return span not in _ENDS[moment] or (span == "next_turn" and owner != state.active)

    def kept(unit: Unit) -> Unit:
        if not (unit.effects or unit.marks or unit.slain_this_turn):
            return unit
        effects: tuple[LastingEffect, ...] = tuple(e for e in unit.effects if lasts(e.lasts, e.owner))
        if moment == "turn_end" and (unit.marks or unit.slain_this_turn):
            unit = replace(unit, marks=tuple(m for m in unit.marks if m == "engaged"), slain_this_turn=0)
        return unit if effects == unit.effects else replace(unit, effects=effects)

    uses = tuple(use for use in forces.uses if lasts(use.lasts, use.player))
    return with_forces(
        state,
        units=tuple(map(kept, forces.units)),
        # Points lapse with the round, so none can be given back after it.
        uses=tuple(replace(use, paid=0) for use in uses) if moment == "round_end" else uses,
        fighters=() if moment == "turn_end" else forces.fighters,
        splitting=None,
    )


def _counted(state: State, moment: Moment) -> State:
    for player in PLAYERS:
        if moment in ("round_start", "turn_start"):
            state = triggered(state, player, "round_start" if moment == "round_start" else "turn_start")
        if moment == "turn_start" and player == state.active:
            state = triggered(state, player, "own_turn_start")
        if moment == "turn_end":
            lost = [s for s in state.spots if (s.holder_at_turn_start, s.holder) == (player, 1 - player)]
            state = triggered(state, player, "objective_lost", times=len(lost))
    return lapsed(state, moment.removesuffix("_end")) if moment in ("turn_end", "round_end") else state


def _stranded(state: State) -> list[Unit]:
    # A unit whose warscroll sets its own round of arrival was not deployed in reserve.
    waiting = [
        u for u in state.forces.units if u.place == "reserve" and not u.destroyed and u.arrives is None
    ]
    return waiting if state.round == RESERVES_LOST_IN_ROUND else []


def reserves_lost(before: State, after: State) -> list[str]:
    """Lines for the log of a round's start."""
    stranded = _stranded(replace(after, forces=before.forces))
    return [f"{unit_name(before, unit.id)}, still in reserve, is destroyed" for unit in stranded]


def unit_name(state: State, unit: int) -> str:
    forces = state.forces
    if forces.ever_had(unit) and all(other.id != unit for other in forces.units):
        return "a unit since removed"
    return forces.label(forces.unit(unit))


def unit_choices(state: State, player: Player | None = None) -> list[tuple[int, str]]:
    """The units on the table, for a picker."""
    return [(unit.id, state.forces.label(unit)) for unit in state.forces.on_table(player)]


def give_effects(state: State, unit: int, source: str, effects: tuple[Effect, ...]) -> State:
    """Put a choice's effects on a picked unit, unless it has been removed since it was picked."""
    for found in state.forces.units:
        if found.id == unit:
            return with_effects(state, found, effects_on(state, found, source, effects, found.player))
    return state


def give_command(
    state: State, player: Player, unit: int, command: Command, phase: Phase | None = None
) -> State:
    """Apply a command, already paid for, to a unit."""
    found = state.forces.unit(unit)
    effects = effects_on(state, found, command.name, command.effects, player)
    if command.banishes:
        # What it does to a casting roll, it does to a banishment roll.
        casts = [effect for effect in effects if effect.modifier.stat == "cast"]
        effects += [replace(e, modifier=e.modifier.model_copy(update={"stat": "banish"})) for e in casts]
    state = with_effects(state, found, effects)
    return with_use(state, Use(player, "command", command.name, unit, phase=phase))


def obeyed(state: State, player: Player, unit: int, command: str) -> State:
    return with_use(state, Use(player, "obeyed", command, unit))


def commands_in_phase(state: State, player: Player, phase: Phase | None) -> list[Use]:
    """Those given to units this phase. When phases are skipped, those known to have come in `phase`."""
    given = state.forces.used(player, "command")
    if not state.skipping_phases:
        return given
    usual = {command.name: command.only_phase for command in state.pack.commands}
    return [use for use in given if phase and (use.phase or usual.get(use.name)) == phase]


def command_warnings(
    state: State, player: Player, unit: int, command: Command, phase: Phase | None
) -> list[str]:
    found, name = state.forces.unit(unit), unit_name(state, unit)
    earlier = any(use.unit == unit for use in commands_in_phase(state, player, phase))
    cite = state.edition.cite
    broken = {
        f"{name} is not {state.name(player)}'s unit.": found.player != player,
        f"{name} is not on the table.": not found.on_table,
        f"{name} is in combat, and so cannot use {command.name} ({command.section or 'battlepack'}).": (
            command.does in _OUT_OF_COMBAT and state.forces.in_combat(found)
        ),
        f"{name} has used a command this phase {cite('Commands 1.2')}.": earlier,
        f"{name} uses only the commands on its own warscroll {cite('Commands 1.2')}.": found.warscroll.kind
        != "unit",
    }
    return [warning for warning, applies in broken.items() if applies]
