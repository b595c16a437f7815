"""A unit's numbers as they stand, beside those that its warscroll prints."""

from itertools import chain
from typing import NamedTuple, get_args

from companion.dice.notation import Dice, parse_dice
from companion.game.forces.applying import modifiers_on, what_applies
from companion.game.forces.casualties import carriers
from companion.game.forces.conditions import How
from companion.game.state import State
from companion.game.units import Unit
from companion.rules.attack import Armed, Attack, Target
from companion.rules.batches import NEVER, batches, can_apply, ward, why_not
from companion.rules.control import counts_as
from companion.rules.modifiers import ATTACKING, Modifier, Stat, of_stat, signed, total
from companion.rules.profiles import Weapon

NONE = "–"
_MOVING: tuple[Stat, ...] = ("move", "set_move", "half_move")
_SAVING: tuple[Stat, ...] = (
    "save", "set_save", "ignore_save_modifiers", "ignore_save_bonuses", "ignore_save_penalties",
)  # fmt: skip
_WARDING: tuple[Stat, ...] = ("ward", "ward_roll", "no_ward")
_OWN: tuple[Stat, ...] = (*_MOVING, *_SAVING, *_WARDING, "control", "set_control", "bravery")
_ALL: frozenset[Stat] = frozenset(get_args(Stat))
_WITHOUT_REND = (Armed(Weapon()),)


class Number(NamedTuple):
    label: str
    now: str
    printed: str
    worse: bool = False

    @property
    def changed(self) -> bool:
        return self.now != self.printed


class WeaponLine(NamedTuple):
    name: str
    models: int
    numbers: tuple[Number, ...]
    abilities: tuple[str, ...]
    granted: tuple[str, ...]


def characteristics(state: State, unit: Unit) -> dict[str, Number]:
    """Under "move", "health", "save" and "ward", and then "control", "bravery" or "banishment"."""
    scroll, edition = unit.warscroll, state.edition
    modifiers = tuple(m for m in modifiers_on(state, unit, *_OWN) if not m.only)
    save, warded = scroll.save, scroll.ward
    if of_stat(modifiers, *_SAVING, *_WARDING):
        plain = tuple(filter(can_apply, modifiers))
        attack = Attack(_WITHOUT_REND, Target(save=save, ward=warded), plain, edition=edition)
        save, warded = batches(attack)[0].save.needs, ward(attack).needs
    found = {
        "move": _move(scroll.move, modifiers),
        "health": _amount(
            edition.words.health, scroll.health, scroll.health - total(unit.built_in, "health")
        ),
        "save": _roll("Save", save, scroll.save),
        "ward": _roll("Ward", warded, scroll.ward),
    }
    if scroll.banishment:
        found["banishment"] = Number("Banish", f"{scroll.banishment}+", f"{scroll.banishment}+")
    elif edition.battleshock and scroll.bravery:
        found["bravery"] = _amount("Bravery", scroll.bravery + total(modifiers, "bravery"), scroll.bravery)
    elif scroll.kind == "unit" and not edition.contests_by_models:
        found["control"] = _control(counts_as(scroll, edition), modifiers)
    return found


def passive_changes(state: State, unit: Unit) -> dict[str, list[Modifier]]:
    """What abilities do to it by themselves, by their names."""
    lasting, found = [effect.modifier for effect in unit.effects], dict[str, list[Modifier]]()
    attacking = (
        what_applies(state, unit, ATTACKING, how=how, explain=False).modifiers for how in _ways(unit)
    )
    for modifier in dict.fromkeys(chain(modifiers_on(state, unit, *_ALL - ATTACKING), *attacking)):
        if modifier not in lasting:
            found.setdefault(modifier.source, []).append(modifier)
    return found


def _ways(unit: Unit) -> list[How]:
    return sorted({_how(weapon) for weapon in unit.warscroll.weapons})


def _how(weapon: Weapon) -> How:
    return "ranged" if weapon.is_ranged else "melee"


def weapon_lines(state: State, unit: Unit) -> list[WeaponLine]:
    """Before anything that depends on the target."""
    return [_weapon_line(state, unit, weapon) for weapon in unit.warscroll.weapons]


def _weapon_line(state: State, unit: Unit, weapon: Weapon) -> WeaponLine:
    found = what_applies(state, unit, ATTACKING, how=_how(weapon), explain=False).modifiers
    attack = Attack(
        (Armed(weapon),),
        Target(),
        tuple(filter(can_apply, found)),
        charged="charged" in unit.marks,
        edition=state.edition,
    )
    own = [modifier for modifier in attack.modifiers if not why_not(attack, weapon, modifier)]
    attacks, hit, wound, damage = (
        parse_dice(weapon.attacks),
        weapon.hit,
        weapon.wound,
        parse_dice(weapon.damage),
    )
    for batch in batches(attack):
        attacks, hit, wound, damage = batch.all_attacks, batch.hit.needs, batch.wound.needs, batch.damage
    rend = [max(0, weapon.rend + total(own, "rend")), *(each.value for each in of_stat(own, "set_rend"))][-1]
    reach = [_amount("Range", weapon.range + total(own, "range"), weapon.range, '"')] if weapon.range else []
    numbers = (
        *reach,
        _dice("Attacks", attacks, weapon.attacks),
        _roll("Hit", hit, weapon.hit),
        _roll("Wound", wound, weapon.wound),
        _amount("Rend", rend, weapon.rend),
        _dice("Damage", damage, weapon.damage),
    )
    granted = tuple(each.text or str(each) for each in of_stat(own, "grant", "crit_on"))
    return WeaponLine(weapon.name, carriers(unit, weapon), numbers, weapon.abilities, granted)


def _move(printed: str | None, modifiers: tuple[Modifier, ...]) -> Number:
    """It is set, then halved, then added to (27)."""
    was = f'{printed}"' if printed else NONE
    base = [printed, *(each.dice or str(each.value) for each in of_stat(modifiers, "set_move"))][-1]
    if not base or not of_stat(modifiers, *_MOVING):
        return Number("Move", was, was)
    dice, halved, changes = parse_dice(base), of_stat(modifiers, "half_move"), of_stat(modifiers, "move")
    if dice.is_random or any(each.dice for each in changes):
        now = f"{base}{'/2' if halved else ''}{''.join(each.amount for each in changes)}"
        return Number("Move", f'{now}"', was, bool(halved) or total(changes, "move") < 0)
    inches = max(1, dice.bonus / (2 if halved else 1) + total(changes, "move"))
    return Number("Move", f'{inches:g}"', was, inches < parse_dice(printed or "0").highest)


def _control(printed: int, modifiers: tuple[Modifier, ...]) -> Number:
    """A bonus is to the unit's score and not to each model's Control, so it stands apart: `2+3`."""
    each = [printed, *(setting.value for setting in of_stat(modifiers, "set_control"))][-1]
    bonus = total(modifiers, "control")
    return Number("Control", f"{each}{signed(bonus) if bonus else ''}", str(printed), each + bonus < printed)


def _amount(label: str, now: int, printed: int, unit: str = "") -> Number:
    return Number(label, f"{now}{unit}", f"{printed}{unit}", now < printed)


def _dice(label: str, now: Dice, printed: str) -> Number:
    return Number(label, str(now), printed, now.highest < parse_dice(printed).highest)


def _roll(label: str, now: int | None, printed: int | None) -> Number:
    now, printed = now or NEVER, printed or NEVER
    shown, was = (NONE if needs >= NEVER else f"{needs}+" for needs in (now, printed))
    return Number(label, shown, was, now > printed)
