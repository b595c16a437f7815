"""Screens are imported when first shown, so that the app's start pays for none but its own."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Generic, ParamSpec, TypeVar

import flet as ft

P = ParamSpec("P")
R = TypeVar("R")

_resolve = cache(pkgutil.resolve_name)


@dataclass(frozen=True)
class Lazy(Generic[P, R]):
    """Stands for a function under `companion.ui.screens` that takes the app and then `P`."""

    path: str
    declared: Callable[P, object]

    def load(self) -> Callable[..., R]:
        found: Callable[..., R] = _resolve(f"companion.ui.screens.{self.path}")
        return found

    def __call__(self, app: object, /, *arguments: P.args, **keywords: P.kwargs) -> R:
        return self.load()(app, *arguments, **keywords)


def route(path: str) -> Callable[[Callable[P, None]], Lazy[P, ft.Control]]:
    """Declares the arguments of the component at "folder.module:Name"."""
    return lambda declared: Lazy(path, declared)


def handler(path: str) -> Callable[[Callable[P, None]], Lazy[P, str | None]]:
    """The same for a function that opens screens itself, and may return a line to show."""
    return lambda declared: Lazy(path, declared)
