"""Stretches of tokens, and the items and listings that are read from them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ordersql.store.database import Database


class Stretch(NamedTuple):
    start: int  # the position of the first token
    words: list[str]
    keys: list[str]  # by which items are compared: the lemmas, or the words again
    capitals: str

    def after(self, skip: int) -> Stretch:
        return Stretch(self.start + skip, self.words[skip:], self.keys[skip:], self.capitals[skip:])

    def item(self, first: int, stop: int, *, doubtful: bool = False) -> Item | None:
        """The tokens from `first` to before `stop`, less the punctuation around them."""
        while first < stop and not self.opens_item(first):
            first += 1
        while first < stop and not is_word(last := self.words[stop - 1]) and last not in "%+":
            stop -= 1
        if not any(map(is_word, self.words[first:stop])):
            return None
        return Item(
            " ".join(self.keys[first:stop]),
            self.words[first:stop],
            self.start + first,
            self.capitals[first] == "1",
            doubtful,
        )

    def opens_item(self, at: int) -> bool:
        """A sign belongs to the number after it: < 10 MB."""
        is_signed = (
            self.words[at] in "<>≤≥$€£" and "".join(self.words[at + 1 : at + 2])[:1].isdigit()
        )
        return is_signed or is_word(self.words[at])

    def ends_clause(self, at: int) -> bool:
        """Tokens keep no spaces, so `a.b` and `a::b` are told from prose by what follows."""
        word, after = self.words[at], self.words[at + 1 : at + 2]
        if word == ".":
            return not after or not is_word(after[0]) or self.capitals[at + 1] == "1"
        if word == ":":
            return ":" not in (*after, *self.words[at - 1 : at])
        return word in "()[]{}!?—=。" or (word == "-" and at > 0)


class Item(NamedTuple):
    key: str
    words: list[str]
    start: int
    capital: bool
    doubtful: bool  # where it begins or ends is a guess


class Listing(NamedTuple):
    kind: str  # prose, chain, or what `item_stretches` calls the structure
    doc: int
    items: list[Item]

    @classmethod
    def of(cls, kind: str, doc: int, items: Sequence[Item | None]) -> Listing:
        """An item that is repeated stands where it first does."""
        firsts: dict[str, Item] = {}
        for item in filter(None, items):
            firsts.setdefault(item.key, item)
        return cls(kind, doc, list(firsts.values()))


class Cues(NamedTuple):
    """The single words of each role."""

    separators: set[str]
    conjunctions: set[str]
    chain_signs: set[str]
    fillers: set[str]
    function_words: set[str]
    onward_words: set[str]  # then, finally

    @classmethod
    def of(cls, database: Database) -> Cues:
        roles = defaultdict(set)
        for role, word in database.rows(
            "select role, _osql.lookup_key(cue) from _osql.all_order_cues where active union all "
            "select 'function', word from _osql.function_words"
        ).values:
            roles[role].add(word)
        names = ("separator", "conjunction", "chain", "filler", "function", "forward")
        return cls(*(roles[name] for name in names))


def is_word(token: str) -> bool:
    return token[0].isalnum()
