"""Finds the heads of the noun phrases, and lists of them, on either side of many positions."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ordersql.derive.hybrid.text import Integers, Mask, Text, Trait

_LONGEST_PHRASE = 10  # tokens
_LONGEST_LIST = 10  # phrases
_LONGEST_BRACKET = 30  # tokens
# What may stand before a head, read backwards: "all the" + "big old red barn" + "doors".
_BEFORE_A_HEAD = 4 * [Trait.NOUN | Trait.MODIFIER] + 2 * [Trait.OPENER]


class Phrases(NamedTuple):
    owner: Integers  # which of the given positions the phrase belongs to
    head: Integers
    beyond: Integers  # the first token past the phrase, in the direction of reading

    def where(self, kept: Integers) -> Phrases:
        return Phrases(*(column[kept] for column in self))


Reader = Callable[[Text, Integers], Phrases]


def phrase_after(text: Text, starts: Integers) -> Phrases:
    """The head is the last noun of the phrase at each start; failing that, its first word."""
    heads = np.full(len(starts), -1)
    reading = np.arange(len(starts))
    for step in range(_LONGEST_PHRASE):
        at = starts[reading] + step
        headless = heads[reading] < 0
        # A word too rare to judge does not take over from a known noun.
        settled = ~headless & text.has(heads[reading], Trait.SEEN_AS_NOUN)
        noun = np.where(settled, text.has(at, Trait.SEEN_AS_NOUN), text.has(at, Trait.NOUN))
        # "the world's largest city", "a kind of bird": the head is still to come.
        restart = text.has(at, Trait.POSSESSIVE) | (
            text.has(at, Trait.OF) & text.has(at - 1, Trait.TRANSPARENT)
        )
        # "a small, furry animal"
        between_adjectives = text.has(at, Trait.COMMA | Trait.CONJUNCTION) & (step > 0)
        leading = headless & (text.has(at, Trait.OPENER | Trait.CONTENT) | between_adjectives)
        heads[reading[noun]] = at[noun]
        heads[reading[restart]] = -1
        ends = noun & text.has(at, Trait.PLURAL) & text.has(at + 1, Trait.CONTENT)
        reading = reading[(noun | restart | leading | text.has(at, Trait.MODIFIER)) & ~ends]
    first = starts + text.has(starts, Trait.OPENER)
    heads = np.where((heads < 0) & text.has(first, Trait.CONTENT), first, heads)
    beyond = _past_brackets(text, heads + 1 + text.has(heads + 1, Trait.QUOTE), 1)
    return Phrases(np.arange(len(starts)), heads, beyond).where(heads >= 0)


def phrase_before(text: Text, ends: Integers) -> Phrases:
    """The head is the word at each end, or before the brackets that close there."""
    heads = _past_brackets(text, ends, -1)
    heads -= text.has(heads, Trait.QUOTE)
    beyond = heads - 1
    for traits in _BEFORE_A_HEAD:
        beyond -= text.has(beyond, traits)
    return Phrases(np.arange(len(ends)), heads, beyond).where(text.has(heads, Trait.CONTENT))


def adjacent_word(text: Text, positions: Integers, direction: int) -> Phrases:
    """For verbs, and for languages whose noun phrases we cannot read."""
    found = Phrases(np.arange(len(positions)), positions, positions + direction)
    return found.where(text.has(positions, Trait.CONTENT))


def listed(
    text: Text, read: Reader, starts: Integers, direction: int, joined: Mask
) -> tuple[Phrases, Mask]:
    """The phrases of the list at each start, and whether each is the nearest of its list.

    A comma may as well end a clause, so a list needs an "and" or an "or" before its last item,
    unless the pattern itself supplies one (`joined`).
    """
    items = [read(text, starts)]
    is_list = joined.copy()
    for number in range(1, _LONGEST_LIST):
        last = items[-1]
        comma = text.has(last.beyond, Trait.COMMA)
        conjunction = text.has(last.beyond + direction * comma, Trait.CONJUNCTION)
        at = last.beyond + direction * (comma.astype(int) + conjunction)
        open_ended = ~is_list[last.owner]
        if direction > 0:
            goes_on = (comma | conjunction) & open_ended
        else:
            goes_on = np.where(open_ended, conjunction & (number == 1), comma & ~conjunction)
            at -= conjunction & text.has(at, Trait.COMMA)
        is_list[last.owner[conjunction & goes_on]] = True
        following = read(text, at[goes_on])
        items.append(following._replace(owner=last.owner[goes_on][following.owner]))
    found = Phrases(*map(np.concatenate, zip(*items, strict=True)))
    nearest = np.arange(len(found.head)) < len(items[0].head)
    kept = nearest | is_list[found.owner]
    return found.where(kept), nearest[kept]


def _past_brackets(text: Text, positions: Integers, direction: int) -> Integers:
    near, far = (Trait.OPENING_BRACKET, Trait.CLOSING_BRACKET)[::direction]
    moved = positions.copy()
    inside = np.flatnonzero(text.has(positions, near))
    for step in range(1, _LONGEST_BRACKET):
        if not len(inside):
            break
        at = positions[inside] + direction * step
        closed = text.has(at, far)
        moved[inside[closed]] = at[closed] + direction
        inside = inside[~closed & ~text.has(at, Trait.GAP)]
    return moved
