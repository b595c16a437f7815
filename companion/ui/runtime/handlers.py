"""What a tap runs."""

import asyncio
import contextvars
import inspect
from collections.abc import Awaitable, Callable
from typing import Any

# Takes no arguments. It may be async, or return an awaitable.
Action = Callable[[], object]


class do:
    """A call kept for later. Unlike a lambda it equals its like, so a `part` given one can be skipped."""

    __slots__ = ("arguments", "function", "keywords")

    def __init__(self, function: Callable[..., object], /, *arguments: Any, **keywords: Any) -> None:
        self.function, self.arguments, self.keywords = function, arguments, keywords

    def __call__(self, *more: Any) -> object:
        return self.function(*self.arguments, *more, **self.keywords)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, do)
            and self.function == other.function
            and self.arguments == other.arguments
            and self.keywords == other.keywords
        )


class Runner:
    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self._on_error = on_error
        # Flet finds the page through a context variable, which a callback from the browser lacks.
        self._context = contextvars.copy_context()
        self._tasks: set[asyncio.Future[None]] = set()

    def attempt(self, action: Action) -> None:
        """Run an action, sync or async, and report it if it fails."""
        self._context.copy().run(self._attempt, action)

    def _attempt(self, action: Action) -> None:
        try:
            outcome = action()
        except Exception as error:
            self._on_error(error)
        else:
            if inspect.isawaitable(outcome):
                task = asyncio.ensure_future(self._finish(outcome))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)

    async def _finish(self, work: Awaitable[object]) -> None:
        try:
            await work
        except Exception as error:
            self._on_error(error)
