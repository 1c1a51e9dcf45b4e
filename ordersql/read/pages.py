"""Documents in a format that is slow to read: a reader finds them, and a worker converts them."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ordersql.read.passages import Block, Passage, split_documents


class Page(NamedTuple):
    """A whole document as plain text."""

    text: str
    blocks: list[Block]


class Markup(NamedTuple):
    """A document that has yet to be converted. All of it can be pickled."""

    id: str
    place: str  # names it in a message
    convert: Callable[[Any], Page]  # may raise InputError, saying what is wrong but not where
    payload: str | bytes
    metadata: str | None = None


def page_passages(markup: Markup, page: Page, split: str) -> Iterator[Passage]:
    for passage in split_documents(markup.id, [page.text], split):
        yield passage if passage.continues else passage._replace(metadata=markup.metadata)
