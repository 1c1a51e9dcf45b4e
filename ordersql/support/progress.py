"""Tells the user, on stderr, what a long job is doing."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

log = logging.getLogger("ordersql")

_SECONDS_BETWEEN_LINES = 15
# Two displays would draw over each other, so a stage within a stage joins the one that is there.
_displays: list[Any] = []


def notify(message: str) -> None:
    """Something that the user should know, though the job goes on."""
    log.warning("%s", message)


@contextmanager
def stage(label: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with each amount of work done.

    A terminal or notebook gets a bar with the time left; a log gets a line now and then.
    """
    from rich import progress
    from rich.console import Console

    if outer := next(iter(_displays), None):
        task = outer.add_task(label, total=total)
        try:
            yield lambda amount: outer.advance(task, amount)
        finally:
            outer.remove_task(task)
        return
    console = Console(stderr=True)
    if not (console.is_terminal or console.is_jupyter):
        yield _line_logger(label, total)
        return
    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(
        *columns, console=console, transient=True, speed_estimate_period=600
    ) as bar:
        task = bar.add_task(label, total=total)
        _displays.append(bar)
        try:
            yield lambda amount: bar.advance(task, amount)
        finally:
            _displays.remove(bar)


def _line_logger(label: str, total: float | None) -> Callable[[float], None]:
    log.info("%s...", label)
    started = last_line = time.monotonic()
    done = 0.0

    def advance(amount: float) -> None:
        nonlocal done, last_line
        done += amount
        now = time.monotonic()
        if total and done and now - last_line > _SECONDS_BETWEEN_LINES:
            left = timedelta(seconds=round((now - started) * (total - done) / done))
            log.info("%s: %.0f%%, about %s left", label, 100 * done / total, left)
            last_line = now

    return advance
