"""Converts the slow formats on all cores, or on a cluster, and keeps the documents in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from ordersql.errors import InputError, OrderSQLError
from ordersql.jobs.workers import Workers
from ordersql.read.pages import Markup, Page, page_passages
from ordersql.read.passages import Passage

Tag = TypeVar("Tag")
Item = Passage | Markup | None

WORKER_BYTES = 250 * 10**6
# Of markup. Less than one batch is converted on the spot, sooner than a process could start.
BATCH_BYTES = 500_000
_ITEM_OVERHEAD = 100


def convert(markups: Sequence[Markup]) -> list[Page | str]:
    """Runs on a worker. A string says why a document cannot be read."""
    pages: list[Page | str] = []
    for markup in markups:
        try:
            pages.append(markup.convert(markup.payload))
        except OrderSQLError as error:
            pages.append(f"{markup.place}: {error}")
    return pages


def converted(
    items: Iterable[tuple[Tag, Item]],
    split: str,
    start_workers: Callable[[], Workers],
    refusal: Callable[[Tag, str], InputError],
) -> Iterator[tuple[Tag, Passage | None]]:
    """Only a few batches for each worker are in memory, however long the input is."""
    workers: Workers | None = None
    waiting: deque[tuple[list[tuple[Tag, Item]], Any]] = deque()
    batch: list[tuple[Tag, Item]] = []
    filled = 0

    def finished(some: list[tuple[Tag, Item]], future: Any) -> Iterator[tuple[Tag, Passage | None]]:
        pages = iter(workers.result(future) if workers and future else convert(_markups(some)))
        for tag, item in some:
            if not isinstance(item, Markup):
                yield tag, item
            elif isinstance(page := next(pages), str):
                raise refusal(tag, page)
            else:
                yield from ((tag, passage) for passage in page_passages(item, page, split))

    for tag, item in items:
        if not (batch or waiting or isinstance(item, Markup)):
            yield tag, item
            continue
        batch.append((tag, item))
        content = item.payload if isinstance(item, Markup) else item.text if item else ""
        if (filled := filled + len(content) + _ITEM_OVERHEAD) < BATCH_BYTES:
            continue
        future = None
        if markups := _markups(batch):
            workers = workers or start_workers()
            future = workers.submit(convert, markups)
        waiting.append((batch, future))
        batch, filled = [], 0
        while waiting and (not waiting[0][1] or (workers and len(waiting) > 3 * workers.count)):
            yield from finished(*waiting.popleft())
    last = workers.submit(convert, _markups(batch)) if workers else None
    for some, future in [*waiting, (batch, last)]:
        yield from finished(some, future)


def _markups(batch: Iterable[tuple[Any, Item]]) -> list[Markup]:
    return [item for _, item in batch if isinstance(item, Markup)]
