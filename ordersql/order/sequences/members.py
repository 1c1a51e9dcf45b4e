"""Finds the other members of the sequences that hold some terms."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ordersql.errors import InputError
from ordersql.order.sequences.listings import read_listings
from ordersql.order.sequences.tokens import Item, Listing
from ordersql.store.database import Database
from ordersql.support.resources import sql_text

_MOST_MEMBERS = 60
_MOST_FURTHER = 6


def least_confidence(best: float) -> float:
    """For a member, given the best candidate's. F1 peaks at a cut of half the F1 within reach."""
    return min(max(0.4 * best, 0.15), 0.28)


class Candidate(NamedTuple):
    item: Item
    listing: Listing  # that shows it best
    confidence: float
    signals: dict[str, float]


class Sense(NamedTuple):
    """One of the sequences that the seeds may belong to."""

    candidates: list[Candidate]  # the likeliest first
    support: float

    @property
    def members(self) -> list[Candidate]:
        least = least_confidence(self.candidates[0].confidence)
        return [c for c in self.candidates[:_MOST_MEMBERS] if c.confidence >= least]


class Search:
    def __init__(self, database: Database, terms: Sequence[str], within: str | None) -> None:
        self._database = database
        self.words, lemmas = database.rows(sql_text("queries/seed_keys"), [terms]).values[0]
        if len(self.words or ()) < len(terms) or not all(self.words):
            raise InputError("A term has only invisible characters. Remove it.")
        if len(set(self.words)) < len(self.words):
            raise InputError("A term is given twice. Give each term once.")
        self._by_lemma = len(set(lemmas)) == len(lemmas)  # not for good and better
        self.seeds: list[str] = lemmas if self._by_lemma else self.words
        self._within = within
        self._stretches: list[tuple[Any, ...]] = []
        self._read("seed_lists", terms)
        members = next((sense.members for sense in self.senses()), [])
        if not members and len(terms) > 1:
            self._read("companions", terms)
        # Prose lists a long sequence in parts, so the members' own lists are read too.
        elif further := [c.item for c in members[:_MOST_FURTHER] if c.listing.kind == "prose"]:
            self._read("seed_lists", [*terms, *(" ".join(item.words) for item in further)], further)

    def _read(self, macro: str, terms: Sequence[str], further: Sequence[Item] = ()) -> None:
        database, keys = self._database, [item.key for item in further]
        self._stretches += database.rows(
            f"from _osql.{macro}($1, $2)", [terms, self._within]
        ).values
        self._listings = read_listings(database, self._stretches, self.seeds, self._by_lemma, keys)
        database.run(
            "create or replace temp table _likenesses as from _osql.likenesses('_listings', $1)",
            [self.seeds],
        )

    def senses(self) -> Iterator[Sense]:
        """The best first. Each rests on listings that no earlier one does."""
        used: list[int] = []
        while rows := self._database.rows(sql_text("queries/members"), [self.seeds, used]).values:
            candidates = []
            for key, number, _, _, signals, confidence in rows:
                listing = self._listings[number]
                item = next(item for item in listing.items if item.key == key)
                candidates.append(Candidate(item, listing, confidence, signals))
            _, _, related, support, *_ = rows[0]
            yield Sense(candidates, support)
            used += related
