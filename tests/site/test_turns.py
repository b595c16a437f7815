"""Batching the event loop's turns changes how often the browser is visited, and nothing else."""

import asyncio
import itertools
from types import SimpleNamespace

import pytest

from companion.site import turns


class Loop:
    """As much of Pyodide's as the batching uses. The test plays the browser."""

    def __init__(self):
        self.waiting, self.errors = [], []
        turns.batch_turns(self)

    def call_later(self, delay, callback):
        self.waiting.append(callback)

    def get_debug(self):
        return False

    def call_exception_handler(self, context):
        self.errors.append(type(context["exception"]))

    def visits(self):
        count = 0
        while self.waiting:
            self.waiting.pop(0)()
            count += 1
        return count


@pytest.fixture
def loop(monkeypatch):
    monkeypatch.setattr(turns, "time", SimpleNamespace(monotonic=lambda: 0))
    return Loop()


def test_callbacks_and_those_that_they_add_run_in_order_in_one_visit(loop):
    ran = []
    loop.call_soon(lambda: (ran.append(1), loop.call_soon(ran.append, 3)))
    loop.call_soon(ran.append, 2)
    assert (loop.visits(), ran) == (1, [1, 2, 3])
    loop.call_soon(ran.append, 4)
    assert (loop.visits(), ran) == (1, [1, 2, 3, 4])


def test_one_that_fails_or_is_cancelled_does_not_hold_up_the_rest(loop):
    ran = []
    loop.call_soon(lambda: 1 / 0)
    handle = loop.call_soon(ran.append, "cancelled")
    loop.call_soon(ran.append, "last")
    assert isinstance(handle, asyncio.Handle)
    handle.cancel()
    loop.visits()
    assert (ran, loop.errors) == (["last"], [ZeroDivisionError])


def test_long_work_that_yields_gives_the_browser_its_turns(loop, monkeypatch):
    monkeypatch.setattr(turns, "time", SimpleNamespace(monotonic=itertools.count(step=0.02).__next__))
    ran = []
    for step in range(10):
        loop.call_soon(ran.append, step)
    assert (loop.visits(), ran) == (5, list(range(10)))
