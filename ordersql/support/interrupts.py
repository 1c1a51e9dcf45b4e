"""Lets Ctrl-C through during a long call into DuckDB or a solver."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")

_SECONDS_BETWEEN_STOPS = 0.02


def interruptible(work: Callable[[], T], stop: Callable[[], None] | None = None) -> T:
    """Runs `work` in a thread: Python sees Ctrl-C only while the main thread is in Python.

    After Ctrl-C, `stop` is called until the work ends; without it, the work is left behind.
    """
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        return outcome.result()
    finally:
        while stop and not wait([outcome], _SECONDS_BETWEEN_STOPS).done:
            stop()
