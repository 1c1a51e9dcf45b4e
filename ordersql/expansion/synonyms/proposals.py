"""Asks the corpus which terms deserve a rule, how they are spelled, and where it says so."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ordersql.store.database import Database
from ordersql.support.resources import sql_text

# The cut for a corpus or a measure that has no pattern evidence to weigh.
MIN_INCLUSION = 0.1
# The chances in by_evidence.sql were fitted on lists of this length.
_FEWEST_CANDIDATES = 100
_SEEDS_PER_BATCH = 16


class Proposal(NamedTuple):
    seed_id: int
    term_id: int
    term: str
    score: float
    basis: str  # patterns, contexts or score
    is_synonym: bool


class Spellings(NamedTuple):
    every: list[str]
    as_noun: list[str]
    is_verb: bool


def propose(
    database: Database, seed_ids: Sequence[int], measure: str, top: int, min_score: float | None
) -> list[Proposal]:
    """Each seed's terms, best first. There may be more than `top`."""
    has_patterns = database.value("select count(*) from _osql.profiles")
    if min_score is None and not (measure == "hybrid" and has_patterns):
        min_score = MIN_INCLUSION
    # Constants, unlike parameters, let DuckDB drop the work of the other measures while it plans.
    find = _query("candidates").replace("$measure", f"'{measure}'")
    find = find.replace("$most", str(max(_FEWEST_CANDIDATES, 2 * top)))
    proposals: list[Proposal] = []
    for first in range(0, len(seed_ids), _SEEDS_PER_BATCH):
        batch = list(seed_ids[first : first + _SEEDS_PER_BATCH])
        seeds = database.arrow("select unnest(?::integer[]) as seed_id", [batch])
        with database.lending(seeds=seeds):
            candidates = database.arrow(find)
        with database.lending(candidates=candidates):
            candidates = database.arrow(_query("opposites"))
        with database.lending(candidates=candidates):
            if min_score is None:
                chosen = database.arrow(_query("by_evidence"))
            else:
                chosen = database.arrow(_query("by_score"), {"min_score": min_score})
        with database.lending(chosen=chosen):
            proposals += map(Proposal._make, database.rows(_query("ranked")).values)
    return proposals


def spellings(database: Database, term_ids: Iterable[int]) -> dict[int, Spellings]:
    found: dict[int, Spellings] = {}
    rows = database.rows(_query("spellings"), [list(term_ids)]).values
    for term_id, form, is_verb, is_noun in rows:
        forms = found.setdefault(term_id, Spellings([], [], is_verb))
        forms.every.append(form)
        if is_noun:
            forms.as_noun.append(form)
    return found


def quotations(database: Database, proposals: Sequence[Proposal]) -> dict[tuple[int, int], str]:
    """By seed_id and term_id."""
    pairs = database.arrow(
        "select unnest(?::integer[]) as seed_id, unnest(?::integer[]) as term_id",
        [[found.seed_id for found in proposals], [found.term_id for found in proposals]],
    )
    with database.lending(pairs=pairs):
        rows = database.rows(_query("quotations")).values
    return {(seed_id, term_id): quotation for seed_id, term_id, quotation in rows}


def _query(name: str) -> str:
    return sql_text(f"queries/synonyms/{name}")
