"""The units on the table."""

from dataclasses import dataclass, field
from typing import Any, Literal

from companion.army.roster import Army, Choice
from companion.base.errors import Refused
from companion.base.frozen import replace
from companion.game.setup import Player
from companion.journal.taps import FIRST_DEVICE
from companion.rules.effects import Conditions, Tally
from companion.rules.modifiers import Modifier
from companion.rules.phases import Phase, Span
from companion.rules.profiles import ModelCount, Warscroll

# Each phone numbers its new units and effects from a range of its own, so that two never pick the same id.
IDS_PER_DEVICE = 10_000

# All but "engaged" are wiped at the end of the turn.
Mark = Literal["ran", "retreated", "charged", "fell_short", "shot", "fought", "engaged"]
# "away" is a manifestation that is not summoned.
Place = Literal["table", "reserve", "away"]
UseKind = Literal[
    "ability", "command", "spell", "prayer", "banish", "unbind", "heroic", "reinforcements",
    "obeyed",  # a command whose roll has been made
    "spent",  # a Wizard that can cast no more
    "summoned",  # a manifestation that was set up by hand, so that no spell shows when
    "removed",  # a manifestation that has left the table
    "unlock",  # an ability that is paid for once in the battle
    "fought_again",
]  # fmt: skip


@dataclass(frozen=True)
class LastingEffect:
    modifier: Modifier
    lasts: Span
    owner: Player = 0  # Whose next turn ends it.
    id: int | None = None  # For one made by hand.
    # Asked again at every roll. They may name the unit with the ability, and those picked as its targets.
    when: Conditions = ()
    source: int | None = None
    picked: tuple[tuple[int, ...], ...] = ()

    @property
    def key(self) -> str:
        """The same on every phone. A named effect never applies twice, so its name will do."""
        return f"{self.modifier.source}: {self.modifier}" if self.id is None else str(self.id)


def first_id(device: int) -> int:
    return (device - FIRST_DEVICE) * IDS_PER_DEVICE


@dataclass(frozen=True)
class Use:
    """Something with a limit that has been used, remembered for as long as the limit runs."""

    player: Player
    kind: UseKind
    name: str = ""
    unit: int | None = None
    lasts: Span = "phase"
    phase: Phase | None = None  # The phase that an attack showed it to be, for players who skip them.
    paid: int = 0  # The command points that taking it back would return.


@dataclass(frozen=True)
class Unit:
    id: int
    player: Player
    warscroll: Warscroll
    general: bool = False
    regiment: int | None = None
    enhancements: tuple[Choice, ...] = ()
    # From a list with no stats: only its name is known.
    unprofiled: bool = False

    place: Place = "table"
    arrives: int | None = None  # The first round in which it may leave reserve.
    summoner: int | None = None
    replacement: bool = False
    replaced: bool = False

    slain: ModelCount = 0
    damage: ModelCount = 0
    # How many of the slain had each special weapon or command role.
    lost: dict[str, ModelCount] = field(default_factory=dict)
    slain_this_turn: int = 0
    fell_in_round: int | None = None
    fell_in_turn: int | None = None  # By the number of turns ended before it.

    marks: tuple[Mark, ...] = ()
    foes: tuple[int, ...] = ()  # The units that it has fought and not since left.
    effects: tuple[LastingEffect, ...] = ()
    ritual_points: int = 0
    built_in: tuple[Modifier, ...] = ()  # The Health and keywords that abilities have put on its warscroll.
    tokens: dict[str, int] = field(default_factory=dict)
    switches: tuple[str, ...] = ()  # The keys of the clauses that the table says hold for it.
    second: bool = False  # Of its side's second army, in doubles.

    def __post_init__(self) -> None:
        if self.slain > self.warscroll.models or self.damage >= self.warscroll.health:
            raise Refused(f"{self.name} has more damage than it has Health.")

    @property
    def name(self) -> str:
        return self.warscroll.name

    @property
    def models(self) -> int:
        return self.warscroll.models - self.slain

    @property
    def health_left(self) -> int:
        return self.models * self.warscroll.health - self.damage

    @property
    def destroyed(self) -> bool:
        return not self.models

    @property
    def on_table(self) -> bool:
        return self.place == "table" and self.slain < self.warscroll.models

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        """Of its lasting effects that have no condition. `what_applies` has the whole answer."""
        return tuple(effect.modifier for effect in self.effects if not effect.when)


@dataclass(frozen=True)
class Forces:
    units: tuple[Unit, ...] = ()
    # The next id of the phone that began the game, and of each other that has added units.
    next_id: int = 0
    next_ids: tuple[int, ...] = ()
    # Each player's roster less its units, for the abilities and lores of the army as a whole.
    armies: tuple[Army | None, Army | None] = (None, None)
    second_armies: tuple[Army | None, Army | None] = (None, None)  # In doubles.
    tallies: tuple[tuple[Tally, ...], tuple[Tally, ...]] = ((), ())  # Each army's counters and tokens.
    uses: tuple[Use, ...] = ()
    fighters: tuple[int, ...] = ()  # This turn's, in order.
    splitting: int | None = None  # A unit with attacks still to make against another target.

    def unit(self, unit: int) -> Unit:
        for found in self.units:
            if found.id == unit:
                return found
        raise Refused(f"This game has no unit {unit}.")

    def next_id_from(self, id: int) -> int:
        """The next free id of the phone that this one is from."""
        first = id - id % IDS_PER_DEVICE
        ends = (self.next_id, *self.next_ids)
        return next((end for end in ends if first < end <= first + IDS_PER_DEVICE), first)

    def ever_had(self, unit: int) -> bool:
        return 0 <= unit < self.next_id_from(unit)

    def of(self, player: Player) -> list[Unit]:
        return [unit for unit in self.units if unit.player == player]

    def army(self, player: Player, *, second: bool) -> Army | None:
        return (self.second_armies if second else self.armies)[player]

    def armies_of(self, player: Player) -> list[Army]:
        return [army for army in (self.armies[player], self.second_armies[player]) if army]

    def of_army(self, player: Player, *, second: bool) -> list[Unit]:
        return [unit for unit in self.of(player) if unit.second == second]

    def survivors(self, player: Player) -> list[Unit]:
        """Reserves included, and not manifestations or terrain."""
        return [unit for unit in self.of(player) if unit.warscroll.kind == "unit" and not unit.destroyed]

    def on_table(self, player: Player | None = None) -> list[Unit]:
        return [unit for unit in self.units if player in (None, unit.player) and unit.on_table]

    def label(self, unit: Unit) -> str:
        """Its name, numbered if its army has several of that name."""
        name, player = unit.warscroll.name, unit.player
        namesakes = [each.id for each in self.units if each.player == player and each.warscroll.name == name]
        return f"{name} {namesakes.index(unit.id) + 1}" if len(namesakes) > 1 else name

    def in_combat(self, unit: Unit) -> bool:
        """As far as the app has seen or been told."""
        if not unit.foes:
            return "engaged" in unit.marks
        return "engaged" in unit.marks or any(
            other.id in unit.foes and other.on_table for other in self.units
        )

    def used(
        self, player: Player, *kinds: UseKind, name: str | None = None, unit: int | None = None
    ) -> list[Use]:
        """The player's standing uses of these kinds: all of them, or those of one name or by one unit."""
        return [
            use
            for use in self.uses
            if use.player == player
            and use.kind in kinds
            and name in (None, use.name)
            and unit in (None, use.unit)
        ]

    def with_unit(self, unit: Unit, **changes: Any) -> "Forces":
        changed = replace(unit, **changes)
        return replace(self, units=tuple(changed if old.id == unit.id else old for old in self.units))
