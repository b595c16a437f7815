"""Drawing a component, making a new subtree ready to send, and finding what a removed one held."""

from collections.abc import Callable
from typing import Any
from weakref import ref

import flet as ft
from flet.components.component import Component, Renderer
from flet.components.utils import _CURRENT_RENDERER
from flet.controls.base_control import BaseControl
from flet.controls.object_patch import DiffBuilder
from flet.utils import validation

from companion.ui.runtime.shortcuts.kinds import HOLDING, KNOWN, LISTS, NAMED_BY_CLIENT, PLAIN, VALUES

# Can hold no control.
_LEAVES = VALUES | {str, int, float, bool, type(None), ft.Border}
_RULES = {kind: validation._compile_class_spec(kind) for kind in PLAIN}
_CHECKED = frozenset(name for rules in _RULES.values() for name, _ in rules.field_rules) - {
    "value",
    "content",
}
# Most controls have none of these, and need no second look.
_UNUSUAL = NAMED_BY_CLIENT | HOLDING | _CHECKED
_ALWAYS_CHECKED = frozenset({ft.ProgressBar, ft.SafeArea, ft.TextSpan})

_Differ: Any = DiffBuilder
_flet_mount, _flet_unmount = _Differ._configure_dataclass, _Differ._removed_controls
_differ = _Differ(None, None, control_cls=BaseControl)


def install() -> None:
    for kind in PLAIN:
        kind._before_update_safe = _validation(kind)
        # Flet's own only write a line that is never logged.
        kind.did_mount = kind.will_unmount = lambda self: None
    _Differ._configure_dataclass, _Differ._removed_controls = _mount_for_flet, _unmount_for_flet


def _validation(kind: Any) -> Callable[[Any], None]:
    spec = _RULES[kind]

    def validate(self: Any) -> None:
        values = self._values
        for name, rule in spec.field_rules:
            if name in values:
                rule.validate(self, name, values[name])
        for whole in spec.class_rules:
            whole.validate(self)

    return validate


def draw(component: Any) -> None:
    """`Component.before_update`, less its check for a `part` that can be skipped."""
    state, arguments, keywords = component._state, component.args, component.kwargs
    state.is_dirty, state.hook_cursor = False, 0
    if state.observable_subscriptions:
        component._detach_observable_subscriptions()
    component._subscribe_observable_args(arguments, keywords)
    renderer = Renderer(component)  # type: ignore[no-untyped-call]
    renderer._render_stack.append(component)
    token = _CURRENT_RENDERER.set(renderer)
    try:
        component._b = component.fn(*arguments, **keywords)
    finally:
        _CURRENT_RENDERER.reset(token)
    if component.memoized:
        state.last_b, state.last_args, state.last_kwargs = component._b, arguments, keywords
    if state.hooks:
        component._run_render_effects()


def mount(found: list[Any], parent: Any, item: Any) -> None:
    """Add to `found` those of the subtree's controls that Flet must know of. `parent` is a weak reference."""
    while (kind := type(item)) in KNOWN:
        item._parent, item._frozen = parent, True
        parent = ref(item)
        if kind is Component:
            found.append(item)
            draw(item)
            item = item._b
            continue
        values = item._values
        if not _UNUSUAL.isdisjoint(values) or kind in _ALWAYS_CHECKED:
            item._before_update_safe()
            if not NAMED_BY_CLIENT.isdisjoint(values):
                found.append(item)
            for name in HOLDING.intersection(values):
                mount(found, parent, values[name])
        if kind in LISTS:
            for child in getattr(item, LISTS[kind]):
                mount(found, parent, child)
        item = values.get("content")
    if kind not in _LEAVES:
        found += _flet_mount(_differ, item, parent and parent(), True)


def unmount(found: list[Any], item: Any) -> None:
    """Add to `found` the controls that Flet knows of in a subtree that is going."""
    while (kind := type(item)) in PLAIN:
        values = item._values
        if not _UNUSUAL.isdisjoint(values):
            if not NAMED_BY_CLIENT.isdisjoint(values):
                found.append(item)
            for name in HOLDING.intersection(values):
                unmount(found, values[name])
        if kind in LISTS:
            for child in getattr(item, LISTS[kind]):
                unmount(found, child)
        item = values.get("content")
    if kind is Component:
        unmount(found, item._b)
        found.append(item)
    elif kind not in _LEAVES:
        found += _flet_unmount(_differ, item, True)


def _mount_for_flet(differ: Any, item: Any, parent: Any, frozen: bool, known_already: bool = False) -> Any:
    if type(item) in _LEAVES:
        return ()
    if known_already or type(item) not in KNOWN or not getattr(item, "_frozen", frozen):
        return _flet_mount(differ, item, parent, frozen, known_already)
    found: list[Any] = []
    mount(found, getattr(item, "_parent", None) if parent is None else ref(parent), item)
    return found


def _unmount_for_flet(differ: Any, item: Any, recurse: bool) -> Any:
    if type(item) in _LEAVES:
        return ()
    if not recurse or type(item) not in KNOWN or hasattr(item, "__prev_lists"):
        return _flet_unmount(differ, item, recurse)
    found: list[Any] = []
    unmount(found, item)
    return found
