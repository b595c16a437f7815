"""Making a control."""

import dataclasses
import functools
import inspect
import weakref
from collections.abc import Callable
from typing import Any

import flet as ft
from flet.components import component
from flet.components.component import Component, Renderer
from flet.controls.id_counter import ControlId

from companion.ui.runtime.shortcuts.kinds import ATTRIBUTES, PLAIN, STYLES

# Without Flet's lock, which the interpreter's own makes needless.
_next_id: Callable[[], int] = ControlId._counter.__next__


def _blank(kind: Any) -> Any:
    required = [each for each in inspect.signature(kind).parameters.values() if each.default is each.empty]
    return kind(*[0] * len(required))


_BLANKS = {kind: _blank(kind) for kind in PLAIN}


def install() -> None:
    for kind in PLAIN:
        kind.__init__ = _control_init(kind)
    for kind in STYLES:
        kind.__init__, kind.__eq__ = _style_init(kind), _same_style
    # Only a component that is new on screen needs a state of its own.
    state = functools.cached_property(lambda _: component._ComponentState())
    state.__set_name__(Component, "_state")
    Component._state = state  # type: ignore[assignment]
    Renderer.render_component = _component  # type: ignore[method-assign,assignment]
    Component.__hash__ = object.__hash__  # type: ignore[method-assign]
    ft.Border.all = staticmethod(_shared_border(ft.Border.all))  # type: ignore[method-assign]


def _control_init(kind: Any) -> Callable[..., None]:
    """Flet's own assigns to the class each time, which makes Python forget all it has cached about it."""
    flet_init, defaults, blank = kind.__init__, kind._prop_defaults, _BLANKS[kind]
    fields: list[Any] = [field for field in dataclasses.fields(kind) if field.init]
    order = [field.name for field in fields if not field.kw_only]
    attributes = [(field.name, field.default_factory) for field in fields if field.name in ATTRIBUTES[kind]]
    names = frozenset({*defaults, *ATTRIBUTES[kind]})
    type_name, internals = blank._c, blank._internals

    @functools.wraps(flet_init)
    def init(self: Any, *arguments: Any, **given: Any) -> None:
        if not names.issuperset(given):
            return flet_init(self, *arguments, **given)  # type: ignore[no-any-return]
        if len(arguments) == 1:
            given[order[0]] = arguments[0]
        elif arguments:
            given.update(zip(order, arguments, strict=False))
        if attributes:
            for name, empty in attributes:
                setattr(self, name, given.pop(name) if name in given else empty())
        # A property given at its default is sent too, which costs less than looking for such.
        self._values, self._dirty, self._internals = given, {}, internals
        self._i, self._c = _next_id(), type_name
        return None

    return init


def _style_init(kind: Any) -> Callable[..., None]:
    flet_init, defaults = kind.__init__, kind._prop_defaults
    order = tuple(defaults)

    @functools.wraps(flet_init)
    def init(self: Any, *arguments: Any, **given: Any) -> None:
        given.update(zip(order, arguments, strict=False))
        self._values = {name: value for name, value in given.items() if value != defaults[name]}
        self._dirty = {}

    return init


def _same_style(one: Any, other: Any) -> bool:
    return type(one) is type(other) and one._values == other._values


def _shared_border(make: Callable[..., ft.Border]) -> Callable[..., ft.Border]:
    """A border is slow to make and to compare, and the screens use only a few."""
    shared = functools.lru_cache(maxsize=256)(make)
    return lambda *arguments, **keywords: make(*arguments, **keywords) if keywords else shared(*arguments)


def _component(
    renderer: Any, draw: Any, arguments: tuple[Any, ...], keywords: dict[str, Any], key: Any = None
) -> Component:
    made: Any = Component.__new__(Component)
    made._values, made._dirty, made._internals = {} if key is None else {"key": key}, {}, {}
    made._i, made._c, made._frozen = _next_id(), "C", True
    made.fn, made.args, made.kwargs = draw, arguments, keywords
    made.memoized, renderer._is_memo = renderer._is_memo, False
    made._contexts = renderer._snapshot_contexts() if renderer._contexts else {}
    if renderer._render_stack:
        made._parent_component = weakref.ref(renderer._render_stack[-1])
    return made  # type: ignore[no-any-return]
