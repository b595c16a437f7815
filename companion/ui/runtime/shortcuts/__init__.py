"""Quicker ways through Flet's update, for the few plain controls that every screen is made of.

Flet visits all sixty or so properties of a control to build, mount, compare and unmount it, and that was
most of the time of a tap. These visit only the properties that were set, and leave every other case to
Flet. They lean on its internals: tests/ui/test_shortcuts.py checks that the client ends up with the same.
"""

import functools
from typing import Any

from flet.components import component
from flet.controls import base_control
from flet.controls.control_event import get_event_field_type
from flet.messaging import session
from flet.utils.object_model import get_param_count

from companion.ui.runtime.shortcuts import building, comparing, encoding, mounting
from companion.ui.runtime.taps import Guarded

_flet_page: Any = base_control.BaseControl.page
_event_types: dict[tuple[type, str], Any] = {}


@functools.cache
def take_shortcuts() -> None:
    for part in (building, mounting, comparing, encoding):
        part.install()
    # Flet's debugging lines, several hundred a tap, are never wanted.
    for log in (component.logger, session.logger, session.patch_logger):
        log.debug = _nothing  # type: ignore[method-assign,assignment]
    base_control.get_event_field_type = _event_type  # type: ignore[attr-defined,assignment]
    base_control.BaseControl.page = property(_page_of)  # type: ignore[method-assign,assignment]
    base_control.get_param_count = _parameters  # type: ignore[attr-defined]


def _nothing(*_: object) -> None:
    pass


def _event_type(control: Any, name: str) -> Any:
    """Flet reads the class's type hints again for every event."""
    key = type(control), name
    if key not in _event_types:
        _event_types[key] = get_event_field_type(control, name)
    return _event_types[key]


def _page_of(control: Any) -> Any:
    """Flet climbs to the page four times for each event, with three calls a step."""
    while (parent := getattr(control, "_parent", None)) and (above := parent()) is not None:
        control = above
    return _flet_page.fget(control)


def _parameters(handler: Any) -> Any:
    """Flet reads a handler's signature again for every event."""
    return 1 if type(handler) is Guarded else get_param_count(handler)  # type: ignore[no-untyped-call]
