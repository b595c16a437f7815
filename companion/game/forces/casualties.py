"""Which models of a unit are left, and so which weapons and command models it still has.

A warscroll's loadouts say exactly who carries what. One typed by hand has only a count for each weapon, so
there the rarer weapons are taken to be carried by different models, and the champion to be armed as the rest.
"""

from collections import Counter
from collections.abc import Sequence

from companion.base.errors import Refused
from companion.base.frozen import replace
from companion.game.units import Unit
from companion.rules.profiles import Loadout, Warscroll, Weapon

CHAMPION, MUSICIAN, STANDARD_BEARER = "Champion", "Musician", "Standard bearer"


def _groups(scroll: Warscroll) -> list[Loadout]:
    """Its loadouts in the order that they fall, each followed by its champions as a group of their own."""
    groups, unplaced = [], scroll.champions
    leaders = [each for each in scroll.loadouts if each.led] or scroll.loadouts
    for each in scroll.loadouts:
        champions = min(unplaced, each.models) if each in leaders else 0
        unplaced -= champions
        groups += [
            each.model_copy(update={"models": each.models - champions}),
            each.model_copy(update={"models": champions, "name": CHAMPION}),
        ]
    return [group for group in groups if group.models]


def _survivors(unit: Unit) -> list[tuple[Loadout, int]]:
    """Each group with the models that it has left: less those picked to fall, and then the first in line."""
    picked, unpicked = Counter(unit.lost), unit.slain
    spared = []
    for group in _groups(unit.warscroll):
        lost = min(group.models, picked[group.name], unpicked)
        picked[group.name] -= lost
        unpicked -= lost
        spared.append((group, group.models - lost))
    survivors = []
    for group, models in spared:
        lost = min(models, unpicked)
        unpicked -= lost
        survivors.append((group, models - lost))
    return survivors


def _is_special(scroll: Warscroll, models: int | None) -> bool:
    """What half the models or fewer carry. The rest is the rank and file's."""
    return models is not None and 0 < 2 * models <= scroll.models


def _specialists(scroll: Warscroll) -> dict[str, int]:
    carried: Sequence[Loadout | Weapon] = scroll.loadouts if scroll.knows_loadouts else scroll.weapons
    return {each.name: each.models or 0 for each in carried if _is_special(scroll, each.models)}


def full_roles(scroll: Warscroll) -> dict[str, int]:
    command = {
        CHAMPION: scroll.champions,
        MUSICIAN: scroll.musicians,
        STANDARD_BEARER: scroll.standard_bearers,
    }
    return _specialists(scroll) | command


def _not_picked(unit: Unit) -> dict[str, int]:
    """How many of each role the owner may still pick to fall."""
    scroll = unit.warscroll
    left = {role: min(unit.models, n - unit.lost.get(role, 0)) for role, n in full_roles(scroll).items()}
    if scroll.knows_loadouts:
        alive = Counter(name for group, models in _survivors(unit) for name in [group.name] * models)
        left |= {role: alive[role] for role in (*_specialists(scroll), CHAMPION)}
    return left


def roles(unit: Unit) -> dict[str, int]:
    """The specially armed models and the command models that are left."""
    left, free = _not_picked(unit), unit.models
    # No model has two commands, so the last few cannot keep them all.
    for role in (CHAMPION, STANDARD_BEARER, MUSICIAN):
        left[role] = max(0, min(left[role], free))
        free -= left[role]
    return {role: count for role, count in left.items() if count > 0}


def _armed_with(unit: Unit, weapon: Weapon) -> list[tuple[Loadout, int]]:
    place = unit.warscroll.weapons.index(weapon)
    return [(group, left) for group, left in _survivors(unit) if place in group.weapons]


def carriers(unit: Unit, weapon: Weapon) -> int:
    """Of one of its warscroll's weapons."""
    scroll = unit.warscroll
    if weapon.models is None:
        return unit.models
    if scroll.knows_loadouts:
        return sum(left for _, left in _armed_with(unit, weapon))
    if _is_special(scroll, weapon.models):
        return max(0, min(unit.models, weapon.models - unit.lost.get(weapon.name, 0)))
    left = roles(unit)
    specialists_slain = sum(count - left.get(name, 0) for name, count in _specialists(scroll).items())
    return max(0, min(unit.models, weapon.models - max(0, unit.slain - specialists_slain)))


def champions(unit: Unit, weapon: Weapon) -> int:
    """How many of a weapon's carriers make a champion's extra attack with it."""
    scroll = unit.warscroll
    if any(ability.casefold() == "companion" for ability in weapon.abilities):
        return 0
    if weapon.models is not None and scroll.knows_loadouts:
        return sum(left for group, left in _armed_with(unit, weapon) if group.name == CHAMPION)
    if weapon.models is not None:
        in_use = [w for w in scroll.weapons if w.is_ranged == weapon.is_ranged and carriers(unit, w)]
        if weapon not in ([w for w in in_use if not _is_special(scroll, w.models)] or in_use[:1]):
            return 0
    return min(carriers(unit, weapon), roles(unit).get(CHAMPION, 0))


def possible_picks(unit: Unit, count: int, picked: Sequence[str]) -> tuple[str, ...]:
    """One casualty cannot be two differently armed models. Of too many picks, the latest stand."""
    armed = {group.name for group in _groups(unit.warscroll)} if unit.warscroll.knows_loadouts else set()
    places = [place for place, role in enumerate(picked) if role in armed]
    dropped = places[: max(0, len(places) - count)]
    return tuple(role for place, role in enumerate(picked) if place not in dropped)


def without_models(unit: Unit, count: int, picked: Sequence[str] = ()) -> Unit:
    """The unit less some models: those picked by role, and otherwise the rank and file first."""
    if not (count or picked or unit.slain or unit.lost):
        return unit
    scroll, left = unit.warscroll, _not_picked(unit)
    for role, times in Counter(picked).items():
        if times > min(count, left.get(role, 0)):
            raise Refused(f"{unit.name} cannot lose {times} of: {role}.")
    lost = Counter(unit.lost) + Counter(possible_picks(unit, count, picked))
    slain = unit.slain + count
    special = Counter(_specialists(scroll))
    # More special weapons than models means that some carry two, and then nothing can be inferred.
    if not scroll.knows_loadouts and special.total() <= scroll.models:
        while (special - lost).total() > scroll.models - slain:
            lost[(special - lost).most_common(1)[0][0]] += 1
    return replace(unit, slain=slain, lost=dict(lost), damage=0 if count else unit.damage)


def with_models_back(unit: Unit, count: int) -> Unit:
    """Special models return first, as their owner would have it."""
    lost = Counter(unit.lost)
    for _ in range(count):
        lost -= Counter(dict.fromkeys([role for role, _ in lost.most_common(1)], 1))
    slain = unit.slain - count
    return replace(unit, slain=slain, lost={role: min(n, slain) for role, n in lost.items() if slain})
