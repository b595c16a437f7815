"""Work that is the same at every start. A phone does it once per version, and keeps the result."""

import importlib
import pkgutil
from collections.abc import Iterator

import flet as ft

from companion.base.model import Model
from companion.packs.builtin import builtin_names, builtin_pack
from companion.store.file import shape_after
from companion.store.schema import MIGRATIONS
from companion.ui.runtime.shortcuts import take_shortcuts

# With all their modules: what it takes to get back into a game and play.
_NEEDED_TO_RESUME = (
    "game",
    *(f"ui.screens.{name}" for name in ("home", "game", "battle", "reminders", "units", "dice", "log")),
)
# Flet imports each of its names on first use.
_FLET_NAMES = (
    *("ColorScheme", "GestureDetector", "LinearGradient", "ProgressBar", "SafeArea", "TextField", "Theme"),
    *("use_effect", "use_memo", "use_ref", "use_state"),
)


def prepare() -> None:
    take_shortcuts()
    for name in _FLET_NAMES:
        getattr(ft, name)
    for name in _NEEDED_TO_RESUME:
        package = importlib.import_module(f"companion.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    for model in _descendants(Model):
        if model.__module__.startswith(("companion.game.", "companion.journal.", "companion.rules.effects")):
            model.model_rebuild()
    for pack_id in builtin_names():
        builtin_pack(pack_id)
    for migrations in MIGRATIONS.values():
        shape_after(*migrations)


def _descendants(model: type[Model]) -> Iterator[type[Model]]:
    for child in model.__subclasses__():
        yield child
        yield from _descendants(child)
