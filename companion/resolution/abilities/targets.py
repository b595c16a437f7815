"""Picking an ability's targets. The eligible are offered first, and the table can overrule that."""

from collections.abc import Sequence

from companion.base.frozen import replace
from companion.game.forces.conditions import Scene, is_on_side, matches
from companion.game.forces.doubles import is_of_the_other_army
from companion.game.state import State
from companion.game.units import Unit
from companion.rules.effect_wording import target_in_words
from companion.rules.effects import Effect, Target
from companion.rules.modifiers import ATTACKING
from companion.rules.steps import Choice, Procedure

_ANOTHER = "Another unit"
_HARMFUL = ("mortal", "strike_last", "no_ward", "no_crits", "half_move")
# Players who roll their own dice may not have told the app of these.
MARKS = ("charged", "ran", "retreated", "fought")


def eligible(scene: Scene, target: Target) -> list[Unit]:
    source = scene.source.id if scene.source else None
    return [
        unit
        for unit in scene.state.forces.on_table()
        if is_on_side(unit, target.side, scene.owner)
        and matches(unit, target)
        # Terrain and manifestations are targets only where the text names them.
        and (unit.warscroll.kind == "unit" or _names_its_kind(unit, target))
        and not is_of_the_other_army(scene.state, scene.owner, scene.name, unit)
        and not (target.others and unit.id == source)
        and not replace(scene, unit=unit).failed(target.needs)
    ]


def _names_its_kind(unit: Unit, target: Target) -> bool:
    wanted = " ".join(target.keywords).casefold()
    return any(
        word in wanted for word in (unit.warscroll.kind, "endless", "invocation", unit.name.casefold())
    )


def _harms(effect: Effect) -> bool:
    if effect.stat.endswith("_against"):
        return effect.value > 0
    return effect.value < 0 or effect.stat in _HARMFUL


def _lacks_the_weapon(unit: Unit, effect: Effect) -> bool:
    kinds = {"ranged" if weapon.is_ranged else "melee" for weapon in unit.warscroll.weapons}
    return effect.stat in ATTACKING and effect.only is not None and effect.only not in kinds


def pick_targets(scene: Scene, target: Target, effects: Sequence[Effect]) -> Procedure[list[Unit]]:
    harms = any(map(_harms, effects))

    def unlikely(unit: Unit) -> tuple[int, ...]:
        is_friend, is_foe = unit.player == scene.owner, scene.source and unit.id in scene.source.foes
        wasted = bool(effects) and all(_lacks_the_weapon(unit, effect) for effect in effects)
        engaged = scene.state.forces.in_combat(unit)
        return is_friend == harms, wasted, not is_foe, not engaged, -unit.health_left

    offered = sorted(eligible(scene, target), key=unlikely)
    unknown = any(replace(scene, unit=unit).unknown(target.needs) for unit in offered)
    if not target.count and not unknown and all(each.test not in MARKS for each in target.needs):
        return offered
    on_side = [unit for unit in scene.state.forces.on_table() if is_on_side(unit, target.side, scene.owner)]
    question, picked = f"Pick {target_in_words(target)}", list[Unit]()
    while not target.count or len(picked) < target.count:
        left = [unit for unit in offered if unit not in picked]
        answers: dict[str, list[Unit]] = {}
        if len(left) > 1 and (not target.count or len(picked) + len(left) <= target.count):
            answers[f"All {len(left)}"] = left
        answers |= {label: [unit] for label, unit in zip(labels(scene.state, left), left, strict=True)}
        if picked and not left:
            break
        if len(offered) < len(on_side):
            answers[_ANOTHER] = []
        answers["No more" if picked else "No target"] = []
        ids = tuple(units[0].id if len(units) == 1 else None for units in answers.values())
        choice = Choice("Another target?" if picked else question, tuple(answers), ids)
        answer = list(answers)[(yield choice).value]
        if answer == _ANOTHER and not answers[answer]:
            offered = sorted(on_side, key=unlikely)
        elif answers[answer]:
            picked += answers[answer]
        else:
            break
    return picked


def labels(state: State, units: Sequence[Unit]) -> list[str]:
    """With its player's name, where both armies have a unit of that name."""
    names = [state.forces.label(unit) for unit in units]
    return [
        f"{name} ({state.name(unit.player)})" if names.count(name) > 1 else name
        for unit, name in zip(units, names, strict=True)
    ]
