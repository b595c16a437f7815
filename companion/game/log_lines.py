"""What one tap did, in words."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from companion.base.text import listed
from companion.game.event import Event
from companion.game.events.units.status import EffectEnded, EffectsAdded
from companion.game.forces.hooks import unit_name
from companion.game.state import State

Played = tuple[State, Event, State]


def tap_lines(steps: Iterable[Played]) -> Iterator[tuple[Event, str]]:
    """A line for each event, except that units which gain or lose the same effects share one."""
    for _, group in groupby(steps, key=_gist):
        (before, first, after), *rest = played = list(group)
        if rest and isinstance(first, EffectsAdded | EffectEnded):
            units = [event.unit for _, event, _ in played if isinstance(event, EffectsAdded | EffectEnded)]
            yield first, first.describe_for(before, _who(after, units))
        else:
            yield first, first.describe(before, after)


def _gist(step: Played) -> object:
    before, event, _ = step
    return event.describe_for(before, "") if isinstance(event, EffectsAdded | EffectEnded) else object()


def _who(state: State, units: list[int]) -> str:
    player = state.forces.unit(units[0]).player
    if set(units) == {unit.id for unit in state.forces.survivors(player)}:
        return f"{state.name(player)}'s army"
    return listed(unit_name(state, unit) for unit in dict.fromkeys(units))
