"""Documents in a format that is slow to read: a reader finds them, and a worker converts them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from ordersql.read.passages import Block, Passage, split_documents, split_text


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
    """A page with no blocks of its own gets those of plain text."""
    if page.blocks:
        passages = _with_blocks(split_text(markup.id, [page.text], split), page)
    else:
        passages = split_documents(markup.id, [page.text], split)
    for passage in passages:
        yield passage if passage.continues else passage._replace(metadata=markup.metadata)


def _with_blocks(passages: Iterator[Passage], page: Page) -> Iterator[Passage]:
    """Each passage gets the part of every block that lies in it."""
    stop = 0
    for passage in passages:
        if len(passage.text) == len(page.text):
            yield passage._replace(blocks=page.blocks)
            continue
        start = page.text.index(passage.text, stop)  # only white space lies between passages
        stop = start + len(passage.text)
        first = bisect_right(page.blocks, start, key=attrgetter("text_stop"))
        last = bisect_left(page.blocks, stop, key=attrgetter("text_start"))
        blocks = [
            Block(max(block.text_start - start, 0), min(block.text_stop, stop) - start, *block[2:])
            for block in page.blocks[first:last]
        ]
        yield passage._replace(blocks=blocks or None)
