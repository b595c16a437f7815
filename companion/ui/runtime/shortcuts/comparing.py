"""Comparing a component's drawing with its last one."""

from typing import Any
from weakref import ref

from flet.components.component import Component
from flet.controls.base_control import BaseControl
from flet.controls.object_patch import get_control_key
from flet.messaging.session import Session

from companion.ui.runtime.shortcuts.kinds import (
    ATTRIBUTES,
    EVENTS,
    HOLDING,
    KNOWN,
    LISTS,
    NAMED_BY_CLIENT,
    PLAIN,
)
from companion.ui.runtime.shortcuts.mounting import draw
from companion.ui.runtime.shortcuts.patch import Patch, Place

_DIFF = "_Session__get_update_control_patch"
_flet_diff = getattr(Session, _DIFF)
_UNUSUAL = NAMED_BY_CLIENT | HOLDING
# The attributes that hold a value, such as a shape's paint.
_VALUE_ATTRIBUTES = {kind: ATTRIBUTES[kind] for kind in PLAIN if kind not in LISTS and ATTRIBUTES[kind]}


def install() -> None:
    setattr(Session, _DIFF, _diff)


def _diff(session: Session, control: Any, prev_control: Any, parent: Any = None, **how: Any) -> Any:
    if type(parent) is not Component:
        return _flet_diff(session, control, prev_control, parent, **how)
    patch = Patch(session.index)
    _compare(patch, patch.root, "_b", ref(parent), prev_control["_b"], control["_b"])
    return patch.message, patch.added, patch.removed


def _compare(patch: Patch, place: Place, name: str | int, parent: Any, old: Any, new: Any) -> None:
    """Hand a control's identity on to its next drawing, and note what differs in all that it holds."""
    while old is not new:
        kind = type(new)
        if kind is not type(old):
            return patch.replace(place, name, parent, old, new)
        if kind not in KNOWN:
            return _compare_other(patch, place, name, parent, old, new)
        was, now = old._values, new._values
        if was.get("key") != now.get("key") or (kind is Component and old.fn is not new.fn):
            return patch.replace(place, name, parent, old, new)
        new._i, new._parent, new._frozen = old._i, parent, True
        place, parent = [place, name], ref(new)
        if kind is Component:
            _redraw(old, new)
            name, old, new = "_b", old._b, new._b
            continue
        child = now.get("content")
        if not (_UNUSUAL.isdisjoint(now) and _UNUSUAL.isdisjoint(was)):
            patch.index[new._i] = new
            _compare_properties(patch, place, old, new)
        elif was != (now if child is None else now | {"content": was.get("content")}):
            _compare_properties(patch, place, old, new)
        if kind in LISTS:
            name = LISTS[kind]
            _compare_lists(patch, place, name, parent, getattr(old, name), getattr(new, name))
        elif kind in _VALUE_ATTRIBUTES:
            for name in _VALUE_ATTRIBUTES[kind]:
                if getattr(old, name) != getattr(new, name):
                    patch.set(place, name, getattr(new, name))
        name, old, new = "content", was.get("content"), child
    if new is not None:
        new._parent = parent
    return None


def _compare_other(patch: Patch, place: Place, name: str | int, parent: Any, old: Any, new: Any) -> None:
    if isinstance(new, BaseControl) and get_control_key(old) != get_control_key(new):
        patch.replace(place, name, parent, old, new)
    else:
        patch.leave_to_flet(place, name, parent, old, new)


def _redraw(old: Any, new: Any) -> None:
    """Draw a component again, unless it is a `part` whose arguments have not changed."""
    state = new._state = old._state
    old._stale = True
    if state.hooks or state.observable_subscriptions:
        state.change_owner(new)
    same = new.memoized and state.last_args == new.args and state.last_kwargs == new.kwargs
    if same and not state.is_dirty and state.last_b is not None:
        new._b = state.last_b
    else:
        draw(new)


def _compare_properties(patch: Patch, place: Place, old: Any, new: Any) -> None:
    was, now, defaults = old._values, new._values, new._prop_defaults
    sent = len(patch.message)
    for name in now if was.keys() == now.keys() else was | now:
        before, after = was.get(name, defaults[name]), now.get(name, defaults[name])
        if before is after or name == "content":
            continue
        if name in EVENTS:
            if before is None or after is None:
                patch.set(place, name, after is not None)
        elif name in HOLDING:
            patch.leave_to_flet(place, name, ref(new), before, after)
        elif before != after:
            patch.set(place, name, after)
    if len(patch.message) > sent:
        new._before_update_safe()


def _compare_lists(patch: Patch, owner: Place, name: str, parent: Any, old: Any, new: Any) -> None:
    """As in Flet, a control is known by its key, or else by its place among those without one."""
    if not (old and new):
        if old or new:
            patch.replace(owner, name, parent, old, new)
        return
    place = [owner, name]
    was, now = [each._values.get("key") for each in old], [each._values.get("key") for each in new]
    if was == now:
        for at, child in enumerate(new):
            _compare(patch, place, at, parent, old[at], child)
        return
    was, now = _numbered(was), _numbered(now)
    kept = dict(zip(was, old, strict=True))
    for at in reversed(range(len(was))):
        if was[at] not in now:
            patch.remove(place, at, kept.pop(was.pop(at)))
    for at, key in enumerate(now):
        if key not in kept:
            was.insert(at, key)
            patch.insert(place, at, parent, new[at])
            continue
        if was[at] != key:
            source = was.index(key)
            was.insert(at, was.pop(source))
            patch.move(place, source, at)
        _compare(patch, place, at, parent, kept[key], new[at])


def _numbered(keys: list[Any]) -> list[Any]:
    """Each with the number of its like before it, which also tells apart two that were given one key."""
    seen: dict[Any, int] = {}
    numbered = []
    for key in keys:
        seen[key] = seen.get(key, -1) + 1
        numbered.append((key, seen[key]))
    return numbered
