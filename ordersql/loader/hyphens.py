"""Mends the words that a hyphen breaks at the end of a line."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cached_property
from itertools import pairwise

from ordersql.read.passages import Block, Passage
from ordersql.store.lemmas import has_dictionary, is_listed

_SOFT_HYPHEN = "\u00ad"
_HYPHENS = ("-", "\u2010", _SOFT_HYPHEN)
# A pattern for each hyphen, as a search for one literal character is many times quicker.
# After the line's end, and perhaps the page's, comes the rest of the word and what clings to it.
_BREAKS = {
    hyphen: re.compile(rf"{hyphen}[ \t]*(?:\r\n?|\n|\f)[ \t\f]*(([^\W\d_]+)[^ \t-\r]*)")
    for hyphen in _HYPHENS
}
_LONGEST_HEAD = 40
_LETTERS = re.compile(r"[^\W\d_]+")
_WORD_OR_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# The English dictionary lists closed spellings of compounds too (wellknown), and so many short
# words that most syllables are one. Two words of this length are taken for a compound.
_SHORTEST_PART = 4


def rejoined(passage: Passage, language: str) -> Passage:
    """Spaces after a mended word make up for its break, so that no offset moves."""
    text = passage.text
    found = [
        match for hyphen in _HYPHENS if hyphen in text for match in _BREAKS[hyphen].finditer(text)
    ]
    if not found or passage.parse is not None:
        return passage
    speller, pieces, done = _Speller(text, language), [], 0
    for match in sorted(found, key=re.Match.start):
        start, stop = match.span()
        backwards = _LETTERS.match(text[max(0, start - _LONGEST_HEAD) : start][::-1])
        if not backwards or start < done or _is_fixed(passage.blocks or [], start, stop):
            continue
        link = "" if text[start] == _SOFT_HYPHEN else speller.link(backwards[0][::-1], match[2])
        if link is not None:
            pieces += [text[done:start], (link + match[1]).ljust(stop - start)]
            done = stop
    return passage._replace(text="".join([*pieces, text[done:]]))


def _is_fixed(blocks: list[Block], start: int, stop: int) -> bool:
    """Whether the span is code, or reaches into or out of a block."""
    n_begun = bisect_left(blocks, stop, key=lambda block: block.text_start)
    if not n_begun or (block := blocks[n_begun - 1]).text_stop <= start:
        return False
    return block.kind == "code" or start < block.text_start or block.text_stop < stop


class _Speller:
    def __init__(self, text: str, language: str) -> None:
        self._text, self._language = text, language

    @cached_property
    def _spellings(self) -> set[str]:
        """The passage's words, and each two that it joins by a hyphen within a line."""
        found: set[str] = set()
        for word in set(_WORD_OR_COMPOUND.findall(self._text.lower().replace("\u2010", "-"))):
            parts = word.split("-")
            found.update(parts, map("-".join, pairwise(parts)))
        return found

    def link(self, head: str, tail: str) -> str | None:
        """What belongs between the two on one line: nothing or a hyphen. None leaves the break."""
        if f"{head}-{tail}".lower() in self._spellings:
            return "-"
        if len(head) == 1:
            # No typesetter breaks after one letter. Left at the line's end, e- would be a charge.
            return "-" if head.islower() else None
        if (head + tail).lower() in self._spellings:
            return ""
        if tail[0].isupper() and not (head + tail).isupper():
            return None
        are_words = [is_listed(part, self._language) for part in (head, tail)]
        if not is_listed(head + tail, self._language):
            # Two halves that mean nothing are a name or a rare word.
            return "" if has_dictionary(self._language) and not any(are_words) else None
        is_compound = all(are_words) and min(len(head), len(tail)) >= _SHORTEST_PART
        return None if is_compound and self._language == "en" else ""
