"""The methods of a Corpus that expand many seeds for use elsewhere."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from typing import Any

from ordersql.errors import InputError, NoEvidenceError
from ordersql.expansion import synonyms
from ordersql.expansion.lookup import require_features
from ordersql.expansion.measures import DEFAULT_MEASURE, check_measure, check_top
from ordersql.expansion.seeds import Seeds, known_seeds
from ordersql.store.database import Database, PathLike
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
            found = known_seeds(database, terms, encoding).values()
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
        encoding: str | None = None,
    ) -> str:
        """One-way rules in Solr's format, so that a search for a seed finds what implies it.

        `when` is "query" or "index": the analyzer that the rules are for.
        """
        found = known_seeds(self._database, seeds, encoding)
        rules = synonyms.find_rules(self._database, found, when, measure, top, min_score)
        return synonyms.solr_text(rules)
