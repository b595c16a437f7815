"""Advice about dice, where it is exact: chances, the best target, and what a command is worth."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from companion.base.errors import Refused
from companion.dice.distribution import SECOND
from companion.game.events.units.status import Used
from companion.game.forces.abilities import kind_of
from companion.game.setup import Player
from companion.game.state import State
from companion.game.units import Unit
from companion.resolution.abilities.using import casters, held_called, plain_roll
from companion.resolution.actor import Actor
from companion.resolution.attack_options import Option
from companion.resolution.attacks import Engagement
from companion.resolution.magic import attempt_roll
from companion.resolution.picks import Picks
from companion.resolution.seasons import in_game
from companion.rules.odds import Outlook, comparison, outlook
from companion.rules.profiles import Ability

# Advice is left out where it would hold up the screen. A phone is several times slower than a laptop.
_MOST_WORK = SECOND // 75

_MOST_TIED = 2

_outlook = lru_cache(maxsize=64)(outlook)


def best_caster(state: State, player: Player, ability: Ability) -> Unit | None:
    """Of those who may still attempt the spell or prayer, the likeliest to succeed."""

    def merit(unit: Unit) -> tuple[bool, Fraction]:
        use = Used(player=player, kind=kind_of(ability), name=ability.name, unit=unit.id)
        return not use.warnings(state), attempt_roll(in_game(state, player, unit), ability).chance()

    able = casters(state, player, ability)
    return max(able, key=merit) if len(able) > 1 else next(iter(able), None)


def magic_chance(state: State, player: Player, ability: Ability, unit: int | None = None) -> Fraction | None:
    """Of a spell or prayer, before any unbinding: by this unit, or else by the best. Others have none."""
    if kind_of(ability) == "ability":
        return None
    named = next((each for each in casters(state, player, ability) if each.id == unit), None)
    if caster := named or best_caster(state, player, ability):
        return attempt_roll(in_game(state, player, caster), ability).chance()
    holders = [held.unit for held in held_called(state, player, ability.name) if held.unit]
    user = next((each for each in holders if unit in (None, each.id)), None)
    throw = plain_roll(in_game(state, player, user), ability)
    return throw.chance() if throw else None


def prospect(attacker: Actor, target: Unit, picks: Picks) -> Outlook | None:
    """What the attack would do to this target, as the switches stand."""
    engagement = Engagement(attacker, attacker.of(target), picks.at(target.id), explain=False)
    try:
        return _outlook(engagement.attack, _MOST_WORK) if engagement.attack.weapons else None
    except Refused:
        return None


def best_targets(prospects: Mapping[int, Outlook]) -> dict[int, str]:
    """By unit id, what each of the best is best for. A wide tie names none."""
    best: dict[int, str] = {}
    for merit, figures in (
        ("Most damage", {unit: round(each.dealt, 1) for unit, each in prospects.items()}),
        ("Likeliest kill", {unit: round(each.destroy, 2) for unit, each in prospects.items()}),
    ):
        leaders = [unit for unit, figure in figures.items() if figure == max(figures.values())]
        if len(leaders) <= _MOST_TIED and len(leaders) < len(figures):
            best |= {unit: "Best" if unit in best else merit for unit in leaders}
    return best


@dataclass(frozen=True)
class Prospect:
    unit: Unit
    outlook: Outlook | None
    best_for: str
    is_foe: bool  # The two are in combat.


def prospects(attacker: Actor, picks: Picks) -> list[Prospect]:
    """Every enemy, the likeliest first: those that it is fighting, and then by the Health they would lose."""
    enemies, foes = attacker.enemies(), attacker.unit.foes if attacker.unit else ()
    outlooks = {unit.id: found for unit in enemies if (found := prospect(attacker, unit, picks))}
    units = [unit.id for unit in enemies if unit.warscroll.kind == "unit"]
    # With one left out, the best of the rest might not be the best.
    best = best_targets({each: outlooks[each] for each in units}) if outlooks.keys() >= set(units) else {}
    every = (Prospect(u, outlooks.get(u.id), best.get(u.id, ""), u.id in foes) for u in enemies)
    return sorted(
        every,
        key=lambda each: (
            not each.is_foe,
            each.unit.id not in units,
            -each.outlook.dealt if each.outlook else 0,
        ),
    )


def worth(engagement: Engagement, option: Option) -> str:
    """Of a command: `+0.8 damage, 10% to 20% to destroy`."""
    try:
        without, including = (_outlook(each, _MOST_WORK) for each in engagement.without_and_with(option))
    except Refused:
        return ""
    return comparison(without, including, engagement.attack.edition.words.damage)
