"""Who rolls, and the points at which a season changes the rolls.

Every procedure is written once, for an `Actor`. A tracked unit gives it numbers and takes its events. With
no unit the players set those numbers, and there is nothing for the events to change.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, Literal

from companion.base.frozen import replace
from companion.dice.notation import Dice, parse_dice
from companion.game import specials
from companion.game.event import Event
from companion.game.events.specials import CounterChanged
from companion.game.events.units.status import Used
from companion.game.forces.applying import Applying, modifiers_on, what_applies
from companion.game.game import advance
from companion.game.setup import Player
from companion.game.state import State
from companion.game.units import Unit
from companion.resolution.tool import Events, Offer, Setting, Tool
from companion.rules import casting
from companion.rules.editions import Edition
from companion.rules.modifiers import Modifier, Stat
from companion.rules.profiles import Ability
from companion.rules.sequence import Outcome
from companion.rules.steps import Choice, Procedure
from companion.rules.throws import STATS, Kind, Throw

SeasonalRoll = Literal["damage", "cast", "unbind"]

BONUS = Setting("Modifier", 0, -9, 9)
MAY_REROLL = Setting("May re-roll")


def after(state: State, events: Iterable[Event]) -> State:
    return reduce(advance, events, state)


@dataclass(frozen=True)
class Actor:
    edition: Edition
    season: "Season"
    state: State | None = None
    player: Player = 0
    unit: Unit | None = None
    # What the players have set: numbers by the name of their setting, and a dice expression.
    numbers: Mapping[str, int] = field(default_factory=dict)
    expression: str = ""
    opted: frozenset[str] = frozenset()  # The names of the offers that are on, for anyone in this roll.

    def __getitem__(self, setting: Setting) -> int:
        if self.unit and setting.known:
            return setting.known(self.unit)
        return max(setting.least, min(setting.most, self.numbers.get(setting.name, setting.default)))

    def dice(self, usual: str) -> Dice:
        return parse_dice(self.expression or usual)

    @property
    def name(self) -> str:
        return self.state.forces.label(self.unit) if self.state and self.unit else ""

    def has(self, keyword: str) -> bool:
        """With no unit, it may be anything."""
        return self.unit is None or self.unit.warscroll.has(keyword)

    # The others on the table

    def of(self, unit: Unit) -> "Actor":
        return Actor(self.edition, self.season, self.state, unit.player, unit, opted=self.opted)

    @property
    def opponent(self) -> "Actor":
        return replace(self, player=1 - self.player, unit=None)

    def friends(self) -> list[Unit]:
        return self.state.forces.on_table(self.player) if self.state and self.unit else []

    def enemies(self) -> list[Unit]:
        return self.state.forces.on_table(1 - self.player) if self.state and self.unit else []

    def pick(self, question: str, units: list[Unit]) -> Procedure["Actor | None"]:
        options = list(map(self.of, units))
        if len(options) < 2:
            return options[0] if options else None
        names = tuple(option.name for option in options)
        return options[(yield Choice(question, names, tuple(unit.id for unit in units))).value]

    # What changes its rolls

    def applying(
        self,
        stats: Collection[Stat],
        foe: Unit | None = None,
        how: Literal["melee", "ranged"] | None = None,
        explain: bool = True,
    ) -> Applying:
        if self.state and self.unit:
            return what_applies(self.state, self.unit, stats, foe=foe, how=how, explain=explain)
        return Applying()

    def bearing_on(self, kind: Kind) -> Applying:
        """What applies to a kind of roll, with the players' own `BONUS` and `MAY_REROLL`."""
        found = self.applying(STATS[kind])
        return replace(found, modifiers=(*found.modifiers, *self._by_hand(kind)))

    def modifiers_to(self, kind: Kind) -> tuple[Modifier, ...]:
        """Those of `bearing_on`, without the cost of finding what was left out."""
        found = modifiers_on(self.state, self.unit, *STATS[kind]) if self.state and self.unit else ()
        return (*found, *self._by_hand(kind))

    def _by_hand(self, kind: Kind) -> list[Modifier]:
        added, reroll = STATS[kind][:2]
        given = {added: self[BONUS], reroll: self[MAY_REROLL]}
        return [Modifier(stat=stat, value=value) for stat, value in given.items() if value]

    # What its rolls change

    def after(self, events: list[Event]) -> "Actor":
        return self.at(after(self.state, events)) if self.state and events else self

    def at(self, state: State) -> "Actor":
        """The same roller later in its game."""
        if self.state is None or self.state is state:
            return self
        return replace(self, state=state, unit=state.forces.unit(self.unit.id) if self.unit else None)

    def does(self, event: Callable[..., Event], **fields: Any) -> list[Event]:
        return [event(unit=self.unit.id, **fields)] if self.unit else []

    def uses(self, **fields: Any) -> list[Event]:
        return self.does(Used, player=self.player, **fields)

    def counter(self, name: str) -> int:
        """Its player's. 0 with no game, or in a pack without that counter."""
        if self.state is None:
            return 0
        kept = (counter for counter in specials.counters(self.state) if counter.name == name)
        return sum(specials.counter_value(self.state, counter, self.player) for counter in kept)

    def counts_up(self, name: str, by: int) -> list[Event]:
        kept = self.state and any(counter.name == name for counter in specials.counters(self.state))
        return [CounterChanged(counter=name, player=self.player, by=by)] if by and kept else []


@dataclass(frozen=True)
class Eruption:
    """A season's way to make a few single melee attacks, whose natural 6s and 1s deal mortal damage."""

    name: str
    label: str
    attacks: int
    declared: list[Event]
    warnings: list[str]
    # Given the attacker and the target once the damage is dealt, the attacks made, and how they fell.
    aftermath: Callable[[Actor, Actor, int, Outcome], Events]


class Season:
    """The core rules, at each point where a season may change them."""

    def tools(self, actor: Actor) -> list[Tool]:
        return []

    def settings(self, actor: Actor, roll: SeasonalRoll) -> tuple[Setting, ...]:
        """What stands in for the season's counters when there is no game to keep them."""
        return ()

    def eruption(self, attacker: Actor) -> Eruption | None:
        return None

    def damage_offers(self, victim: Actor) -> tuple[Offer, ...]:
        """What `after_wards` could ask."""
        return ()

    def after_wards(self, victim: Actor, pool: int) -> Procedure[tuple[int, list[Event]]]:
        """What is left of the damage pool, and what that cost."""
        yield from ()
        return pool, []

    def gifts_of_power(self, hero: Actor) -> dict[str, list[Event]]:
        """What else a Hero may draw from a Place of Power."""
        return {}

    def spells(self, wizard: Actor) -> list[Ability]:
        return []

    def casting_roll(self, wizard: Actor, value: int) -> Throw:
        return casting.casting_roll(value, wizard.modifiers_to("cast"))

    def cast(self, wizard: Actor, throw: Throw) -> Procedure[tuple[casting.Casting, list[Event]]]:
        return (yield from casting.cast(throw, wizard.edition)), []

    def unbind(self, wizard: Actor, throw: Throw) -> Procedure[tuple[bool, list[Event]]]:
        return (yield from throw.roll()).made, []

    def unbinds_again(self, wizard: Actor) -> bool:
        """Whether a success leaves it its unbind."""
        return False

    def spell_effect(self, wizard: Actor, name: str) -> Events:
        yield from ()
        return []
