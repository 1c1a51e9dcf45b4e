"""Joins what the corpus proposes to what the user has decided."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ordersql.expansion.lookup import find_terms
from ordersql.expansion.synonyms.decisions import (
    ACCEPT,
    KIND,
    REJECT,
    SYNONYM,
    Decision,
    add_decisions,
)
from ordersql.expansion.synonyms.proposals import Proposal, Spellings, quotations, spellings
from ordersql.expansion.synonyms.solr import Link, searchable
from ordersql.store.database import Database
from ordersql.support.files import is_read_only
from ordersql.support.progress import notify
from ordersql.support.wording import listed

# A term's id, or the text of a word that the user names and the corpus lacks.
Key = int | str


class Pair(NamedTuple):
    weight: float
    is_synonym: bool
    by_patterns: bool


def plain(text: str) -> str:
    return " ".join(text.lower().split())


class Review:
    """The decisions about some seeds. A row holds for every spelling of its two terms."""

    def __init__(self, database: Database, seeds: Sequence[str], rows: Sequence[Decision]) -> None:
        self._database = database
        texts = list(dict.fromkeys([*seeds, *(text for row in rows for text in row[:2])]))
        terms = find_terms(database, texts)
        keys: dict[str, Key] = {
            text: terms[text].term_id if text in terms else plain(text) for text in texts
        }
        self._seeds = {text: keys[text] for text in seeds}
        self._names = {term.term_id: term.text for term in terms.values()}
        keyed = [((keys[row.seed], keys[row.term]), row) for row in rows]
        self._listed = {pair for pair, _ in keyed}
        self._rejected = {pair for pair, row in keyed if row.decision == REJECT}
        self._accepted = {
            pair: row
            for pair, row in keyed
            if row.decision == ACCEPT and pair not in self._rejected
        }
        self._one_way = {frozenset(pair) for pair, row in keyed if row.relation == KIND}
        # A spelling that the user wrote is meant, however rare it is.
        self._written: dict[Key, list[str]] = {}
        for text in [*seeds, *(text for row in self._accepted.values() for text in row[:2])]:
            self._written.setdefault(keys[text], []).append(plain(text))

    @property
    def seed_ids(self) -> list[int]:
        return [key for key in dict.fromkeys(self._seeds.values()) if isinstance(key, int)]

    def shortlist(self, proposals: Iterable[Proposal], top: int) -> list[Proposal]:
        """The first `top` of each seed. A rejected term leaves its place to the next."""
        kept, n_kept = [], Counter[int]()
        for found in proposals:
            if found[:2] not in self._rejected and n_kept[found.seed_id] < top:
                n_kept[found.seed_id] += 1
                kept.append(found)
        return kept

    def record(self, path: Path, proposals: Sequence[Proposal]) -> None:
        new = [found for found in proposals if found[:2] not in self._listed]
        if not new and path.exists():
            return
        if is_read_only(path):
            notify(f"{path} is read-only, so {len(new):,} new candidates were not added to it.")
            return
        quoted = quotations(self._database, new)
        rows = (
            Decision(
                self._names[found.seed_id],
                found.term,
                relation=SYNONYM if found.is_synonym else KIND,
                score=f"{found.score:.2f}",
                quotation=quoted[found.seed_id, found.term_id],
            )
            for found in new
        )
        add_decisions(path, rows)
        notify(f"Added {len(new):,} to {path}. Write accept or reject in its column `decision`.")

    def links(self, proposals: Sequence[Proposal]) -> list[Link]:
        """The proposals and the accepted pairs, in the order of the seeds."""
        pairs: dict[Key, dict[Key, Pair]] = {seed: {} for seed in self._seeds.values()}
        for found in proposals:
            is_synonym = found.is_synonym and frozenset(found[:2]) not in self._one_way
            pair = Pair(found.score, is_synonym, found.basis == "patterns")
            pairs[found.seed_id][found.term_id] = pair
        for (seed, term), row in self._accepted.items():
            if seed in pairs and seed != term:
                by_patterns = term in pairs[seed] and pairs[seed][term].by_patterns
                pairs[seed][term] = Pair(1, row.relation == SYNONYM, by_patterns)
        keys = {key for seed, terms in pairs.items() for key in (seed, *terms)}
        spelled = spellings(self._database, (key for key in keys if isinstance(key, int)))
        links, served, lost = [], set(), []

        def forms(key: Key, as_verb: bool) -> list[str]:
            known = spelled[key] if isinstance(key, int) else Spellings([], [], False)
            meant = [*(known.every if as_verb else known.as_noun), *self._written.get(key, ())]
            if not (kept := searchable(meant)):
                lost.append(meant[0])
            return kept

        for seed, terms in pairs.items():
            is_verb = isinstance(seed, int) and spelled[seed].is_verb
            for term, pair in terms.items():
                as_verb = is_verb and not pair.by_patterns
                broad, narrow = forms(seed, as_verb), forms(term, as_verb)
                if broad and narrow:
                    is_synonym = pair.is_synonym and (term, seed) not in self._rejected
                    links.append(Link(broad, narrow, pair.weight, is_synonym))
                    served.add(seed)
        if lost:
            names = listed(list(dict.fromkeys(lost)), most=100)
            notify(f"Left out, as a search engine would drop a part of each: {names}.")
        if barren := [text for text, seed in self._seeds.items() if seed not in served]:
            notify(
                f"Nothing implies {listed(barren, most=100)} clearly enough for a rule, but for "
                "phrases that a search finds anyway. Accept terms in --decisions FILE, or let in "
                "weaker ones with a low --min-score."
            )
        return links
