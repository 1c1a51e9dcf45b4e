"""Passages: the pieces, of bounded size, in which documents reach the loader."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from ordersql.read.limits import PASSAGE_CHARACTERS


class Word(NamedTuple):
    """A syntactic word of a dependency parse."""

    sentence: int  # from 0 within the passage
    index: int  # type: ignore[assignment]  # from 1 within the sentence; hides tuple.index
    form: str
    lemma: str
    pos: str  # UPOS
    head: int  # the head's index, or 0 for the root
    relation: str


class Block(NamedTuple):
    """A heading, list item, table cell or piece of code: see `_osql.blocks`.

    Each end lies at white space, or at an end of the text.
    """

    text_start: int
    text_stop: int
    kind: str
    parent: int = 0
    place: int = 0
    cell: int = 0
    depth: int = 1


class Passage(NamedTuple):
    """A document, or a piece of a long one. The pieces' texts concatenate to the document."""

    id: str
    text: str
    continues: bool = False  # true on all of a document's passages but the first
    parse: list[Word] | None = None
    metadata: str | None = None  # the kept columns as a JSON object, on a document's first passage
    blocks: list[Block] | None = None  # in order, and without overlaps


# Where to cut, best first, and how far back from the limit to look. `.*` finds the last match.
_NEAR = PASSAGE_CHARACTERS // 5
_CUTS = (
    (re.compile(r"(?s).*\n[ \t]*\n"), _NEAR),
    (re.compile(r"(?s).*(?:\n|[.!?][\"')\u201d\u2019]? )"), _NEAR),
    (re.compile(r"(?s).*[ \t\n\f\v]"), PASSAGE_CHARACTERS),
    # CJK and Indic stops go before ASCII ones, which also occur inside words and numbers.
    (re.compile(r"(?s).*[\u3001\u3002\uff01\uff0c\uff1b\uff1f\u0964]"), PASSAGE_CHARACTERS),
    (re.compile(r"(?s).*[!\"(),./:;?\[\]\u2014\u2026\u3008-\u3011\uff1a]"), PASSAGE_CHARACTERS),
)
_SEPARATORS = {"paragraph": re.compile(r"\n[^\S\n]*\n"), "line": re.compile(r"\n")}


def cut(document_id: str, chunks: Iterable[str]) -> Iterator[Passage]:
    """Cut one document into passages. How it is divided into chunks changes nothing."""
    rest, continues = "", False
    for chunk in chunks:
        text, start = rest + chunk, 0
        while len(text) - start > PASSAGE_CHARACTERS:
            end = _passage_end(text, start + PASSAGE_CHARACTERS)
            yield Passage(document_id, text[start:end], continues)
            start, continues = end, True
        rest = text[start:]
    yield Passage(document_id, rest, continues)


def split_documents(base_id: str, chunks: Iterable[str], split: str) -> Iterator[Passage]:
    """The passages of a text that is one document, or one for each paragraph or line."""
    if split == "file":
        yield from cut(base_id, chunks)
        return
    number = 0
    for number, pieces in groupby(_pieces(chunks, _SEPARATORS[split]), itemgetter(0)):
        yield from cut(f"{base_id}#{number}", map(itemgetter(1), pieces))
    if not number:
        yield Passage(base_id, "")


def _passage_end(text: str, limit: int) -> int:
    for pattern, reach in _CUTS:
        if match := pattern.match(text, limit - reach, limit):
            return match.end()
    return limit


def _pieces(chunks: Iterable[str], separator: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Number the trimmed, non-blank parts between separators; a part may come in pieces."""
    number, inside, space = 0, False, ""
    for chunk in chunks:
        text = space + chunk
        body = text.rstrip()
        # White space at the end of a chunk may be the start of a separator.
        space = text[len(body) : len(body) + PASSAGE_CHARACTERS]
        for position, part in enumerate(separator.split(body)):
            inside = inside and position == 0
            if piece := part.rstrip() if inside else part.strip():
                number += not inside
                inside = True
                yield number, piece
