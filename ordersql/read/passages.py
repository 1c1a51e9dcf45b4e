"""Passages: the pieces, of bounded size, in which documents reach the loader."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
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
    has_own_id: bool = False  # as opposed to a row's number; enough on a file's first passage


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

_MARKER = r"(?:[-*+•◦▪‣●·–]|\(?[0-9]{1,3}[.)])[ \t]"
_LATER_ITEM = re.compile(rf"\n[ \t]*+{_MARKER}")
# An item goes on over indented lines. It has a letter or digit, which `* * *` has not.
_ITEM = re.compile(rf"(?m)^([ \t]*+)({_MARKER})[ \t]*+(?=.*\w)(.+(?:\n[ \t]++(?!{_MARKER})\S.*)*)")
_NEW_SUBJECT = re.compile(r"\n[ \t]*\n\S|:\n\Z")  # a paragraph, or a line that introduces a list
_DEEPEST_LIST = 20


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
    """As `split_text`, with blocks for the bullets and numbered steps."""
    lists = None
    for passage in split_text(base_id, chunks, split):
        if not passage.continues:
            lists = None
        # A list has two items, so one follows a line end. Most texts fail this quick test.
        if lists or ("\n" in passage.text and _LATER_ITEM.search(passage.text)):
            lists = lists or _Lists()
            passage = passage._replace(blocks=lists.blocks(passage.text) or None)
        yield passage


def split_text(base_id: str, chunks: Iterable[str], split: str) -> Iterator[Passage]:
    """The passages of a text that is one document, or one for each paragraph or line."""
    return cut(base_id, chunks) if split == "file" else _parts(base_id, chunks, split)


def _parts(base_id: str, chunks: Iterable[str], split: str) -> Iterator[Passage]:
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


@dataclass
class _List:
    indent: int
    next_marker: str
    parent: int
    n_items: int = 0
    is_near: bool = True  # no paragraph has come since its last item

    def holds(self, indent: int, marker: str) -> bool:
        """Bullets under a step need no indent."""
        is_under_step = self.next_marker.isdigit() and not marker.isdigit()
        return indent > self.indent or (indent == self.indent and is_under_step and self.is_near)


class _Lists:
    """Finds the lists of one plain document, a passage at a time."""

    def __init__(self) -> None:
        self._open: list[_List] = []  # from the outermost
        self._n_parents = 0

    def blocks(self, text: str) -> list[Block]:
        found, stop = [], 0
        for item in _ITEM.finditer(text):
            self._pass_over(text[stop : item.start()])
            marker, stop = item[2].strip("(.) \t"), item.end()
            owner = self._owner(len(item[1].expandtabs()), marker)
            kind = "step" if marker.isdigit() else "item"
            block = Block(
                item.start(3), stop, kind, owner.parent, owner.n_items, 0, len(self._open)
            )
            found.append((owner, block))
            owner.n_items, owner.is_near = owner.n_items + 1, True
            owner.next_marker = str(int(marker) + 1) if kind == "step" else marker
        self._pass_over(text[stop:])
        # One dash or number alone is no list.
        return [block for owner, block in found if owner.n_items > 1]

    def _pass_over(self, between: str) -> None:
        """A paragraph ends bullets. Steps say by their numbers whether they go on."""
        if _NEW_SUBJECT.search(between):
            self._open = [one for one in self._open[:1] if one.next_marker.isdigit()]
            for one in self._open:
                one.is_near = False

    def _owner(self, indent: int, marker: str) -> _List:
        for depth, one in reversed(list(enumerate(self._open))):
            # Numbers may be aligned on their right.
            if one.next_marker == marker and abs(one.indent - indent) <= marker.isdigit():
                del self._open[depth + 1 :]
                return one
        self._open = [one for one in self._open[:_DEEPEST_LIST] if one.holds(indent, marker)]
        self._n_parents += 1
        self._open.append(_List(indent, marker, self._n_parents))
        return self._open[-1]
