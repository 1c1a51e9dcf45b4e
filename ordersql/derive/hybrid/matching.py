"""Finds the pairs of words that patterns link, and those that stand side by side in lists."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ordersql.derive.hybrid import phrases
from ordersql.derive.hybrid.phrases import Phrases
from ordersql.derive.hybrid.text import Integers, Mask, Text, Trait

# What each sign multiplies a match's weight by. They are round numbers, set from how often such
# matches in Wikipedia agree with WordNet 3.0.
_OPENS_PASSAGE = 2  # as a definition does
_INSIDE_SENTENCE = 0.6
_NARROW_RUNS_ON = 0.5
_NARROW_MODIFIED = 0.5  # guinea pig
_NUMBER_DISAGREES = 0.5
_AFTER_PREPOSITION = 0.4  # the capital of Peru is a city
_BROAD_SINGULAR = 0.4  # cities in Europe such as Paris
_NARROW_CAPITALISED = 0.4  # George Bush
_NARROW_BEFORE_OF = 0.35  # such as loss of sleep
_BROAD_LATER_IN_LIST = 0.35
_BROAD_CAPITALISED = 0.3
_NOT_A_NOUN = 0.15
# A pattern that weighs less than this links nouns only.
_SURE_PATTERN = 0.8


class Pattern(NamedTuple):
    text: str
    weight: float
    nouns: bool
    word_ids: list[int]  # of the link: the words between the slots
    rarest: int  # which of them to search for

    @property
    def narrow_first(self) -> bool:
        return self.text.lstrip().startswith("{narrow}")


class Matches(NamedTuple):
    pattern: Integers
    narrow: Integers  # the position of the head
    broad: Integers
    start: Integers  # of the stretch to quote
    strength: Integers
    head_strength: Integers  # for the narrow head without its modifiers


class _Links(NamedTuple):
    pattern: Integers
    start: Integers
    stop: Integers


def find_matches(text: Text, patterns: Sequence[Pattern]) -> Matches:
    """`patterns` come longest first: of those that begin at one token, only the first counts."""
    links = _find_links(text, patterns)
    nouns = np.array([pattern.nouns for pattern in patterns])[links.pattern]
    parts = [
        _fill_slots(text, patterns, _Links(*(column[nouns == kind] for column in links)), kind)
        for kind in (True, False)
    ]
    return Matches(*map(np.concatenate, zip(*parts, strict=True)))


def find_neighbours(text: Text) -> tuple[Integers, Integers]:
    """The positions of x and y in "x and y", "x or y" and "x, y,"."""
    at = np.flatnonzero(text.has(slice(None), Trait.CONJUNCTION | Trait.COMMA))
    left = at - 1 - text.has(at - 1, Trait.COMMA)
    right = at + 1 + text.has(at + 1, Trait.ARTICLE)
    ends_there = np.where(
        text.has(at, Trait.COMMA),
        text.has(right + 1, Trait.COMMA | Trait.CONJUNCTION),
        ~(text.has(right + 1, Trait.NOUN) & text.has(left, Trait.NOUN)),
    )
    found = text.has(left, Trait.CONTENT) & text.has(right, Trait.CONTENT) & ends_there
    return left[found], right[found]


def _find_links(text: Text, patterns: Sequence[Pattern]) -> _Links:
    anchors = [pattern.word_ids[pattern.rarest] for pattern in patterns]
    is_anchor = np.zeros(max(*anchors, text.words.max()) + 2, bool)
    is_anchor[anchors] = True
    candidates = np.flatnonzero(is_anchor.take(text.words))
    words = text.words[candidates]
    positions = {anchor: candidates[words == anchor] for anchor in set(anchors)}
    found = []
    for pattern, anchor in zip(patterns, anchors, strict=True):
        starts = positions[anchor] - pattern.rarest
        for offset, word_id in enumerate(pattern.word_ids):
            if offset != pattern.rarest:
                starts = starts[text.words[starts + offset] == word_id]
        found.append(starts)
    start, first = np.unique(np.concatenate(found), return_index=True)
    number = np.repeat(np.arange(len(patterns)), [len(starts) for starts in found])[first]
    return _Links(number, start, start + np.array([len(p.word_ids) for p in patterns])[number])


def _fill_slots(text: Text, patterns: Sequence[Pattern], links: _Links, nouns: bool) -> Matches:
    before = phrases.phrase_before if nouns else partial(phrases.adjacent_word, direction=-1)
    after = phrases.phrase_after if nouns else partial(phrases.adjacent_word, direction=1)
    joined = text.has(links.start, Trait.CONJUNCTION)
    ends = links.start - 1 - text.has(links.start - 1, Trait.COMMA | Trait.OPENING_BRACKET)
    # "for example, cats" and "include: cats"; but a comma after "are" opens an aside.
    set_off = text.has(links.stop, Trait.COMMA) & (ends < links.start - 1)
    starts = links.stop + (set_off | text.has(links.stop, Trait.COLON))
    left, left_nearest = phrases.listed(text, before, ends, -1, joined)
    right, right_nearest = phrases.listed(text, after, starts, 1, np.zeros_like(joined))

    in_left, in_right = _same_owner(left.owner, right.owner)
    left, right = left.where(in_left), right.where(in_right)
    pattern = links.pattern[left.owner]
    narrow_first = np.array([pattern.narrow_first for pattern in patterns])[pattern]
    narrow = np.where(narrow_first, left.head, right.head)
    broad = np.where(narrow_first, right.head, left.head)
    strength = np.array([pattern.weight for pattern in patterns])[pattern]
    broad_is_nearest = np.where(narrow_first, right_nearest[in_right], left_nearest[in_left])
    strength *= np.where(broad_is_nearest, 1, _BROAD_LATER_IN_LIST)
    head_strength = strength
    if nouns:
        strength = strength * _trust(text, left, right, narrow_first, joined[left.owner], strength)
        head_strength = strength * _trust_in_bare_head(text, narrow)
    return Matches(pattern, narrow, broad, left.beyond + 1, strength, head_strength)


def _same_owner(left: Integers, right: Integers) -> tuple[Integers, Integers]:
    """The indexes of every combination of a left and a right item with the same owner."""
    order = np.argsort(right, kind="stable")
    first, stop = (np.searchsorted(right[order], left, side) for side in ("left", "right"))
    in_left = np.repeat(np.arange(len(left)), stop - first)
    within = np.arange(len(in_left)) - np.searchsorted(in_left, in_left)
    return in_left, order[first[in_left] + within]


def _trust(
    text: Text, left: Phrases, right: Phrases, narrow_first: Mask, joined: Mask, weight: Integers
) -> Integers:
    """Each sign that a head is not what the pattern speaks of makes the match count for less."""
    subject = narrow_first & ~joined  # as in "x is a y"
    broad = np.where(narrow_first, right.head, left.head)
    plural = text.has(left.head, Trait.PLURAL)
    nouns = text.has(left.head, Trait.NOUN) & text.has(right.head, Trait.NOUN)
    factors: list[tuple[Mask, Integers | float]] = [
        (~nouns, np.where(weight >= _SURE_PATTERN, _NOT_A_NOUN, 0)),
        (_has_telling_capital(text, broad), _BROAD_CAPITALISED),
        (~narrow_first & ~plural, _BROAD_SINGULAR),
        (~narrow_first & text.has(right.head + 1, Trait.OF), _NARROW_BEFORE_OF),
        (~narrow_first & text.has(right.head + 1, Trait.CONTENT), _NARROW_RUNS_ON),
        (subject & text.has(left.beyond, Trait.PREPOSITION), _AFTER_PREPOSITION),
        (subject & ~text.has(left.beyond, Trait.STOP | Trait.GAP), _INSIDE_SENTENCE),
        (subject & text.has(left.beyond, Trait.GAP), _OPENS_PASSAGE),
        (subject & plural & ~text.has(right.head, Trait.PLURAL), _NUMBER_DISAGREES),
    ]
    trust: Integers = np.prod([np.where(found, factor, 1) for found, factor in factors], axis=0)
    return trust


def _trust_in_bare_head(text: Text, head: Integers) -> Integers:
    """What is said of the guinea pig, or of George Bush, may not hold for pigs and bushes."""
    modified = text.has(head - 1, Trait.CONTENT)
    capital = _has_telling_capital(text, head) & ~text.has(head, Trait.NAME)
    return np.where(modified, _NARROW_MODIFIED, 1) * np.where(capital, _NARROW_CAPITALISED, 1)


def _has_telling_capital(text: Text, at: Integers) -> Mask:
    telling: Mask = text.capitals[at] & ~text.has(at - 1, Trait.STOP | Trait.GAP)
    return telling
