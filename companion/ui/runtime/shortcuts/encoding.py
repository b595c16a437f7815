"""Turning new controls into what the client is sent."""

from collections.abc import Callable
from enum import Enum
from typing import Any

import flet as ft
from flet.messaging import protocol

from companion.ui.runtime.shortcuts.kinds import ATTRIBUTES, EVENTS, KNOWN, VALUES

_flet_encoder: Any = protocol.configure_encode_object_for_msgpack


def install() -> None:
    protocol.configure_encode_object_for_msgpack = _encoder


def _encoder(control_class: Any) -> Callable[[Any], Any]:
    flet_encode = _flet_encoder(control_class)

    def encode(item: Any) -> Any:
        kind = type(item)
        if kind in KNOWN and hasattr(item, "_frozen"):
            sent = {"_i": item._i, "_c": item._c, **item._values}
            if not EVENTS.isdisjoint(sent):
                for name in EVENTS.intersection(sent):
                    sent[name] = sent[name] is not None
            if item._internals:
                sent["_internals"] = item._internals
            for name in ATTRIBUTES[kind]:
                if value := getattr(item, name):
                    sent[name] = value
            return sent
        if kind in VALUES:
            return item._values
        if isinstance(item, Enum):
            return item._value_
        if kind is ft.Border:
            return {name: getattr(item, name) for name in ATTRIBUTES[kind]}
        return flet_encode(item)

    return encode
