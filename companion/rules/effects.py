"""One vocabulary of effects: what changes, on whom, when it holds and for how long.

Abilities, commands, cards, twists and terrain are all written in it. The models are flat and their fields
have defaults, because they travel in QR codes with the defaults left out.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Annotated, Literal, get_args

from pydantic import Field

from companion.base.model import Model
from companion.dice.notation import DiceOrBlank
from companion.rules.modifiers import Modifier, Stat
from companion.rules.phases import Phase, Span

Words = Annotated[str, Field(max_length=120)]
Clause = Annotated[str, Field(max_length=400)]
Number = Annotated[int, Field(ge=0, le=200)]
# Each is a run of keywords or a warscroll's name, or alternatives: ("Bloodbound Hero", "Infantry|Cavalry").
Keywords = Annotated[tuple[Words, ...], Field(max_length=12)]

# What happens once, where a `Stat` lasts. A counter is an army's and a token a unit's; `text` names them.
# "roll" adds to the ability's own roll.
Outcome = Literal["mortal", "heal", "return", "counter", "token", "roll"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

Side = Literal["friendly", "enemy", "any"]  # Seen from the owner of the ability.

Test = Literal[
    # Switches, which start off and show `text`. "unread" is a clause that was not understood.
    "table", "unread",
    # Of the unit that `of` names. "source" is the unit with the ability, "picked" its target number `least`.
    "charged", "ran", "retreated", "fought", "in_combat", "damaged", "warded", "general", "source",
    "picked", "keywords",
    # Its numbers lie between `least` and `most`.
    "models", "starting_models", "damage_points",
    # Of the game, seen from the owner.
    "phase", "round", "own_turn", "underdog",
    # The army's counter, or the unit's token, that `text` names lies between `least` and `most`.
    "counter", "token",
    # Gates: the ability's own roll, and the casting or chanting roll, lie between `least` and `most`.
    "roll", "casting",
]  # fmt: skip

# What the app notices by itself, seen from the owner.
Trigger = Literal[
    "friend_destroyed", "enemy_destroyed", "round_start", "turn_start", "own_turn_start", "priority_lost",
    "objective_lost", "spell_cast", "spell_unbound", "miscast",
]  # fmt: skip


class Units(Model):
    """Those with all of `keywords` and none of `without`."""

    keywords: Keywords = ()
    without: Keywords = ()

    def match(self, has: Callable[[str], bool]) -> bool:
        def has_one_of(alternatives: str) -> bool:
            return any(map(has, alternatives.split("|")))

        return all(map(has_one_of, self.keywords)) and not any(map(has_one_of, self.without))


class Condition(Units):
    test: Test = "table"
    # The unit that is affected, the unit with the ability, or the other unit in an attack.
    of: Literal["unit", "source", "foe"] = "unit"
    negated: bool = False
    text: Clause = ""
    least: Number = 0
    most: Number | None = None
    phases: Annotated[tuple[Phase, ...], Field(max_length=8)] = ()

    @property
    def is_switch(self) -> bool:
        return self.test in ("table", "unread")

    def spans(self, number: int) -> bool:
        return self.least <= number and (self.most is None or number <= self.most)


Conditions = Annotated[tuple[Condition, ...], Field(max_length=8)]


class Effect(Units):
    # What changes. The amount is `value`, times a roll of any `dice`, times what `per` counts: the ability's
    # roll, its dice that pass the gate, the points spent on it, the counter or token in `text`, the damage
    # points of the unit, or what `text` describes and the player is asked to count.
    stat: Stat | Outcome
    value: Annotated[int, Field(ge=-99, le=99)] = 1
    dice: DiceOrBlank = ""
    per: Literal["roll", "success", "spent", "counter", "token", "damage", "asked"] | None = None
    text: Words = ""  # The weapon ability or keyword gained, the counter, or the note.
    only: Literal["melee", "ranged"] | None = None
    weapon: Words = ""  # By name, several parted by "|". "Companion" is those weapons alone.
    companions: bool = False  # A bonus that reaches Companion weapons too.

    # On whom, narrowed by `keywords` and `without`. For a command or a twist, "self" is the unit picked.
    on: Literal["self", "target", "friendly", "enemy", "any"] = "self"
    target: Annotated[int, Field(ge=0, le=3)] = 0  # Which of the declared targets.
    others: bool = False  # Not the unit with the ability.

    # When. `needs` is settled once, as the ability is used; `when` is asked again at every roll.
    needs: Conditions = ()
    when: Conditions = ()
    option: Words = ""  # The choice that it belongs to. An effect with none comes with every choice.
    trigger: Trigger | None = None  # For a counter or token that is gained without being asked for.

    # How long. None is as long as the passive ability or the situation that gives it, or else the round.
    lasts: Span | None = None
    stacks: bool = False  # An exception to "no effect applies twice" (28).

    @property
    def happens_once(self) -> bool:
        return self.stat in OUTCOMES

    @property
    def is_blank(self) -> bool:
        """A change of 0, which is how a pack's setting takes an effect away."""
        return self.value == 0 and self.stat != "control_cap" and not self.stat.startswith("set_")

    def modifier(self, source: str = "", times: int = 1) -> Modifier:
        """What the dice get of it, once it is known to apply."""
        shared = dict(zip(_SHARED, _shared_values(self), strict=True))
        return Modifier(source=source, **shared | {"value": max(-99, min(99, self.value * times))})


_SHARED = tuple(field for field in Modifier.model_fields if field != "source")
_shared_values = attrgetter(*_SHARED)

Effects = Annotated[tuple[Effect, ...], Field(max_length=40)]


class Target(Units):
    """Units that are picked as the ability is declared."""

    side: Side = "friendly"
    count: Number = 1  # At most; 0 is each one that is eligible.
    others: bool = False
    needs: Conditions = ()


class Roll(Model):
    """The ability's own roll, which "roll" conditions look at."""

    dice: DiceOrBlank = "D6"
    count: Annotated[int, Field(ge=1, le=99)] = 1  # So many separate rolls, times what `per` counts.
    # The models in the unit with the ability; the models, slain models or damage points of the target.
    # "asked" is a number that the player gives.
    per: Literal["own_model", "model", "slain", "damage", "asked"] | None = None
    each_target: bool = False  # Rolled afresh for each target, as it is when `per` counts in the target.


class Cost(Model):
    """Paid from a counter. Command points are on the `Ability`."""

    counter: Words
    points: Number = 1  # 0 is any number, for effects that are per "spent".
    token: bool = False  # From the tokens of the unit that uses it.
    unlocks: bool = False  # Paid once in the battle. Until then the ability does nothing.


class Tally(Model):
    """A counter whose start or limit the text gives. Any other appears as soon as an effect names it."""

    name: Words
    start: Number = 0
    most: Number = 99
    token: bool = False
    lapses: Literal["turn", "round"] | None = None


class Reading(Model):
    """What an ability does, as far as its text was understood."""

    read: Literal["whole", "part", "none"] = "whole"
    effects: Effects = ()
    targets: Annotated[tuple[Target, ...], Field(max_length=4)] = ()
    roll: Roll | None = None
    cost: Cost | None = None
    picks: Annotated[int, Field(ge=1, le=9)] = 1  # How many of the options.
    counters: Annotated[tuple[Tally, ...], Field(max_length=4)] = ()

    # The player's changes. `corrected` is a digest of the text that they saw, to tell when that has changed.
    corrected: Annotated[str, Field(max_length=16)] = ""
    off: bool = False

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(effect.option for effect in self.effects if effect.option))
