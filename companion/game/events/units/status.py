"""What a unit has done, what affects it, what has been used, and the dice that were rolled."""

from typing import Annotated, Literal, Self

from pydantic import Field

from companion.base.errors import Refused
from companion.base.text import counted, listed
from companion.game.event import Event, Numbered
from companion.game.forces.applying import modifiers_on
from companion.game.forces.changes import with_effects, with_forces, with_mark, with_unit, with_use
from companion.game.forces.fight_order import fight_warnings
from companion.game.forces.hooks import triggered, unit_name
from companion.game.forces.limits import use_warnings
from companion.game.setup import Player
from companion.game.state import State
from companion.game.units import LastingEffect, Mark, Unit, Use, UseKind
from companion.rules.effects import Trigger
from companion.rules.modifiers import Modifier
from companion.rules.phases import Span
from companion.rules.rolls import Roll
from companion.rules.throws import STATS, Kind

# The modifiers that a roll was made with.
Applied = Annotated[tuple[Modifier, ...], Field(max_length=400)]

MARK_NAMES: dict[Mark, str] = {
    "engaged": "In combat",
    "ran": "Ran",
    "retreated": "Retreated",
    "shot": "Shot",
    "charged": "Charged",
    "fell_short": "Failed charge",
    "fought": "Fought",
}
SPAN_NAMES: dict[Span, str] = {
    "ability": "next use",
    "phase": "this phase",
    "turn": "this turn",
    "round": "this round",
    "next_turn": "until next turn",
    "battle": "all battle",
}
_USE_WORDING: dict[UseKind, str] = {
    "spell": "{who} attempts to cast {name}",
    "prayer": "{who} chants {name}",
    "banish": "{who} tries to banish {name}",
    "unbind": "{who} tries to unbind {name}",
    "obeyed": "{who}: {name} is carried out",
    "spent": "{who} casts no more this phase",
}
UseOutcome = Literal["made", "failed", "miscast", "unbound"]
_OUTCOME_WORDING: dict[tuple[UseKind, UseOutcome | None], str] = {
    ("spell", "made"): "{who} casts {name}",
    ("spell", "failed"): "{who} fails to cast {name}",
    ("spell", "miscast"): "{who} miscasts {name}",
    ("spell", "unbound"): "{who} casts {name}, but it is unbound",
    ("prayer", "made"): "{who} chants {name}, and is answered",
    ("prayer", "failed"): "{who} chants {name}, and is not answered",
    ("banish", "made"): "{who} banishes {name}",
    ("banish", "failed"): "{who} fails to banish {name}",
    ("unbind", "made"): "{who} unbinds {name}",
    ("unbind", "failed"): "{who} fails to unbind {name}",
}
_TRIGGERS: dict[tuple[UseKind, UseOutcome], tuple[Trigger, ...]] = {
    ("spell", "made"): ("spell_cast",),
    ("spell", "miscast"): ("miscast",),
    ("spell", "unbound"): ("spell_unbound",),
}
_THROWS: dict[UseKind, Kind] = {"prayer": "chant", "unbind": "unbind", "banish": "banish"}


def with_applied(applied: Applied) -> str:
    """For the log: ` (with All-out Attack and Cover)`."""
    names = dict.fromkeys(modifier.source or str(modifier) for modifier in applied)
    return f" (with {listed(names)})" if names else ""


def mark_warnings(state: State, unit: Unit, mark: Mark) -> list[str]:
    """The rules that a unit would break by running, retreating, shooting, charging or fighting."""
    name = state.forces.label(unit)
    mark = "charged" if mark == "fell_short" else mark
    if mark == "fought":
        return fight_warnings(state, unit)
    moved = [done for done in unit.marks if done in ("ran", "retreated")]
    excused = mark == "charged" and modifiers_on(state, unit, "run_and_charge")
    if moved and mark != "engaged" and not excused:
        return [f"{name} {moved[0]} this turn {state.edition.cite('Core 5')}."]
    if mark in ("shot", "charged") and mark in unit.marks:
        return [f"{name} has already {mark} this turn {state.edition.cite('Core 5')}."]
    if mark == "charged" and "fell_short" in unit.marks:
        return [f"{name} has already failed a charge this turn {state.edition.cite('Core 5')}."]
    if mark in ("ran", "charged") and state.forces.in_combat(unit):
        return [f"{name} is in combat {state.edition.cite('Core 5')}."]
    return []


class Marked(Event):
    type = "mark"

    unit: int
    mark: Mark
    on: bool = True

    def apply(self, state: State) -> State:
        return with_mark(state, state.forces.unit(self.unit), self.mark, self.on)

    def describe(self, before: State, after: State) -> str:
        return f"{unit_name(after, self.unit)}: {'' if self.on else 'not '}{MARK_NAMES[self.mark].lower()}"

    def warnings(self, state: State) -> list[str]:
        return mark_warnings(state, state.forces.unit(self.unit), self.mark) if self.on else []


class EffectsAdded(Numbered):
    type = "effect"

    unit: int
    modifiers: Annotated[tuple[Modifier, ...], Field(min_length=1, max_length=40)]
    lasts: Span = "phase"
    owner: Player | None = None  # Whose next turn ends it, if not the unit's player's.

    @property
    def ids_needed(self) -> int:
        return len(self.modifiers)

    def apply(self, state: State) -> State:
        unit = state.forces.unit(self.unit)
        owner = unit.player if self.owner is None else self.owner
        effects = (
            LastingEffect(
                modifier, self.lasts, owner, None if self.id is None or modifier.source else self.id + index
            )
            for index, modifier in enumerate(self.modifiers)
        )
        return with_effects(state, unit, effects)

    def describe(self, before: State, after: State) -> str:
        return self.describe_for(before, unit_name(after, self.unit))

    def describe_for(self, before: State, who: str) -> str:
        return f"{who}: {listed(map(str, self.modifiers))}, {SPAN_NAMES[self.lasts]}"


class EffectEnded(Event):
    type = "uneffect"

    unit: int
    # Its place among the unit's effects, which counts only until its key is filled in, when played.
    index: Annotated[int, Field(ge=0)] = 0
    effect: Annotated[str, Field(max_length=500)] | None = None

    def _place(self, unit: Unit) -> int:
        for place, effect in enumerate(unit.effects):
            if place == self.index if self.effect is None else effect.key == self.effect:
                return place
        raise Refused(f"{unit.name} has no such effect.")

    def recorded(self, state: State) -> Self:
        unit = state.forces.unit(self.unit)
        return self.model_copy(update={"index": 0, "effect": unit.effects[self._place(unit)].key})

    def apply(self, state: State) -> State:
        unit = state.forces.unit(self.unit)
        place = self._place(unit)
        return with_unit(state, unit, effects=unit.effects[:place] + unit.effects[place + 1 :])

    def describe(self, before: State, after: State) -> str:
        return f"{unit_name(after, self.unit)} no longer has {self._modifier(before)}"

    def describe_for(self, before: State, who: str) -> str:
        return f"{self._modifier(before)} ends for {who}"

    def _modifier(self, state: State) -> Modifier:
        unit = state.forces.unit(self.unit)
        return unit.effects[self._place(unit)].modifier


class Used(Event):
    """Something with a limit is used, by a unit or by the player. Switched off, that use is forgotten."""

    type = "use"

    player: Player
    name: Annotated[str, Field(max_length=130)] = ""
    kind: UseKind = "ability"
    unit: int | None = None
    lasts: Span = "phase"
    on: bool = True
    outcome: UseOutcome | None = None  # Of its roll.

    @property
    def _use(self) -> Use:
        return Use(self.player, self.kind, self.name, self.unit, self.lasts)

    def apply(self, state: State) -> State:
        if self.unit is not None:
            state.forces.unit(self.unit)
        if self.on:
            return with_use(self._after_its_roll(state), self._use)
        return with_forces(state, uses=tuple(use for use in state.forces.uses if use != self._use))

    def _after_its_roll(self, state: State) -> State:
        if self.unit is None or self.outcome is None:
            return state
        for trigger in _TRIGGERS.get((self.kind, self.outcome), ()):
            state = triggered(state, self.player, trigger)
        # What was given for one roll has now been had.
        unit, spent = state.forces.unit(self.unit), STATS[_THROWS.get(self.kind, "cast")]
        kept = tuple(e for e in unit.effects if e.lasts != "ability" or e.modifier.stat not in spent)
        return with_unit(state, unit, effects=kept)

    def describe(self, before: State, after: State) -> str:
        who = after.name(self.player) if self.unit is None else unit_name(after, self.unit)
        if not self.on:
            return f"{who}: {self.name} is not used after all"
        wording = _OUTCOME_WORDING.get((self.kind, self.outcome)) or _USE_WORDING.get(self.kind)
        return (wording or "{who} uses {name}").format(who=who, name=self.name)

    def warnings(self, state: State) -> list[str]:
        return use_warnings(state, self._use) if self.on else []


class RitualPointsSet(Event):
    type = "ritual"

    unit: int
    points: Annotated[int, Field(ge=0, le=9999)] = 0

    def apply(self, state: State) -> State:
        return with_unit(state, state.forces.unit(self.unit), ritual_points=self.points)

    def describe(self, before: State, after: State) -> str:
        return f"{unit_name(after, self.unit)} has {counted(self.points, 'ritual point')}"


class Rolled(Event):
    """Dice for the log. What follows from them is in other events."""

    type = "roll"
    is_roll = True

    rolls: Annotated[tuple[Roll, ...], Field(min_length=1, max_length=400)]
    unit: int | None = None
    applied: Applied = ()

    def apply(self, state: State) -> State:
        if self.unit is not None:
            state.forces.unit(self.unit)
        return state

    def describe(self, before: State, after: State) -> str:
        who = "Dice" if self.unit is None else f"Dice for {unit_name(after, self.unit)}"
        return f"{who}{with_applied(self.applied)}. {'. '.join(map(str, self.rolls))}"
