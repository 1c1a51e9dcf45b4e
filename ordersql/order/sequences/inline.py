"""Reads the lists in a stretch of prose: `a, b and c`, or `a < b < c`."""

from __future__ import annotations

from collections.abc import Container, Iterator
from statistics import median_low
from typing import NamedTuple

from ordersql.order.sequences.tokens import Cues, Item, Listing, Stretch, is_word

_MOST_WORDS = 4  # of an item
_LONGEST_ASIDE = 14  # tokens in brackets after an item


class _Part(NamedTuple):
    """What stands between two joints. Each clause is a range of tokens."""

    joint: list[str]  # the tokens before it
    clauses: list[range]


class Found(NamedTuple):
    """A list whose first and last item run on into the sentence, so each has several readings."""

    kind: str
    doc: int
    heads: list[Item]  # the shortest first
    middle: list[Item]
    tails: list[Item]

    def resolved(self, known: Container[str]) -> Listing:
        """An end is an item that is `known` from elsewhere, or else as long as the others."""
        usual = median_low([len(item.words) for item in self.middle])
        longest = max(len(item.words) for item in self.middle)
        longest = _MOST_WORDS if self.kind == "chain" else longest
        is_names = all(item.capital for item in self.middle)

        def choose(readings: list[Item]) -> Item | None:
            if certain := [item for item in readings if item.key in known]:
                return certain[-1]._replace(doubtful=False)
            if readings and not readings[-1].doubtful and len(readings[-1].words) <= longest:
                return readings[-1]
            if is_names and readings and not readings[-1].capital:
                names = [item._replace(doubtful=False) for item in readings if item.capital]
                return names[-1] if names else None
            fitting = [item for item in readings if len(item.words) <= usual]
            return fitting[-1]._replace(doubtful=True) if fitting else None

        items = [choose(self.heads), *self.middle, choose(self.tails)]
        return Listing.of(self.kind, self.doc, [i for i in items if i and i.words != ["etc"]])


def find_lists(doc: int, stretch: Stretch, cues: Cues) -> Iterator[Found]:
    parts = _parts(stretch, cues)
    first = 0
    middle: list[Item] = []
    for at, part in enumerate(parts[1:], 1):
        # "a, b and c, which": the conjunction announces the last item.
        is_last = middle and cues.conjunctions.intersection(part.joint) - set(parts[at - 1].joint)
        whole = None if is_last or at == len(parts) - 1 else _whole(stretch, part, cues)
        if whole:
            middle.append(whole)
            continue
        if middle:
            joints = [tuple(each.joint) for each in parts[first + 1 : at + 1]]
            signs = [cues.chain_signs.intersection(joint) for joint in joints]
            is_chain = all(signs) and len(set(joints)) == 1 and len(joints[0]) == 1
            if is_chain or not any(signs):
                heads = _readings(stretch, parts[first].clauses[-1][::-1], cues)
                tails = _readings(stretch, part.clauses[0], cues)
                yield Found("chain" if is_chain else "prose", doc, heads, middle, tails)
        first, middle = at, []


def _parts(stretch: Stretch, cues: Cues) -> list[_Part]:
    words = stretch.words
    parts = [_Part([], [range(0)])]
    at = 0
    while at < len(words):
        word, (joint, clauses) = words[at], parts[-1]
        is_empty = len(clauses) == 1 and not clauses[0]
        if word == "=" and words[at + 1 : at + 2] == [">"]:
            word, at = "⇒", at + 1
        if _joins(word, cues) or word in cues.chain_signs:
            if is_empty:
                joint.append(word)
            else:
                parts.append(_Part([word], [range(0)]))
        elif word == "(" and not is_empty and (aside := _aside(words, at, cues)):
            at += aside
            if (
                words[at + 1 : at + 2]
                and is_word(words[at + 1])
                and not _joins(words[at + 1], cues)
            ):
                clauses.append(range(0))
        elif is_empty and _is_lead_in(words[at : at + 2], cues):
            pass
        elif stretch.ends_clause(at) and words[at + 1 : at + 2] != [">"]:
            clauses.append(range(0))
        else:
            clauses[-1] = range(clauses[-1].start if clauses[-1] else at, at + 1)
        at += 1
    return parts


def _is_lead_in(words: list[str], cues: Cues) -> bool:
    """An article or "finally" before an item, a quotation mark, or the colon of `:debug`."""
    word, after = words[0], words[-1]
    if not is_word(word):
        return word not in ".)"
    is_alone = _joins(after, cues) or after in "._" or after in cues.chain_signs
    return not is_alone and (
        word in cues.fillers or word in cues.onward_words - cues.function_words
    )


def _joins(word: str, cues: Cues) -> bool:
    return word in cues.separators or word in cues.conjunctions


def _aside(words: list[str], at: int, cues: Cues) -> int:
    """How far on the bracket closes, unless what it holds is long or a list itself."""
    inside = words[at : at + _LONGEST_ASIDE]
    length = inside.index(")") if ")" in inside else 0
    return length if sum(_joins(word, cues) for word in inside[:length]) < 2 else 0


def _whole(stretch: Stretch, part: _Part, cues: Cues) -> Item | None:
    """The part as one item, if it is no more than that."""
    if len(part.clauses) > 1:
        return None
    item = stretch.item(part.clauses[0].start, part.clauses[0].stop)
    if item is None or sum(map(is_word, item.words)) > _MOST_WORDS:
        return None
    ends = {item.words[0], item.words[-1]}
    is_clause = len(item.words) > 1 and "_" not in item.words and ends & cues.function_words
    return None if is_clause else item


def _readings(stretch: Stretch, inward: range, cues: Cues) -> list[Item]:
    """The items that begin at the joint and reach ever further along a clause."""
    places = [at for at in inward if is_word(stretch.words[at])]
    readings = []
    for count, at in enumerate(places[:_MOST_WORDS], 1):
        low, high = sorted((places[0], at))
        is_identifier = "_" in stretch.words[low : high + 2]
        if stretch.words[at] in cues.function_words and not is_identifier and len(places) > 1:
            continue
        is_all = count == len(places) or stretch.words[places[count]] in cues.function_words
        readings.append(stretch.item(low, high + 1, doubtful=not is_all))
    return list(filter(None, readings))
