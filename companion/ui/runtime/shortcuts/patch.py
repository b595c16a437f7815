"""The changes that the client is sent: a numbered tree of paths, and what happens at each."""

from typing import Any

from flet.controls.base_control import BaseControl
from flet.controls.object_patch import ObjectPatch, Operation

from companion.ui.runtime.shortcuts.mounting import mount, unmount

# A control or a list on the client: [the place that holds it, its name or index there]. Few are changed, so a
# place is put in the tree only when one is, and then has its node as a third item.
Place = list[Any]

REPLACE, ADD, REMOVE, MOVE = (Operation[name].value for name in ("Replace", "Add", "Remove", "Move"))


class Patch:
    def __init__(self, index: Any) -> None:
        """`index` is the session's controls by id."""
        tree = [0]
        self.index, self._nodes = index, 1
        self.root: Place = [None, None, tree]
        self.message: list[Any] = [tree]
        self.added: list[Any] = []
        self.removed: list[Any] = []

    def set(self, place: Place, name: str, value: Any) -> None:
        """For a value that holds no control."""
        self.message.append([REPLACE, self._node(place)[0], name, value])

    def replace(self, place: Place, name: str | int, parent: Any, old: Any, new: Any) -> None:
        """`parent`, here and in `insert`, is a weak reference."""
        unmount(self.removed, old)
        mount(self.added, parent, new)
        self.message.append([REPLACE, self._node(place)[0], name, new])

    def insert(self, place: Place, at: int, parent: Any, new: Any) -> None:
        mount(self.added, parent, new)
        self.message.append([ADD, self._node(place)[0], at, new])

    def remove(self, place: Place, at: int, old: Any) -> None:
        unmount(self.removed, old)
        self.message.append([REMOVE, self._node(place)[0], at])

    def move(self, place: Place, source: int, at: int) -> None:
        number = self._node(place)[0]
        self.message.append([MOVE, number, source, number, at])

    def leave_to_flet(self, place: Place, name: str | int, parent: Any, old: Any, new: Any) -> None:
        found, added, removed = ObjectPatch.from_diff(
            {name: old}, {name: new}, control_cls=BaseControl, parent=parent(), frozen=True
        )
        self.added += added
        self.removed += removed
        for change in found.patch:
            source = self._located(place, change["from"]) if "from" in change else ()
            value = (change["value"],) if change["op"] in ("add", "replace") else ()
            kind = Operation[change["op"].title()].value
            self.message.append([kind, *source, *self._located(place, change["path"]), *value])

    def _located(self, place: Place, path: list[Any]) -> tuple[int, Any]:
        for step in path[:-1]:
            place = [place, step]
        return self._node(place)[0], path[-1]

    def _node(self, place: Place) -> Any:
        if len(place) == 2:
            above = self._node(place[0])
            if len(above) == 1:
                above.append({})
            place.append(above[1].setdefault(place[1], [self._nodes]))
            self._nodes += 1
        return place[2]
