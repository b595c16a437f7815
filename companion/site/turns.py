"""Runs the event loop's ready callbacks in one visit from the browser.

Pyodide goes out to the browser and back for each, and a tap has about twenty.
"""

import asyncio
import contextvars
import time
from collections import deque
from collections.abc import Callable
from typing import Any

# After this long the browser has a turn, so that long work that yields still hears its messages.
_LONGEST_VISIT = 0.05


def batch_turns(loop: Any) -> None:
    ready: deque[asyncio.Handle] = deque()

    def visit() -> None:
        end = time.monotonic() + _LONGEST_VISIT
        try:
            while ready and time.monotonic() < end:
                try:
                    if not ready[0].cancelled():
                        ready[0]._run()
                finally:
                    # Only now, so that what it adds finds a visit under way.
                    ready.popleft()
        finally:
            if ready:
                loop.call_later(0, visit)

    def call_soon(
        callback: Callable[..., object], *arguments: Any, context: contextvars.Context | None = None
    ) -> asyncio.Handle:
        if not ready:
            loop.call_later(0, visit)
        ready.append(asyncio.Handle(callback, arguments, loop, context))
        return ready[-1]

    loop.call_soon = call_soon
