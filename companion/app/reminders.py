"""The reminders that the player has written, hidden, pinned or annotated. They outlast a game."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from companion.app.settings import Settings
from companion.army.roster import Army
from companion.base.errors import Refused
from companion.game.setup import Player
from companion.game.state import Side, State
from companion.rules.profiles import Ability

LONGEST_NOTE = 500
# Version 1 hid an entry in every army.
_HIDDEN = "hidden reminders"


def owner(side: Side) -> str:
    """Whose reminders a player gets: their faction's, so that the next game with it has them too."""
    return side.faction or side.name


def army_key(army: Army) -> str:
    """An army is known by its name and faction, as it is when another version of it arrives."""
    return f"{army.title} ({army.faction})"


def marked_army(state: State, player: Player) -> str:
    army = state.forces.armies[player]
    return army_key(army) if army else owner(state.sides[player])


@dataclass(frozen=True)
class Marks:
    """What the player has done to one army's entries, by their names."""

    hidden: tuple[str, ...] = ()
    pinned: tuple[str, ...] = ()
    notes: dict[str, str] = field(default_factory=dict)


class ReminderPreferences:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def marks(self, army: str) -> Marks:
        kept, everywhere = self._kept(army), _names(self._settings.get(_HIDDEN))
        return replace(kept, hidden=tuple(dict.fromkeys((*everywhere, *kept.hidden)))) if everywhere else kept

    def hide(self, army: str, name: str, hidden: bool = True) -> None:
        kept, everywhere = self._kept(army), _names(self._settings.get(_HIDDEN))
        if name in everywhere and not hidden:
            self._settings.put(_HIDDEN, _with(everywhere, name, False))
        self._keep(army, replace(kept, hidden=_with(kept.hidden, name, hidden)))

    def pin(self, army: str, name: str, pinned: bool = True) -> None:
        kept = self._kept(army)
        self._keep(army, replace(kept, pinned=_with(kept.pinned, name, pinned)))

    def annotate(self, army: str, name: str, note: str) -> None:
        if len(note.strip()) > LONGEST_NOTE:
            raise Refused(f"A note is at most {LONGEST_NOTE} characters long.")
        kept = self._kept(army)
        notes = kept.notes | {name: note.strip()}
        self._keep(army, replace(kept, notes={each: text for each, text in notes.items() if text}))

    def follow_renaming(self, old: str, new: str) -> None:
        """They are copied, since a game under way still has the army by its old name."""
        if (kept := self._kept(old)) != Marks() and self._kept(new) == Marks():
            self._keep(new, kept)

    def _kept(self, army: str) -> Marks:
        kept = self._settings.get(f"marks of {army}")
        if not isinstance(kept, dict):
            return Marks()
        notes = kept["notes"] if isinstance(kept.get("notes"), dict) else {}
        texts = {name: note for name, note in notes.items() if isinstance(note, str)}
        return Marks(_names(kept.get("hidden")), _names(kept.get("pinned")), texts)

    def _keep(self, army: str, marks: Marks) -> None:
        self._settings.put(f"marks of {army}", asdict(marks))

    def own(self, side: Side) -> tuple[Ability, ...]:
        return _read(self._settings.get(f"reminders of {owner(side)}"))

    def deleted(self, side: Side) -> tuple[Ability, ...]:
        gone, own = _read(self._settings.deleted(f"deleted reminders of {owner(side)}")), self.own(side)
        return tuple(each for each in gone if each not in own)

    def replace_own(self, side: Side, old: Ability | None, new: Ability | None) -> None:
        """With no `old` it adds or restores one, and with no `new` it deletes one."""
        if old and not new:
            gone = _written([*self.deleted(side), old])
            self._settings.put_deleted(f"deleted reminders of {owner(side)}", gone)
        abilities = [*(each for each in self.own(side) if each != old), *filter(None, [new])]
        self._settings.put(f"reminders of {owner(side)}", _written(abilities))


def _names(stored: Any) -> tuple[str, ...]:
    return tuple(name for name in stored if isinstance(name, str)) if isinstance(stored, list) else ()


def _with(names: tuple[str, ...], name: str, included: bool) -> tuple[str, ...]:
    others = tuple(each for each in names if each != name)
    return (*others, name) if included else others


def _read(documents: Any) -> tuple[Ability, ...]:
    with suppress(ValidationError, TypeError):
        return tuple(map(Ability.model_validate, documents or ()))
    return ()


def _written(abilities: list[Ability]) -> list[dict[str, Any]]:
    return [each.model_dump(mode="json", exclude_defaults=True) for each in abilities]
