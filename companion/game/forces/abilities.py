"""The abilities in a game, and who has each."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple

from companion.game.setup import PLAYERS, Player
from companion.game.state import State
from companion.game.units import Unit
from companion.rules.effects import Effect
from companion.rules.modifiers import Stat
from companion.rules.phases import Span
from companion.rules.profiles import Ability


class Held(NamedTuple):
    player: Player
    unit: Unit | None  # None is the army.
    source: str  # The faction, formation, lore or unit that it comes from.
    ability: Ability


def army_abilities(state: State, player: Player) -> Iterator[Held]:
    for army in state.forces.armies_of(player):
        yield from (Held(player, None, army.faction or "Army", ability) for ability in army.abilities)
        for choice in army.choices:
            yield from (Held(player, None, choice.name, ability) for ability in choice.abilities)


def unit_abilities(unit: Unit) -> Iterator[Held]:
    yield from (Held(unit.player, unit, unit.name, ability) for ability in unit.warscroll.abilities)
    for enhancement in unit.enhancements:
        # Without the catalogue an enhancement is only a name, which is still worth a reminder.
        for ability in enhancement.abilities or [Ability(name=enhancement.name, note=enhancement.kind)]:
            yield Held(unit.player, unit, unit.name, ability)


def all_abilities(state: State, player: Player) -> Iterator[Held]:
    yield from army_abilities(state, player)
    for unit in state.forces.of(player):
        yield from unit_abilities(unit)


def is_standing(ability: Ability, effect: Effect) -> bool:
    """Whether it holds by itself, with nobody using the ability."""
    is_counted = effect.per in ("roll", "success", "spent", "asked")
    waits = effect.lasts or effect.needs or effect.happens_once or is_counted
    return ability.timing == "passive" and not waits


class _Sorted:
    """The abilities of a unit, or of a player's armies. It holds its owners, so their ids stay theirs."""

    def __init__(self, owners: object, abilities: Iterable[Held]) -> None:
        self.owners, self.held = owners, list(abilities)
        self.standing = [
            (held, effect)
            for held in self.held
            if (reading := held.ability.reading) and not reading.off
            for effect in reading.effects
            if is_standing(held.ability, effect)
        ]


class _Index:
    """One screen asks about every unit of one state, so the last few states' abilities are kept sorted."""

    def __init__(self, state: State, known: dict[tuple[int, ...], _Sorted]) -> None:
        """`known` are the `parts` of another state, most of which a tap leaves as they were."""
        self.forces = state.forces
        self.parts: dict[tuple[int, ...], _Sorted] = {}
        for player in PLAYERS:
            armies = self.forces.armies_of(player)
            key = (player, *map(id, armies))
            self.parts[key] = known.get(key) or _Sorted(armies, army_abilities(state, player))
            for unit in self.forces.of(player):
                key = (player, id(unit))
                self.parts[key] = known.get(key) or _Sorted(unit, unit_abilities(unit))
        self.held = list(chain.from_iterable([part.held for part in self.parts.values()]))
        self.standing = list(chain.from_iterable([part.standing for part in self.parts.values()]))
        self.standing_by_stats: dict[frozenset[Stat], list[tuple[Held, Effect]]] = {}


# A warning or a preview asks about the state after an event too.
_last: deque[_Index] = deque(maxlen=4)


def _index(state: State) -> _Index:
    for known in _last:
        if known.forces is state.forces:
            return known
    _last.appendleft(_Index(state, _last[0].parts if _last else {}))
    return _last[0]


def every_ability(state: State) -> list[Held]:
    return _index(state).held


def standing_effects(state: State, stats: Collection[Stat]) -> list[tuple[Held, Effect]]:
    index, wanted = _index(state), frozenset(stats)
    if wanted not in index.standing_by_stats:
        index.standing_by_stats[wanted] = [pair for pair in index.standing if pair[1].stat in wanted]
    return index.standing_by_stats[wanted]


def is_locked(state: State, player: Player, ability: Ability) -> bool:
    cost = ability.reading and ability.reading.cost
    return bool(cost and cost.unlocks and not state.forces.used(player, "unlock", name=ability.name))


def kind_of(ability: Ability) -> Literal["ability", "spell", "prayer"]:
    return "spell" if ability.casting_value else "prayer" if ability.chanting_value else "ability"


def is_shared(ability: Ability) -> bool:
    """An army uses a command once a phase, and a spell or prayer once a turn unless it is Unlimited."""
    limited = kind_of(ability) != "ability" and not ability.unlimited
    return ability.per_army or bool(ability.command_points) or limited


def span_of(ability: Ability) -> Span:
    if ability.timing == "round_start" and ability.once_per != "battle":
        return "round"
    if ability.timing == "passive" and not ability.once_per:
        return "ability"
    return ability.once_per or (
        "turn" if kind_of(ability) != "ability" and not ability.unlimited else "phase"
    )
