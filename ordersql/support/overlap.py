"""Overlaps the making of items with their use."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


def consume_behind(items: Iterable[T], use: Callable[[T], None]) -> None:
    """Calls `use` on each item, in order, in another thread, while this one makes the next."""
    with ThreadPoolExecutor(1) as background:
        pending: Future[None] | None = None
        for item in items:
            if pending:
                pending.result()
            pending = background.submit(use, item)
        if pending:
            pending.result()
