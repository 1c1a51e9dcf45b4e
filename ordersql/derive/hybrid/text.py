"""A shard's tokens, with as much grammar as word lists and counts can give."""

from __future__ import annotations

from enum import IntFlag, auto
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[Any]
Mask = NDArray[np.bool_]

# Round numbers that stand in for a tagger on English text. Each share is of the word's count.
# A noun makes a whole phrase ("the cat is") this often. A plural ending is evidence of its own.
_NOUN_SHARE, _PLURAL_NOUN_SHARE = 0.02, 0.008
# The whole phrases that every word is credited with, so that one seen under 20 times is a noun.
_NOUN_CREDIT = 0.4
# An adjective often follows an article, but ends the phrase on fewer than this share of those uses.
_ADJECTIVE_ENDINGS = 0.06
# A word that follows an article this often, and never ends the phrase, is an adjective too.
_ADJECTIVE_SHARE = 0.5
_MODIFIER_SHARE = 0.08  # after an article
_NAME_SHARE = 0.5  # with a capital, inside a sentence


class Trait(IntFlag):
    # From the spelling: see sql/derive/patterns/words.sql.
    CONTENT = auto()
    PLURAL = auto()
    ARTICLE = auto()
    OPENER = auto()  # may stand at the start of a noun phrase
    CLOSER = auto()  # often follows a noun phrase
    PREPOSITION = auto()
    STOP = auto()
    CONJUNCTION = auto()
    COMMA = auto()
    COLON = auto()
    OF = auto()
    POSSESSIVE = auto()
    OPENING_BRACKET = auto()
    CLOSING_BRACKET = auto()
    QUOTE = auto()
    TRANSPARENT = auto()
    # From the word's use in the corpus.
    NOUN = auto()
    SEEN_AS_NOUN = auto()
    MODIFIER = auto()
    NAME = auto()
    # Of the gap between two passages.
    GAP = auto()


class Text(NamedTuple):
    words: Integers  # -1 between passages
    traits: Integers
    capitals: Mask

    def has(self, positions: Integers | slice, traits: Trait) -> Mask:
        """Whether each token has any of the traits."""
        found: Mask = (self.traits[positions] & traits.value) != 0
        return found


def read_text(codes: Integers, traits_of_word: Integers) -> Text:
    """`traits_of_word` ends with the traits of a gap, so that the word -1 has them."""
    words = codes >> 1
    return Text(words, traits_of_word.take(words), (codes & 1).astype(bool) & (codes > 0))


def count_uses(text: Text) -> list[Integers]:
    """The words seen after an article, as a whole noun phrase, and with a telling capital."""
    before, after = slice(None, -2), slice(2, None)
    words = text.words[1:-1]
    after_article = text.has(before, Trait.ARTICLE)
    whole = (after_article | text.has(before, Trait.OF)) & text.has(after, Trait.CLOSER | Trait.GAP)
    capital = text.capitals[1:-1] & ~text.has(before, Trait.STOP | Trait.GAP)
    content = text.has(slice(1, -1), Trait.CONTENT)
    return [words[seen & content] for seen in (after_article, whole, capital)]


def traits_from_use(traits: Integers, counts: Integers, uses: Integers) -> Integers:
    """Adds the traits that stand in for a tagger. A rare word is taken for a noun."""
    after_article, whole, capital = uses
    content = (traits & Trait.CONTENT.value) != 0
    plural = (traits & Trait.PLURAL.value) != 0
    seen = plural | (whole > 0)
    noun = whole + _NOUN_CREDIT > np.where(plural, _PLURAL_NOUN_SHARE, _NOUN_SHARE) * counts
    noun &= whole + 1 > _ADJECTIVE_ENDINGS * after_article
    noun &= seen | (after_article < _ADJECTIVE_SHARE * counts)
    learned = {
        Trait.NOUN: noun,
        Trait.SEEN_AS_NOUN: noun & seen,
        Trait.MODIFIER: after_article > _MODIFIER_SHARE * counts,
        Trait.NAME: capital > _NAME_SHARE * counts,
    }
    for trait, found in learned.items():
        traits = traits | np.where(content & found, trait.value, 0).astype(np.int32)
    return traits
