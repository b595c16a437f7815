"""What Flet's client holds after the patches that it was sent."""

from collections import defaultdict
from enum import Enum

from companion.ui.runtime.shortcuts.kinds import PLAIN

REPLACE, ADD, REMOVE, MOVE = range(4)


def _defaults():
    """By the client's name for a control, and then by property."""
    found = defaultdict(dict)
    # Two classes are called Text, and a set's order differs from run to run.
    for kind in sorted(PLAIN, key=repr):
        for name, value in kind._prop_defaults.items():
            found[kind.__name__][name] = value.value if isinstance(value, Enum) else value
    return found


class Client:
    def __init__(self, page):
        self.page, self._numbers, self._defaults = page, {}, _defaults()

    def apply(self, control_id, patch):
        control, paths = next(each for each in _controls(self.page) if each["_i"] == control_id), {}

        def name(node, path):
            paths[node[0]] = path
            for key, child in (node[1] if len(node) > 1 else {}).items():
                name(child, [*path, key])

        def holder(number):
            found = control
            for step in paths[number]:
                found = found[step]
            return found

        name(patch[0], [])
        for kind, at, key, *rest in patch[1:]:
            target = holder(at)
            if kind == REMOVE:
                del target[key]
            elif kind == MOVE:
                holder(rest[0]).insert(rest[1], target.pop(key))
            elif kind == ADD and isinstance(target, list):
                target.insert(key, rest[0])
            else:
                target[key] = rest[0]

    def drawing(self):
        """With no property at its default, and each control numbered in the order first seen."""
        return self._plain(self.page)

    def _plain(self, value):
        if isinstance(value, list):
            return [self._plain(each) for each in value]
        if not isinstance(value, dict):
            return value
        if "_i" not in value:
            # A "uid" is random.
            return {name: self._plain(each) for name, each in value.items() if each and name != "uid"}
        number = self._numbers.setdefault(value["_i"], len(self._numbers))
        defaults = self._defaults[value["_c"]]
        return {
            name: number if name == "_i" else self._plain(each)
            for name, each in sorted(value.items())
            if each not in (None, [], defaults.get(name)) and (each or not name.startswith("on_"))
        }


def _controls(value):
    if isinstance(value, dict) and "_i" in value:
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _controls(each)
