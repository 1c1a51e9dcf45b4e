"""The methods of a Corpus that expand many seeds for use elsewhere."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from typing import Any

from ordersql.errors import InputError, NoEvidenceError
from ordersql.expansion.lookup import require_features
from ordersql.expansion.measures import DEFAULT_MEASURE, check_measure
from ordersql.expansion.seeds import Seeds, known_seeds, typed_seeds
from ordersql.expansion.synonyms.decisions import ACCEPT, read_decisions
from ordersql.expansion.synonyms.proposals import propose
from ordersql.expansion.synonyms.rules import Review, plain
from ordersql.expansion.synonyms.solr import solr_text
from ordersql.store.database import Database, PathLike
from ordersql.support.arguments import check_top
from ordersql.support.paths import user_path


class ExportMethods(ABC):
    _database: Database

    @abstractmethod
    def _prepare_to_write(self) -> None: ...

    def thesaurus(
        self,
        terms: Seeds | None = None,
        measure: str = DEFAULT_MEASURE,
        top: int = 20,
        *,
        output: PathLike | None = None,
        encoding: str | None = None,
        memory_limit: str | None = None,
        workers: int | None = None,
        cluster: Any = None,
    ) -> int:
        """Expand `terms`, or every term, and return the number of rows written.

        The rows (seed, term, score, rank) go to `output`, a .parquet or .csv file, or else into
        the database's view `thesaurus`. That reopens the file, so earlier `sql` results end.
        """
        from ordersql.expansion.thesaurus import build_thesaurus
        from ordersql.jobs.memory import budget

        if not output:
            self._prepare_to_write()
        database = self._database
        measure = check_measure(measure)
        check_top(top)
        require_features(database)
        if terms is None:
            rows = database.rows("select term_id from _osql.terms order by term").values
            seed_ids = [term_id for (term_id,) in rows]
        else:
            found = known_seeds(database, typed_seeds(terms, encoding)).values()
            seed_ids = list(dict.fromkeys(term.term_id for term in found))
        if not seed_ids:
            raise NoEvidenceError("This corpus has no terms. Load more text.")
        path = user_path(output) if output else None
        if isinstance(terms, os.PathLike) and path == user_path(terms):
            raise InputError(f"{output} holds the seeds. Name another file with --output.")
        return build_thesaurus(
            database, seed_ids, measure, int(top), path, budget(memory_limit), workers, cluster
        )

    def synonyms(
        self,
        seeds: Seeds,
        when: str = "query",
        *,
        measure: str = DEFAULT_MEASURE,
        top: int = 20,
        min_score: float | None = None,
        decisions: PathLike | None = None,
        only_accepted: bool = False,
        weights: bool = False,
        encoding: str | None = None,
    ) -> str:
        """Rules in Solr's format, so that a search for a seed finds what implies it.

        `when` is "query" or "index": the analyzer that the rules are for. `decisions` is a CSV
        file of accepted and rejected pairs, to which new candidates are added.
        """
        if when not in ("query", "index"):
            raise InputError(f"--when cannot be {when!r}. Choose query or index.")
        if weights and when == "index":
            raise InputError("Only a query takes weights. Leave out --weights or --when index.")
        if only_accepted and decisions is None:
            raise InputError("--only-accepted needs --decisions FILE.")
        measure = check_measure(measure)
        check_top(top)
        database = self._database
        path = None if decisions is None else user_path(decisions)
        rows = read_decisions(path) if path else []
        typed = typed_seeds(seeds, encoding)
        accepted = {plain(row.seed) for row in rows if row.decision == ACCEPT}
        exempt = {text for text in typed if plain(text) in accepted}
        found = known_seeds(database, typed, exempt)
        review = Review(database, [text for text in typed if text in found or text in exempt], rows)
        proposals = propose(database, review.seed_ids, measure, int(top), min_score)
        proposals = review.shortlist(proposals, int(top))
        if path:
            review.record(path, proposals)
        return solr_text(review.links([] if only_accepted else proposals), when, weights)
