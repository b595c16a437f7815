"""What an ability does once it is paid for, or once its spell is cast."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.dice.notation import MAX_NUMBER, Dice, parse_dice
from companion.game.event import Event
from companion.game.events.units.abilities import EffectsGiven
from companion.game.events.units.counters import TallyChanged
from companion.game.events.units.damage import Healed, ModelsReturned
from companion.game.events.units.status import Marked
from companion.game.forces.abilities import is_standing
from companion.game.forces.conditions import Scene, reaches
from companion.game.forces.gains import is_automatic
from companion.game.state import State
from companion.game.units import Unit
from companion.resolution.abilities.gates import gate_of, how_many, is_for_each_target, passes, roll_gate
from companion.resolution.abilities.targets import MARKS, pick_targets
from companion.resolution.actor import Actor
from companion.resolution.damage import inflict
from companion.resolution.tool import Events
from companion.rules.effect_wording import change_in_words, conditions_in_words
from companion.rules.effects import Condition, Effect, Reading, Roll, Target
from companion.rules.modifiers import Modifier
from companion.rules.profiles import Ability
from companion.rules.steps import Choice, Note, Procedure, rolled

# A characteristic that becomes random is rolled anew for each attack.
_STAY_RANDOM = ("set_attacks", "set_damage")
_ABOUT_A_UNIT = re.compile(r"\b(it|its|they|their|that unit|those units|the targets?)\b|^(wholly )?within")


def _is_about_each(condition: Condition) -> bool:
    """Whether the answer can differ between the units that an effect is on."""
    return condition.of == "unit" and (not condition.is_switch or bool(_ABOUT_A_UNIT.search(condition.text)))


def effects_of_use(ability: Ability) -> list[Effect]:
    """Those that come only when the player uses it."""
    reading = ability.reading
    effects = reading.effects if reading and not reading.off else ()
    return [effect for effect in effects if not is_standing(ability, effect) and not is_automatic(effect)]


def carry_out(actor: Actor, ability: Ability, casting: int | None = None, spent: int = 0) -> Events:
    """`actor` has the unit that uses it, if one does. `casting` is its casting or chanting roll."""
    effects = effects_of_use(ability)
    if actor.state is None or ability.reading is None or not effects:
        return []
    return (yield from _Use(actor, ability.name, ability.reading, effects, casting, spent).run())


@dataclass
class _Use:
    actor: Actor
    name: str
    reading: Reading
    effects: list[Effect]
    casting: int | None
    spent: int

    picked: list[tuple[int, ...]] = field(default_factory=list)
    # By the target that they were rolled for, or None.
    results: dict[int | None, list[int]] = field(default_factory=dict)
    answers: dict[tuple[Condition, int | None], bool] = field(default_factory=dict)
    groups: dict[Target, list[Unit]] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)

    @property
    def state(self) -> State:
        assert self.actor.state is not None
        return self.actor.state

    def scene(self, unit: Unit | None = None) -> Scene:
        rolls = {} if self.casting is None else {"casting": self.casting}
        source = self.actor.unit
        return Scene(
            self.state, self.actor.player, unit or source, source, None, None, self.picked, rolls, self.name
        )

    def run(self) -> Events:
        yield from self._pick_options()
        for index, target in enumerate(self.reading.targets):
            effects = [e for e in self.effects if (e.on, e.target) == ("target", index)]
            units = (
                (yield from pick_targets(self.scene(), target, effects)) if self._needs_target(index) else []
            )
            self.picked.append(tuple(unit.id for unit in units))
        for effect in self.effects:
            if effect.stat != "roll":
                yield from self._apply(effect)
        if not self.events:
            yield Note("Nothing happens")
        return self.events

    def _pick_options(self) -> Procedure[None]:
        left = list(dict.fromkeys(effect.option for effect in self.effects if effect.option))
        chosen = [""]
        while left and len(chosen) <= self.reading.picks:
            words = tuple(self._option_in_words(option) for option in left)
            chosen.append(left.pop((yield Choice("Which effect?", words)).value if len(left) > 1 else 0))
        self.effects = [effect for effect in self.effects if effect.option in chosen]

    def _option_in_words(self, option: str) -> str:
        changes = (change_in_words(effect) for effect in self.effects if effect.option == option)
        return f"{option}: {', '.join(dict.fromkeys(changes))}"[:160]

    def _needs_target(self, index: int) -> bool:
        """A further target may be only for a high casting or chanting roll."""
        failed = self.scene().failed(self.reading.targets[index].needs)
        return all(each.test != "casting" for each in failed) and any(
            (effect.on, effect.target) == ("target", index)
            or any((each.test, each.least) == ("picked", index) for each in (*effect.needs, *effect.when))
            for effect in self.effects
        )

    # Whom it reaches, and how many times

    def _apply(self, effect: Effect) -> Procedure[None]:
        needs = [each for each in effect.needs if each.test != "roll"]
        when = list(effect.when)
        if effect.happens_once:
            needs, when = needs + when, []
        else:
            # Which unit is which cannot change, so that is not asked again at every roll.
            fixed = [each for each in when if each.test in ("picked", "source") and each.of == "unit"]
            needs, when = needs + fixed, [each for each in when if each not in fixed]
        if effect.stat == "counter" and effect.on != "target":
            if times := (yield from self._times(effect, None, needs)):
                amount = yield from self._amount(effect, times)
                self._play([TallyChanged(player=self.actor.player, name=effect.text or self.name, by=amount)])
            return
        units, needs = yield from self._reached(effect, needs)
        given: dict[int, list[int]] = {}
        for unit in units:
            if not (times := (yield from self._times(effect, unit, needs))):
                continue
            if effect.happens_once:
                yield from self._happen(effect, self.state.forces.unit(unit.id), times)
            else:
                given.setdefault(times, []).append(unit.id)
        for times, ids in given.items():
            self._give(effect, (yield from self._modifier(effect, times)), ids, tuple(when))

    def _reached(
        self, effect: Effect, needs: list[Condition]
    ) -> Procedure[tuple[list[Unit], list[Condition]]]:
        """And what is still to be asked of each. Of a whole side, the players pick those in range."""
        scene = self.scene()
        near = [each for each in needs if each.is_switch and _is_about_each(each)]
        if effect.on in ("self", "target") or not near:
            standing = (
                unit for unit in self.state.forces.units if not unit.destroyed and unit.place != "away"
            )
            present = (unit for unit in standing if unit.on_table or not effect.happens_once)
            return [unit for unit in present if reaches(effect, scene, unit)], needs
        key = effect.model_dump(include={"keywords", "without", "others"})
        target = Target(side=effect.on, count=0, needs=tuple(near), **key)
        if target not in self.groups:
            self.groups[target] = yield from pick_targets(scene, target, [effect])
        return self.groups[target], [each for each in needs if each not in near]

    def _times(self, effect: Effect, unit: Unit | None, needs: list[Condition]) -> Procedure[int]:
        """What its amount is multiplied by for this unit; 0 if it does not happen."""
        scene = self.scene(unit)
        if any(each.test not in MARKS for each in scene.failed(needs)):
            return 0
        if not (yield from self._all_hold(needs, unit)):
            return 0
        if not gate_of(effect) and effect.per not in ("roll", "success"):
            return (yield from self._counted(effect, scene))
        passed = [result for result in (yield from self._results(effect, unit)) if passes(effect, result)]
        if effect.per in ("roll", "success"):
            return sum(passed) if effect.per == "roll" else len(passed)
        return (yield from self._counted(effect, scene)) if passed else 0

    def _counted(self, effect: Effect, scene: Scene) -> Procedure[int]:
        if effect.per != "asked":
            return self.spent if effect.per == "spent" else scene.times(effect)
        who = f"{self.state.forces.label(scene.unit)}. " if scene.unit else ""
        return (yield from how_many(f"{who}How many: {effect.text}?"))

    def _all_hold(self, needs: Iterable[Condition], unit: Unit | None) -> Procedure[bool]:
        for condition in needs:
            plain = condition.model_copy(update={"negated": False})
            holds = self.scene(unit).holds(plain)
            wanted = any(plain in effect.needs for effect in self.effects)
            if holds is None or (not holds and wanted and plain.test in MARKS):
                about = unit if unit and _is_about_each(plain) else self.actor.unit
                holds = yield from self._ask(plain, about)
                if holds and about and plain.test == "charged":
                    # Its weapons and other abilities depend on that too.
                    self._play([Marked(unit=about.id, mark="charged")])
            if holds == condition.negated:
                return False
        return True

    def _ask(self, condition: Condition, about: Unit | None) -> Procedure[bool]:
        """Once, and for all of several targets at a stroke unless the players say that they differ."""
        key, question = (
            (condition, about.id if about else None),
            f"Is this so: {conditions_in_words([condition])}?",
        )
        group = next((each for each in self.picked if about and about.id in each and len(each) > 1), ())
        if (
            _is_about_each(condition)
            and group
            and not any((condition, each) in self.answers for each in group)
        ):
            answer = (yield Choice(question, ("Yes, for all", "No", "For some of them"))).value
            if answer < 2:
                self.answers |= {(condition, each): not answer for each in group}
        if key not in self.answers:
            who = f"{self.state.forces.label(about)}. " if about else ""
            self.answers[key] = not (yield Choice(who + question, ("Yes", "No"))).value
        return self.answers[key]

    def _results(self, effect: Effect, unit: Unit | None) -> Procedure[list[int]]:
        roll = self.reading.roll or Roll()
        targets: list[Unit | None] = [None]
        if is_for_each_target(roll):
            picked = [self.state.forces.unit(each) for group in self.picked for each in group]
            targets = [unit] if effect.on != "self" or not picked else list(picked)
        for target in targets:
            key = target.id if target else None
            if key not in self.results:
                bonus = 0
                for each in self.effects:
                    if each.stat == "roll" and (yield from self._all_hold(each.needs, target or unit)):
                        bonus += each.value * self.scene(target or unit).times(each)
                name = f"Roll for {self.state.forces.label(target)}"[:120] if target else self.name
                self.results[key] = yield from roll_gate(
                    name, roll, self.effects, bonus, self.actor.unit, target
                )
        return [result for target in targets for result in self.results[target.id if target else None]]

    # What it does to them

    def _dice(self, effect: Effect, times: int) -> Dice:
        times *= abs(effect.value)
        return parse_dice(effect.dice).times(times) if effect.dice else Dice(bonus=min(MAX_NUMBER, times))

    def _amount(self, effect: Effect, times: int) -> Procedure[int]:
        amount = min(99, (yield from rolled(change_in_words(effect)[:120], self._dice(effect, times))))
        return -amount if effect.value < 0 else amount

    def _happen(self, effect: Effect, unit: Unit, times: int) -> Procedure[None]:
        if not unit.on_table:
            return
        if effect.stat == "mortal":
            victim = self.actor.of(unit)
            self._play((yield from inflict(self.actor, victim, self._dice(effect, times), self.name)))
            return
        amount = yield from self._amount(effect, times)
        if effect.stat == "heal":
            self._play([Healed(unit=unit.id, points=max(0, amount))])
        elif effect.stat == "return" and (models := min(amount, unit.slain)) > 0:
            self._play([ModelsReturned(unit=unit.id, models=models)])
        elif effect.stat in ("counter", "token"):
            holder = unit.id if effect.stat == "token" else None
            self._play(
                [
                    TallyChanged(
                        player=self.actor.player, name=effect.text or self.name, by=amount, unit=holder
                    )
                ]
            )

    def _modifier(self, effect: Effect, times: int) -> Procedure[Modifier]:
        if not effect.dice or effect.stat in _STAY_RANDOM:
            return effect.modifier(self.name, times)
        amount = yield from self._amount(effect, times)
        return effect.model_copy(update={"dice": "", "value": amount}).modifier(self.name)

    def _give(
        self, effect: Effect, modifier: Modifier, units: list[int], when: tuple[Condition, ...]
    ) -> None:
        names_targets = any(each.test == "picked" for each in when)
        event = EffectsGiven(
            player=self.actor.player,
            units=tuple(units),
            modifiers=(modifier,),
            lasts=effect.lasts or "round",
            when=when,
            source=self.actor.unit.id if self.actor.unit else None,
            picked=tuple(self.picked) if names_targets else (),
        )
        last = self.events[-1] if self.events else None
        self._play([event])
        # One line of the log for all that the same units get.
        if isinstance(last, EffectsGiven) and last.model_copy(update={"modifiers": (modifier,)}) == event:
            self.events[-2:] = [last.model_copy(update={"modifiers": (*last.modifiers, modifier)})]

    def _play(self, events: list[Event]) -> None:
        self.events += events
        self.actor = self.actor.after(events)
