"""Scores searches on judged queries, with the definitions of trec_eval."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from scipy.stats import t

from ordersql.errors import InputError
from ordersql.read.judgements import read_judgements, read_queries, text_lines
from ordersql.read.tables import TableLike
from ordersql.search.search import check_query
from ordersql.search.synonym_file import SynonymRules
from ordersql.store.database import Database, PathLike
from ordersql.support.progress import notify, stage
from ordersql.support.resources import sql_text
from ordersql.support.rows import Rows
from ordersql.support.wording import counted

DEPTH = 1000
_RANKED = (
    "with found as ({}) select id from found inner join _osql.documents on _doc = doc_id "
    f"order by _score desc, _doc limit {DEPTH}"
)
_MOST_THREADS = 4  # planning a query takes one core


class Figures(NamedTuple):
    map: float
    ndcg_10: float
    recall_100: float
    recall_1000: float


def figures(ranked: Sequence[str], grades: Mapping[str, float]) -> Figures:
    """Of one query. A grade above 0 is relevant, and is the gain. An id counts once."""
    gains = np.array([max(grades.get(document, 0), 0) for document in dict.fromkeys(ranked)])
    ideal = np.sort([grade for grade in grades.values() if grade > 0])[::-1]
    hits = gains > 0
    precisions = hits.cumsum() / np.arange(1, len(hits) + 1)

    def discounted(values: np.ndarray) -> float:
        return float((values[:10] / np.log2(np.arange(len(values[:10])) + 2)).sum())

    return Figures(
        float(precisions[hits].sum() / len(ideal)),
        discounted(gains) / discounted(ideal),
        float(hits[:100].sum() / len(ideal)),
        float(hits.sum() / len(ideal)),
    )


def paired_p(values: np.ndarray, baseline: np.ndarray) -> float | None:
    """Two-sided, by the paired t-test. None if the differences do not vary."""
    differences = values - baseline
    if len(differences) < 2 or not (spread := differences.std(ddof=1)):
        return None
    statistic = abs(differences.mean()) / spread * np.sqrt(len(differences))
    return float(2 * t.sf(statistic, len(differences) - 1))


def evaluate_retrieval(
    database: Database,
    queries: TableLike,
    qrels: TableLike,
    synonyms: PathLike | None,
    details: bool,
    encoding: str | None,
) -> Rows:
    judged = read_judgements(qrels, encoding)
    texts = _judged_queries(database, read_queries(queries, encoding), judged)
    searches = _searches(database, synonyms, encoding)
    found: dict[str, list[Figures]] = {name: [] for name in searches}
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        with stage("Searching", total=len(texts) * len(searches)) as advance:
            for name, search in searches.items():
                for query, ranked in zip(texts, pool.map(search, texts.values()), strict=True):
                    found[name].append(figures(ranked, judged[query]))
                    advance(1)
    finally:
        pool.shutdown(cancel_futures=True)
    if details:
        rows = [(name, *row) for name in found for row in _by_query(texts, found[name])]
        return Rows(["search", "query", *Figures._fields], list(rows))
    plain = np.array(found["plain"])[:, 0]
    summary = [
        (name, len(texts), *np.mean(each, axis=0).tolist(), paired_p(np.array(each)[:, 0], plain))
        for name, each in found.items()
    ]
    return Rows(["search", "queries", *Figures._fields, "p"], list(summary))


def _by_query(texts: Mapping[str, str], each: list[Figures]) -> list[tuple[str | float, ...]]:
    return [(query, *row) for query, row in zip(texts, each, strict=True)]


def _judged_queries(
    database: Database, texts: dict[str, str], judged: Mapping[str, Mapping[str, float]]
) -> dict[str, str]:
    relevant = {q: [d for d, grade in judged.get(q, {}).items() if grade > 0] for q in texts}
    kept = {query: text for query, text in texts.items() if relevant[query]}
    if not kept:
        raise InputError(
            "No query has a relevant document. Check that both files use the same ids."
        )
    if len(kept) < len(texts):
        notify(f"Left out, with no relevant document: {len(texts) - len(kept):,} of the queries.")
    wanted = {document for documents in relevant.values() for document in documents}
    held = database.rows("select id from _osql.documents").values
    missing = sorted(wanted.difference(document for (document,) in held))
    advice = "Load the corpus with the --id-column that the judgements use."
    if len(missing) == len(wanted):
        raise InputError(
            f"No relevant document, such as '{missing[0]}', is in the corpus. {advice}"
        )
    if missing:
        notify(f"Counted as missed, as not in the corpus: {counted(len(missing), 'document')}.")
    for text in kept.values():
        check_query(database, text)
    return kept


def _searches(
    database: Database, synonyms: PathLike | None, encoding: str | None
) -> dict[str, Callable[[str], list[str]]]:
    def ranked(query: str, *parameters: object) -> list[str]:
        return [document for (document,) in database.rows(_RANKED.format(query), parameters).values]

    searches: dict[str, Callable[[str], list[str]]] = {
        "plain": lambda text: ranked("from _osql.plain_search($1, null)", text),
        "expanded": lambda text: ranked("from _osql.expanded_search($1, null)", text),
    }
    if synonyms is not None:
        rules = SynonymRules(database, text_lines(synonyms, encoding))

        def with_synonyms(text: str) -> list[str]:
            kept, clauses = rules.rewritten(text)
            spellings = [spelling for clause in clauses for spelling in clause]
            numbers = [number for number, clause in enumerate(clauses) for _ in clause]
            return ranked(sql_text("queries/synonym_search"), spellings, numbers, kept)

        searches["synonyms"] = with_synonyms
    return searches
