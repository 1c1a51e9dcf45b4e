"""What the event and category evaluations share: texts and expansions as vectors of terms."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
from scipy import sparse

from ordersql.errors import NoEvidenceError
from ordersql.evaluate.metrics import Array
from ordersql.expansion.lookup import find_terms
from ordersql.store.database import Database
from ordersql.support.progress import notify, stage
from ordersql.support.resources import sql_text
from ordersql.support.wording import listed

# Seeds in one query share a scan of the vectors, but each adds a sum for every term.
_SEEDS_PER_QUERY = 8


def seed_ids(database: Database, seeds: Iterable[str]) -> dict[str, int]:
    """The term id of each known seed. The others are named aloud, and expand to nothing."""
    typed = sorted(set(seeds))
    found = find_terms(database, typed)
    if not found:
        raise NoEvidenceError("No seed is a term of this corpus. Load more text, or check --db.")
    if unknown := [seed for seed in typed if seed not in found]:
        notify(f"Seeds that are not terms of this corpus, and find nothing: {listed(unknown)}.")
    return {seed: term.term_id for seed, term in found.items()}


def term_counts(database: Database, texts: Sequence[str]) -> sparse.csr_array:
    """A row for each text and a column for each term id."""
    with database.lending(given_texts=_numbered(texts)):
        found = database.arrays(sql_text("queries/text_terms"))
    cells = (found["count"].astype(float), (found["text_id"], found["term_id"]))
    return sparse.csr_array(cells, shape=(len(texts), _n_ids(database)))


def texts_holding(
    database: Database, texts: Sequence[str], phrases: Iterable[str]
) -> dict[str, list[int]]:
    with database.lending(given_texts=_numbered(texts)):
        return dict(database.rows(sql_text("queries/text_phrases"), [list(phrases)]).values)


def expansions(
    database: Database, seeds: Iterable[int], measures: Sequence[str], top: int
) -> dict[str, sparse.csr_array]:
    """For each measure, the lists of `expand`, with term ids for both rows and columns.

    Unlike a call of `expand` for each, this reads the vectors once for all the measures.
    """
    found: dict[str, list[dict[str, Array]]] = {measure: [] for measure in measures}
    balanced = _balanced(database, measures)
    for _ in staged_candidates(database, seeds, measures):
        for measure, parts in found.items():
            source = "rescored where is_near" if measure in balanced else "seed_measures"
            source = "rescored" if measure == "hybrid" else source
            query = (
                f"with ranked as (select narrow_id, broad_id, {measure} as score from {source})"
                f" from _osql.best_by_seed('ranked', {int(top)}, false)"
            )
            parts.append(database.arrays(query))
    return {measure: _as_matrix(parts, _n_ids(database)) for measure, parts in found.items()}


def staged_candidates(
    database: Database, seeds: Iterable[int], measures: Sequence[str]
) -> Iterator[None]:
    """For each batch of seeds, fills the temporary tables `seed_measures` and `rescored`."""
    ids = sorted(set(seeds))
    balanced = _balanced(database, measures)
    columns = ", ".join({"lin", *measures} - balanced)
    with stage(f"Expanding {len(ids):,} seeds", total=len(ids)) as advance:
        for start in range(0, len(ids), _SEEDS_PER_QUERY):
            batch = ids[start : start + _SEEDS_PER_QUERY]
            database.run(
                f"create or replace temp table seed_batch as select unnest({batch}) as seed_id;"
                "create or replace temp table seed_measures as "
                "with shared as (from _osql.seed_overlap('seed_batch', false)) "
                f"select narrow_id, broad_id, {columns} from _osql.inclusion('shared')"
            )
            if balanced:
                database.run(sql_text("queries/rescore"))
            yield
            advance(len(batch))
    for table in ("seed_batch", "seed_measures", "rescored"):
        database.run(f"drop table if exists temp.{table}")


def _balanced(database: Database, measures: Sequence[str]) -> set[str]:
    return {name for name in measures if database.value("select _osql.is_balanced(?)", [name])}


def _as_matrix(parts: Sequence[dict[str, Array]], size: int) -> sparse.csr_array:
    seed_id, term_id, score = (
        np.concatenate([part[column] for part in parts])
        for column in ("seed_id", "term_id", "score")
    )
    return sparse.csr_array((score, (seed_id, term_id)), shape=(size, size))


def _numbered(texts: Sequence[str]) -> pa.Table:
    return pa.table({"text_id": np.arange(len(texts)), "text": pa.array(texts, pa.large_string())})


def _n_ids(database: Database) -> int:
    return int(database.value("select max(term_id) + 1 from _osql.terms"))
