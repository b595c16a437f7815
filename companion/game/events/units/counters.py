"""A faction's counters and tokens."""

from typing import Annotated

from pydantic import Field

from companion.base.errors import Refused
from companion.base.text import singular
from companion.game.event import Event
from companion.game.forces import counters
from companion.game.forces.hooks import unit_name
from companion.game.setup import Player
from companion.game.state import State
from companion.rules.effects import Tally
from companion.rules.profiles import Name


class TallyAdded(Event):
    """A counter that no ability has brought."""

    type = "new_tally"

    player: Player
    name: Name
    token: bool = False

    def apply(self, state: State) -> State:
        if len(state.forces.tallies[self.player]) >= counters.MOST_COUNTERS:
            raise Refused(f"An army keeps at most {counters.MOST_COUNTERS} counters.")
        added = counters.with_tally(state, self.player, Tally(name=self.name, token=self.token))
        if added is state:
            raise Refused(f"The game already counts {self.name}.")
        return added

    def describe(self, before: State, after: State) -> str:
        return f"{after.name(self.player)} starts counting {self.name}"


class TallyChanged(Event):
    """The army's counter or, given a unit, its token. Held to the counter's range."""

    type = "tally"

    player: Player
    name: Name
    by: Annotated[int, Field(ge=-200, le=200)] = 1
    unit: int | None = None

    def _held(self, state: State) -> tuple[str, int]:
        if self.unit is None:
            return state.name(self.player), counters.count(state, self.player, self.name)
        return unit_name(state, self.unit), counters.tokens(state.forces.unit(self.unit), self.name)

    def apply(self, state: State) -> State:
        if self.unit is None:
            return counters.with_count(state, self.player, self.name, self.by)
        return counters.with_tokens(state, state.forces.unit(self.unit), self.name, self.by)

    def describe(self, before: State, after: State) -> str:
        who, held = self._held(after)
        return f"{who}: {self.name} {self.by:+}, now {held}"

    def warnings(self, state: State) -> list[str]:
        who, held = self._held(state)
        name = singular(self.name) if self.by == -1 else self.name
        return [f"That takes {-self.by} {name}, and {who} had {held}."] if held + self.by < 0 else []
