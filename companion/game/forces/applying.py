"""What applies to a roll, and why: lasting effects, passive abilities and the pack's situations."""

import re
import zlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from companion.base.frozen import replace
from companion.base.text import listed
from companion.game import specials
from companion.game.forces.abilities import (
    Held,
    every_ability,
    is_locked,
    is_standing,
    standing_effects,
)
from companion.game.forces.conditions import How, Scene, is_on_side, matches, reaches
from companion.game.forces.doubles import is_of_the_other_army
from companion.game.state import State
from companion.game.units import Unit
from companion.rules.effect_wording import conditions_in_words
from companion.rules.effects import Condition, Effect, Reading
from companion.rules.modifiers import Modifier, Stat
from companion.rules.profiles import Timing

# How the text of an ability that was not wholly read shows that it bears on a roll.
_MENTIONS: dict[Stat, str] = {
    "hit": r"hit roll|critical hit|(attacks|rend|damage) characteristic|wound roll",
    "save": r"save roll|that target|slain by a combat attack",
    "ward": r"\bward\b",
    "control": r"control (score|characteristic)",
    "run": r"run roll",
    "charge": r"charge roll",
    "rally": r"\brally\b",
    "cast": r"casting rolls|casting roll for|miscast",
    "unbind": r"unbinding roll|unbinds a spell",
    "chant": r"chanting rolls|chanting roll for",
    "banish": r"banishment roll",
    "strike_first": r"strike-(first|last)",
}
_UNREAD = Reading(read="none")


@dataclass(frozen=True)
class Switch:
    """Something that applies if the table says that `clause` holds."""

    key: str
    unit: int
    name: str
    clause: str
    words: str
    on: bool


class LeftOut(NamedTuple):
    name: str
    why: str


@dataclass(frozen=True)
class Applying:
    modifiers: tuple[Modifier, ...] = ()
    switches: tuple[Switch, ...] = ()
    left_out: tuple[LeftOut, ...] = ()


class _Candidate(NamedTuple):
    modifier: Modifier
    unknown: list[Condition]


def what_applies(
    state: State,
    unit: Unit,
    stats: Collection[Stat],
    *,
    foe: Unit | None = None,
    how: How | None = None,
    switched: Mapping[str, bool] | None = None,
    explain: bool = True,
) -> Applying:
    """`foe` is the other unit in an attack. `switched` overrides remembered switches, by key.

    Finding what was left out is most of the work, and is skipped unless it is to `explain`.
    """
    found: list[_Candidate] = []
    left_out: dict[str, str] = {}
    scene = Scene(state, unit.player, unit, foe=foe, how=how)
    for modifier, when, seen in _in_force(scene, stats):
        if how and modifier.only not in (None, how):
            continue
        if not (failed := seen.failed(when)):
            found.append(_Candidate(modifier, seen.unknown(when)))
        elif explain:
            left_out.setdefault(modifier.source, f"only while {conditions_in_words(failed)}")
    modifiers, switches = _settled(unit, foe, found, switched or {})
    if not explain:
        return Applying(modifiers, switches)
    for name, why in _not_in_force(scene, stats):
        left_out.setdefault(name, why)
    shown = {each.modifier.source for each in found}
    return Applying(modifiers, switches, tuple(LeftOut(*e) for e in left_out.items() if e[0] not in shown))


def modifiers_on(state: State, unit: Unit, *stats: Stat) -> tuple[Modifier, ...]:
    """What applies as the switches stand, for a rule that has no roll to show the rest beside."""
    in_force = _in_force(Scene(state, unit.player, unit), stats)
    found = [_Candidate(m, seen.unknown(when)) for m, when, seen in in_force if not seen.failed(when)]
    return _settled(unit, None, found, {})[0]


def _settled(
    unit: Unit, foe: Unit | None, found: list[_Candidate], switched: Mapping[str, bool]
) -> tuple[tuple[Modifier, ...], tuple[Switch, ...]]:
    """The same named effect applies once (28), from whichever source leaves the least to ask."""
    if not found:
        return (), ()
    on = set(unit.switches)
    for key, is_on in switched.items():
        on = on | set(key.split()) if is_on else on - set(key.split())
    found = list(_without_twins(found, foe, on))
    applied: list[Modifier] = []
    offered: dict[str, list[_Candidate]] = {}
    asked: list[tuple[Modifier, set[str]]] = []
    for modifier, unknown in sorted(found, key=lambda candidate: len(candidate.unknown)):
        clauses = {_clause_key(modifier.source, condition, foe) for condition in unknown}
        once = modifier.source and not modifier.stacks
        if once and any(modifier == earlier and fewer <= clauses for earlier, fewer in asked):
            continue
        asked.append((modifier, clauses))
        if clauses:
            offered.setdefault(" ".join(sorted(clauses)), []).append(_Candidate(modifier, unknown))
        else:
            applied.append(modifier)
    switches = []
    for key, candidates in offered.items():
        is_on = set(key.split()) <= on
        given = [candidate.modifier for candidate in candidates]
        # A situation's name is its clause.
        clause = conditions_in_words(each for each in candidates[0].unknown if each.text != given[0].source)
        switches.append(Switch(key, unit.id, given[0].source, clause, listed(map(str, given)), is_on))
        if is_on:
            applied += [modifier for modifier in given if modifier.stacks or modifier not in applied]
    return tuple(applied), tuple(switches)


def _without_twins(found: list[_Candidate], foe: Unit | None, on: set[str]) -> Iterator[_Candidate]:
    """Of "if so, this; otherwise that", the second needs no switch: it holds while the first's is off."""
    plain = {_clause_key(m.source, each, foe) for m, unknown in found for each in unknown if not each.negated}
    for modifier, unknown in found:
        twins = {
            each: key
            for each in unknown
            if each.negated
            and (key := _clause_key(modifier.source, each.model_copy(update={"negated": False}), foe))
            in plain
        }
        if on.isdisjoint(twins.values()):
            yield _Candidate(modifier, [each for each in unknown if each not in twins])


def _clause_key(name: str, condition: Condition, foe: Unit | None) -> str:
    """Short, since the switches that are on travel with the position."""
    about = foe.id if foe and condition.of == "foe" else ""
    return f"{zlib.crc32(f'{name}|{conditions_in_words([condition])}|{about}'.encode()):x}"


def _in_force(
    scene: Scene, stats: Collection[Stat]
) -> Iterator[tuple[Modifier, tuple[Condition, ...], Scene]]:
    state, unit = scene.state, scene.unit
    assert unit is not None
    for lasting in unit.effects:
        if lasting.modifier.stat in stats:
            source = next((other for other in state.forces.units if other.id == lasting.source), None)
            # A range from a unit that has gone can no longer be met.
            if source is None or source.on_table or not any(map(_is_about_source, lasting.when)):
                seen = replace(scene, owner=lasting.owner, source=source, picked=lasting.picked)
                yield lasting.modifier, lasting.when, seen
    for held, effect in standing_effects(state, stats):
        is_anothers = effect.on == "self" and held.unit is not None and held.unit.id != unit.id
        if not is_anothers and _is_near(held, unit):
            source = unit if _is_its_own(held, unit) else held.unit
            seen = replace(scene, owner=held.player, source=source, name=held.ability.name)
            if reaches(effect, seen, unit) and not is_locked(state, held.player, held.ability):
                chosen = [Condition(text=f"you picked {effect.option}")] if effect.option else []
                yield from _given(effect, (*effect.when, *chosen), seen)
    for situation in specials.situations(state, unit.player):
        for effect in situation.effects:
            if effect.stat in stats and not effect.is_blank:
                seen = replace(scene, source=unit, name=situation.name)
                if reaches(effect, seen, unit):
                    when = (Condition(text=situation.name), *effect.needs, *effect.when)
                    yield from _given(effect, when, seen)


def _given(
    effect: Effect, when: tuple[Condition, ...], scene: Scene
) -> Iterator[tuple[Modifier, tuple[Condition, ...], Scene]]:
    if times := scene.times(effect):
        yield effect.modifier(scene.name, times), when, scene


def _is_about_source(condition: Condition) -> bool:
    return condition.of == "source" or (condition.is_switch and "this unit" in condition.text)


def _is_its_own(held: Held, unit: Unit) -> bool:
    return held.unit is not None and held.unit.id == unit.id


def _is_near(held: Held, unit: Unit) -> bool:
    """An ability of the unit itself, of an army, or of another unit on the table."""
    return held.unit is None or held.unit.on_table or held.unit.id == unit.id


def _not_in_force(scene: Scene, stats: Collection[Stat]) -> Iterator[LeftOut]:
    state, unit = scene.state, scene.unit
    assert unit is not None
    mentions = "|".join(pattern for stat, pattern in _MENTIONS.items() if stat in stats)
    for held in every_ability(state):
        if not _is_near(held, unit) or is_of_the_other_army(state, held.player, held.ability.name, unit):
            continue
        ability = held.ability
        reading = ability.reading or _UNREAD
        could = [
            effect
            for effect in reading.effects
            if effect.stat in stats
            and (scene.how is None or effect.only in (None, scene.how))
            and _could_reach(held, reading, effect, unit)
        ]
        if could and reading.off:
            yield LeftOut(ability.name, "switched off")
        elif could and is_locked(state, held.player, ability):
            yield LeftOut(ability.name, "not unlocked")
        elif not all(is_standing(ability, effect) for effect in could):
            yield LeftOut(ability.name, "not used on this unit")
        elif _is_its_own(held, unit) and _may_follow(reading, ability.timing, mentions):
            yield LeftOut(ability.name, "use it if that happens")
        elif reading.read != "whole" and _may_bear(held, unit, stats, mentions):
            yield LeftOut(ability.name, "not read" if reading.read == "none" else "read only in part")


def _may_follow(reading: Reading, timing: Timing, pattern: str) -> bool:
    """A passive ability's damage or healing that waits for a result of this roll."""
    awaited = (each.text for effect in reading.effects if effect.happens_once for each in effect.needs)
    is_live = timing == "passive" and not reading.off
    return bool(is_live and pattern) and any(_says(text, "", pattern) for text in awaited)


def _could_reach(held: Held, reading: Reading, effect: Effect, unit: Unit) -> bool:
    if effect.on == "target" and effect.target < len(reading.targets):
        target = reading.targets[effect.target]
        is_source = _is_its_own(held, unit)
        among = is_on_side(unit, target.side, held.player) and not (target.others and is_source)
        return among and matches(unit, target) and matches(unit, effect)
    if effect.on == "self":
        is_user = unit.player == held.player if held.unit is None else held.unit.id == unit.id
        casts = held.ability.casting_value or held.ability.chanting_value
        return is_user and matches(unit, effect) and (not casts or unit.warscroll.is_wizard_or_priest)
    return is_on_side(unit, effect.on, held.player) and matches(unit, effect)


def _may_bear(held: Held, unit: Unit, stats: Collection[Stat], pattern: str) -> bool:
    """Its text speaks of the roll, and not in words that were read as an effect on other units."""
    reading = held.ability.reading or _UNREAD
    is_read = any(effect.stat in stats for effect in reading.effects)
    if not pattern or (is_read and not _is_its_own(held, unit)):
        return False
    side = "" if _is_its_own(held, unit) else "friendly" if held.player == unit.player else "enemy"
    return _says(held.ability.note, side, pattern)


@lru_cache(maxsize=2048)
def _says(note: str, side: str, pattern: str) -> bool:
    return side in note.casefold() and re.search(pattern, note.casefold()) is not None
