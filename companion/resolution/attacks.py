"""A Shoot or Fight, from what the players have picked to the events that apply it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from companion.dice.notation import parse_dice
from companion.game.event import Event
from companion.game.events.units.damage import Attacked, Damaged
from companion.game.events.units.status import Marked
from companion.game.forces.applying import Applying, LeftOut
from companion.game.forces.casualties import CHAMPION, roles
from companion.resolution.actor import Actor, Eruption
from companion.resolution.attack_options import Option, attack_options
from companion.resolution.damage import suffer, target_of
from companion.resolution.orders import orders
from companion.resolution.picks import How, Picks
from companion.resolution.shares import Share, arms, share, single_attacks
from companion.resolution.tool import Events, Tool
from companion.rules.attack import Attack
from companion.rules.batches import can_apply, weapon_abilities, why_not
from companion.rules.damage import allocate
from companion.rules.modifiers import ATTACKING, DEFENDING, Modifier, of_stat
from companion.rules.sequence import as_totalled, resolve
from companion.rules.steps import Note, by_the_opponent
from companion.rules.weapon_abilities import Crit


def ways_to_attack(attacker: Actor) -> dict[How, str]:
    """Each with its name."""
    ranged = {weapon.is_ranged for weapon in attacker.unit.warscroll.weapons} if attacker.unit else {False}
    ways: dict[How, str] = {"fight": "Fight"} if False in ranged else {}
    if True in ranged:
        ways["shoot"] = "Shoot"
    if "fight" in ways and (eruption := attacker.season.eruption(attacker)):
        ways["erupt"] = eruption.label
    return ways


def usual_way(attacker: Actor) -> How:
    """A unit shoots in the shooting phase, or if that is all it can do."""
    ways, shooting = ways_to_attack(attacker), attacker.state and attacker.state.phase == "shooting"
    return "shoot" if "shoot" in ways and (shooting or "fight" not in ways) else "fight"


def usual_target(attacker: Actor, how: How) -> int | None:
    """A unit fights the one enemy that it is known to be in combat with."""
    foes = [each.id for each in attacker.enemies() if attacker.unit and each.id in attacker.unit.foes]
    return foes[0] if how != "shoot" and len(foes) == 1 else None


def reaching(attack: Attack, side: Applying) -> Applying:
    """What reaches none of the attack's weapons is named as left out, and not as applied."""

    def why(modifier: Modifier) -> str:
        if not can_apply(modifier):
            return "its amount is rolled, so add it by hand"
        reasons = [why_not(attack, armed.weapon, modifier) for armed in attack.weapons]
        return reasons[0] if reasons and all(reasons) else ""

    missed = [LeftOut(m.source or str(m), f"{m}: {why(m)}") for m in side.modifiers if why(m)]
    kept = tuple(modifier for modifier in side.modifiers if not why(modifier))
    return replace(side, modifiers=kept, left_out=(*missed, *side.left_out))


@dataclass(frozen=True)
class Engagement:
    """Either side may be a tracked unit, or the numbers typed into `picks`."""

    attacker: Actor
    target: Actor
    picks: Picks
    # Off for an attack that is only weighed up, where nobody reads what was left out.
    explain: bool = True

    def _with(self, picks: Picks) -> Attack:
        return Engagement(self.attacker, self.target, picks, explain=False).attack

    @cached_property
    def eruption(self) -> Eruption | None:
        return self.attacker.season.eruption(self.attacker) if self.picks.how == "erupt" else None

    @cached_property
    def options(self) -> list[Option]:
        return attack_options(self.attacker, self.target, self.picks.how)

    def is_on(self, option: Option) -> bool:
        return option.name in (self.picks.defences if option.defends else self.picks.options)

    def flipped(self, option: Option) -> Picks:
        if option.defends:
            return replace(self.picks, defences=self.picks.defences ^ {option.name})
        return replace(self.picks, options=self.picks.options ^ {option.name})

    def without_and_with(self, option: Option) -> tuple[Attack, Attack]:
        if any("attacks" in modifier.stat for modifier in option.modifiers):
            # The attacks have to be shared out afresh. Any other command needs no second look at the game.
            other = self._with(self.flipped(option))
            return (other, self.attack) if self.is_on(option) else (self.attack, other)
        without = self.attack.without(option.name)
        return without, without.including(*option.modifiers)

    @cached_property
    def declared(self) -> list[Event]:
        unit, charged = self.attacker.unit, self.picks.charged
        events: list[Event] = [option.order for option in self.options if option.order and self.is_on(option)]
        if unit and charged not in (None, "charged" in unit.marks):
            events.append(Marked(unit=unit.id, mark="charged", on=bool(charged)))
        return events

    @cached_property
    def _offered(self) -> list[Applying]:
        """To the attacker and to the target, once the declared commands are on them."""
        attacker = self.attacker.after(self.declared)
        target = self.target.at(attacker.state) if attacker.state else self.target.after(self.declared)
        how: Literal["melee", "ranged"] = "ranged" if self.picks.how == "shoot" else "melee"
        return [
            attacker.applying(ATTACKING, target.unit, how, self.explain),
            target.applying(DEFENDING, attacker.unit, how, self.explain),
        ]

    @cached_property
    def _unarmed(self) -> Attack:
        picks, unit = self.picks, self.attacker.unit
        return Attack(
            (),
            target_of(self.target.unit) if self.target.unit else picks.profile,
            (
                *(modifier for side in self._offered for modifier in side.modifiers if can_apply(modifier)),
                *(m for each in self.options if self.is_on(each) and not each.order for m in each.modifiers),
                *picks.modifiers,
            ),
            bool(unit and "charged" in unit.marks) if picks.charged is None else picks.charged,
            picks.mortal,
            self.attacker.edition,
            eruption=bool(self.eruption),
        )

    @cached_property
    def shares(self) -> list[Share]:
        weapons = arms(self.attacker.unit, self.picks)
        if self.eruption:
            return single_attacks(weapons, self.picks, self.eruption.attacks)
        if self.attacker.unit is None:
            return [Share(index, armed, armed.models, armed.models) for index, armed in weapons.items()]
        return [share(index, armed, self.picks, self._unarmed) for index, armed in weapons.items()]

    @cached_property
    def attack(self) -> Attack:
        return replace(self._unarmed, weapons=tuple(each.armed for each in self.shares if each.amount))

    @cached_property
    def applying(self) -> list[Applying]:
        return [reaching(self.attack, side) for side in self._offered]

    @cached_property
    def applied(self) -> tuple[Modifier, ...]:
        return reaching(self.attack, Applying(self.attack.modifiers)).modifiers

    # What else the players can say of it

    @property
    def crits(self) -> list[Crit]:
        """To choose from, where a weapon has several."""
        each = (weapon_abilities(self.attack, armed).crits for armed in self.attack.weapons)
        return [crit for crits in each if len(crits) > 1 for crit in crits]

    @cached_property
    def charging_matters(self) -> bool:
        """Whether the dice would differ if the attacker had charged, or had not."""
        other = self._with(replace(self.picks, charged=not self.attack.charged))
        gains = any(weapon_abilities(other, armed).charge for armed in other.weapons)
        return gains or other.modifiers != self.attack.modifiers

    @property
    def _several_models(self) -> bool:
        return bool(self.attacker.unit and self.attacker.unit.models > 1 and not self.eruption)

    @property
    def has_champion(self) -> bool:
        return bool(self._several_models and self.attacker.unit and CHAMPION in roles(self.attacker.unit))

    @property
    def has_random_attacks(self) -> bool:
        return bool(self.attacker.unit and not self.eruption and any(each.is_random for each in self.shares))

    @property
    def can_split(self) -> bool:
        return not self.eruption and any(each.amount < each.most for each in self.shares)

    @property
    def can_split_singly(self) -> bool:
        divisible = (
            self.has_random_attacks or self.picks.by_attacks or (self._several_models and self.can_split)
        )
        return divisible and not self.picks.spent

    def rest(self) -> Picks:
        """What is left of a split attack, for another target."""
        picks = self.picks
        spent = {each.index: picks.spent.get(each.index, 0) + each.amount for each in self.shares}
        return replace(picks.at(None), options=frozenset(), mortal=None, aimed={}, spent=spent)

    def warnings(self) -> list[str]:
        """Beyond those of its events."""
        state, unit, attack = self.attacker.state, self.attacker.unit, self.attack
        if self.eruption:
            return self.eruption.warnings
        pinned = self.picks.how == "shoot" and state and unit and state.forces.in_combat(unit)
        unable = [a.weapon.name for a in attack.weapons if not weapon_abilities(attack, a).shoot_in_combat]
        # 3rd edition lets any unit shoot at what it is fighting.
        if pinned and unable and attack.edition.weapon_abilities:
            return [f"{unable[0]} lacks Shoot in Combat, and its unit is in combat (Core 20)."]
        return []

    # Rolling it

    def tool(self) -> Tool:
        settings = self.target.season.settings(self.target, "damage")
        return Tool(
            "Attack",
            "attack",
            self._resolve,
            settings,
            checks=lambda: self._events(0),
            applying=lambda: self.applying,
            offers=self.target.season.damage_offers(self.target),
        )

    def _events(self, points: int) -> list[Event]:
        if eruption := self.eruption:
            return (
                self.declared
                + eruption.declared
                + self.target.does(Damaged, points=points, cause=eruption.name)
            )
        if self.target.unit is None:
            return self.declared
        how, applied = "shoot" if self.picks.how == "shoot" else "fight", self.applied
        return self.declared + self.attacker.does(
            Attacked, target=self.target.unit.id, how=how, points=points, applied=applied
        )

    def _resolve(self) -> Events:
        attack, target = self.attack, self.target
        total = None if self.eruption else self.picks.total
        outcome = yield from (resolve(attack) if total is None else as_totalled(attack, total))
        points, cost = yield from by_the_opponent(target.season.after_wards(target, outcome.damage))
        if target.unit is None:
            words = attack.edition.words
            yield Note(f"{words.points(points)}: {allocate(attack.target, points).summary(words)}")
        events = self._events(points) + cost
        if self.eruption:
            made = sum(each.amount for each in self.shares)
            events += yield from self.eruption.aftermath(self.attacker.after(events), target, made, outcome)
        for cause in of_stat(attack.modifiers, "strikes_back")[:1]:
            events += yield from suffer(
                self.attacker.after(events), outcome.struck_back, cause.source or "its target's saves"
            )
        attacker = self.attacker.after(events)
        for order in orders(attacker, "overexert") if self.picks.how == "fight" else ():
            if order.paid and attacker.unit and attacker.unit.on_table:
                harm = parse_dice(order.command.dice or "0")
                events += order.events + (yield from suffer(attacker, harm, order.command.name))
        return events
