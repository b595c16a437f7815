"""A game: its set-up and a journal of taps, with the state that they fold to."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from companion.base.errors import Refused
from companion.game import clock
from companion.game.board import laid_out
from companion.game.decks import Decks
from companion.game.event import Event, Numbered, Redo, Undo
from companion.game.events.reading import read_event
from companion.game.log_lines import tap_lines
from companion.game.merging import meanings
from companion.game.merging.conflicts import Conflict, conflicts, overruled
from companion.game.merging.secrecy import withheld
from companion.game.moments import moment
from companion.game.setup import Setup
from companion.game.specials import with_starting_counters
from companion.game.state import Clock, Side, Stage, State
from companion.game.units import IDS_PER_DEVICE, first_id
from companion.journal.copies import merged
from companion.journal.entries import read_entries, write_entries
from companion.journal.journal import Journal
from companion.journal.rules import Rules
from companion.journal.taps import Seen, Tap, TapId, event_document

MOST_EVENTS = 10_000

_NOT_NOW: dict[Stage, str] = {
    "deployment": "That cannot happen before the first round.",
    "opening": "That cannot happen before this round's turns begin.",
    "turn": "That cannot happen during a turn.",
    "between": "That cannot happen between rounds.",
    "closing": "That cannot happen after the last turn.",
    "over": "The battle is over. Undo its end to play on.",
}


def advance(state: State, event: Event) -> State:
    """The one reducer."""
    if state.stage not in event.stages:
        raise Refused(_NOT_NOW[state.stage])
    if event.at is not None:
        state = clock.caught_up(state, event.at, event.used)
    return event.apply(state)


_RULES = Rules[State, Event](
    "game",
    MOST_EVENTS,
    advance,
    read_event,
    event_document,
    moment,
    ends_moment=lambda event: event.ends_moment,
    keeps_redo=lambda event: event.keeps_redo,
    is_roll=lambda event: event.is_roll,
    without_outcome=lambda event: event.without_outcome(),
    meaning=meanings.meaning,
    brings=meanings.brings,
    renumbered=meanings.renumbered,
    can_part=meanings.can_part,
)


@dataclass(frozen=True)
class Checkpoint:
    """A state that stands in for the taps behind it."""

    state: State
    seen: Seen


def empty_journal(setup: Setup, checkpoint: Checkpoint | None = None) -> Journal[State, Event]:
    if checkpoint:
        return Journal.begun(_RULES, checkpoint.state, checkpoint.seen)
    state = State(setup, (Side(setup.names[0]), Side(setup.names[1])), clock=Clock(minutes=setup.minutes))
    state = laid_out(replace(state, phase=state.edition.phases[0]), setup.plan.boards[0])
    return Journal.begun(_RULES, with_starting_counters(state))


@dataclass(frozen=True, eq=False)
class Game:
    """Immutable: playing an event gives a new, longer game."""

    setup: Setup
    journal: Journal[State, Event]
    decks: Decks
    # For a game begun in version 1, that version's digest of everything before this copy's log.
    origin: str = ""

    @classmethod
    def new(cls, setup: Setup) -> "Game":
        return cls(setup, empty_journal(setup), Decks.shuffled(setup.battlepack))

    @classmethod
    def replay(
        cls,
        setup: Setup,
        events: Iterable[Event],
        decks: Decks | None = None,
        checkpoint: Checkpoint | None = None,
    ) -> "Game":
        """From events that one phone played in this order, with no corrections to the past."""
        taps: list[list[Event]] = []
        for event in events:
            if event.joined and taps:
                taps[-1].append(event)
            else:
                taps.append([event])
        journal = empty_journal(setup, checkpoint)
        for tap in taps:
            journal = journal.play(tap)
        return cls(setup, journal, decks or Decks())

    @cached_property
    def state(self) -> State:
        last = self.journal.taps[-1] if self.journal.taps else None
        event = last.events[0] if last and last.only_takes_back else None
        if event is None or event.at is None:
            return self.journal.state
        return clock.caught_up(self.journal.state, event.at, event.used)

    @property
    def events(self) -> tuple[Event, ...]:
        return self.journal.events

    @property
    def checkpoint(self) -> Checkpoint | None:
        return Checkpoint(self.journal.start.state, self.journal.behind) if self.journal.behind else None

    def with_journal(self, journal: Journal[State, Event]) -> "Game":
        return replace(self, journal=journal)

    def with_decks(self, decks: Decks) -> "Game":
        return replace(self, decks=decks)

    def play(self, *events: Event, now: float | None = None) -> "Game":
        """Apply the events of one tap, which one undo takes back. `now` is Unix time, for the clock."""
        for index, event in enumerate(events):
            if isinstance(event, Undo | Redo):
                game = self.play(*events[:index], now=now).take_back(event, now=now)
                return game.play(*events[index + 1 :], now=now)
        if not events:
            return self
        return self.with_journal(self.journal.play(self.recorded(events, self.state, now)))

    def undo(self) -> "Game":
        return self.play(Undo())

    def redo(self) -> "Game":
        return self.play(Redo())

    def fork(self) -> "Game":
        """The copy as another phone would hold it: with no hands, and with taps of its own from here on."""
        journal = self.journal
        if hidden := withheld(journal):
            journal = read_entries(journal.emptied(), write_entries(journal, withhold=hidden))
        return replace(self, journal=journal.forked(), decks=Decks())

    def merge(self, other: "Game") -> "Game":
        """This phone's copy, with every tap of the other's. Its hands stay as they are."""
        if other.setup != self.setup:
            raise Refused("These are two different games.")
        journal = merged(self.journal, other.journal)
        origin = self.origin if journal.behind == self.journal.behind else other.origin
        return replace(self, journal=journal, origin=origin)

    @property
    def conflicts(self) -> list[Conflict]:
        """The questions that merges have left open."""
        return conflicts(self.journal)

    def settle(self, conflict: Conflict, option: int) -> "Game":
        return self.play(conflict.options[option].event)

    def take_back(self, event: Undo | Redo, taps: Iterable[TapId] = (), now: float | None = None) -> "Game":
        """Time that has passed stays charged as it was: the clock is the one thing that is never rewound."""
        before, taps = self.state, tuple(taps)
        journal = self.journal.play([type(event)()], takes_back=taps)
        if not clock.runs_alike(before, journal.state):
            at = self._seconds(now)
            timed = type(event)(at=at, used=clock.caught_up(before, at).clock.used)
            journal = self.journal.play([timed], takes_back=taps)
        return self.with_journal(journal)

    def recorded(
        self, events: Sequence[Event], state: State, now: float | None = None, *, timed: bool = True
    ) -> list[Event]:
        """The events of one tap, played from this state, with their times, ids and outcomes filled in."""
        at, next_id = self._seconds(now), None
        done: list[Event] = []
        for event in events:
            fields: dict[str, object] = {"joined": False} if event.joined else {}
            if done:
                state, fields["joined"] = advance(state, done[-1]), True
            elif timed and state is self.state and state is not self.journal.state:
                fields |= {"at": at, "used": clock.caught_up(state, at).clock.used}
            if timed and event.timed and (state.clock.running_since is not None or event.type == "clock"):
                fields["at"] = at
            if isinstance(event, Numbered):
                next_id = self._next_id() if next_id is None else next_id
                fields["id"], next_id = next_id, next_id + event.ids_needed
                if next_id > first_id(self.journal.device) + IDS_PER_DEVICE:
                    raise Refused(f"One phone adds at most {IDS_PER_DEVICE:,} units and effects to a game.")
            event = event.model_copy(update=fields) if fields else event
            done.append(event.recorded(state) if state.stage in event.stages else event)
        return done

    def _seconds(self, now: float | None) -> int:
        return int(time.time() if now is None else now) - self.setup.created

    def _next_id(self) -> int:
        """Undone taps keep their ids, since the other phone may have gone on using them."""
        own = (tap for tap in self.journal.taps if tap.device == self.journal.device)
        made = (event for tap in own for event in tap.events if isinstance(event, Numbered))
        ends = (event.id + event.ids_needed for event in made if event.id is not None)
        return max([self.state.forces.next_id_from(first_id(self.journal.device)), *ends])

    def warnings(self, *events: Event) -> list[str]:
        """The rules that these events would break. They can be played all the same."""
        return warnings(self.state, events)

    def last_tap(self) -> str:
        """The log line of what an undo would take back."""
        tap = self.journal.last_own
        return self.line_of(tap) if tap else ""

    def line_of(self, tap: Tap[Event]) -> str:
        journal = self.journal
        steps = journal.steps_of(tap.id) if tap is journal.now.tap else journal.as_its_device_showed(tap)
        # A correction is summed up by its note, which comes last.
        steps = steps if tap.amends is not None else steps[::-1]
        return next((line for _, line in tap_lines(steps)), "")

    def standing(self) -> list[Event]:
        """The events that no undo has taken back, oldest first."""
        return [event for _, event, _ in self.journal.backwards()][::-1]

    def log(self) -> Iterator[tuple[State, str]]:
        """What stands, newest first: each line with the state it happened in."""
        return ((before, event.describe(before, after)) for before, event, after in self.journal.backwards())

    def count_undone_rolls(self) -> int:
        """Quick enough for every redraw, which `undone_rolls` is not."""
        return self.journal.rolls - self.journal.now.rolls

    def undone_rolls(self) -> list[tuple[State, str]]:
        """The lines of dice that an undo took out of the log, newest first."""
        rolls = {tap.id for tap in self.journal.taps if any(event.is_roll for event in tap.events)}
        undone = rolls - {step.tap.id for step in self.journal.steps() if step.tap}
        return _lines(step for step in self.journal.as_first_played(undone) if step[1].is_roll)

    def unplayed(self) -> list[tuple[State, str]]:
        """The lines that give way to another phone's, and those left with nothing to apply to."""
        taps = {each.part.tap.id for each in self.journal.unplayed}
        return overruled(self.journal) + _lines(self.journal.as_first_played(taps))

    def count_unplayed(self) -> int:
        given_way = [each for each in self.journal.overlap.left_out.values() if not each.same]
        return len(self.journal.unplayed) + len(given_way)


def _lines(steps: Iterable[tuple[State, Event, State]]) -> list[tuple[State, str]]:
    return [(before, event.describe(before, after)) for before, event, after in steps]


def warnings(state: State, events: Sequence[Event]) -> list[str]:
    found = []
    for index, event in enumerate(events):
        if index:
            state = advance(state, events[index - 1])
        if state.stage in event.stages:
            found += event.warnings(state)
    return found
