"""Scores `sequence` on gold sequences: given two neighbours, does it find the other members?"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ordersql.errors import InputError, NoEvidenceError
from ordersql.evaluate.order import checked_seed
from ordersql.evaluate.order_scores import Gold
from ordersql.store.database import Database
from ordersql.support.progress import stage
from ordersql.support.rows import Rows

FEWEST_TERMS = 4
_KEYS = "select [_osql.lookup_key(_term) for _term in $1::varchar[]]"


class Overlap(NamedTuple):
    precision: float
    recall: float
    f1: float


def overlap(found: set[str], wanted: set[str]) -> Overlap:
    right = len(found & wanted)
    if not right:
        return Overlap(0.0, 0.0, 0.0)
    return Overlap(right / len(found), right / len(wanted), 2 * right / (len(found) + len(wanted)))


def member_rows(
    database: Database, sequences: list[Gold], find: Callable[[list[str]], list[str]], seed: int
) -> Rows:
    """A row for each sequence, from two neighbours chosen at random. Case is ignored."""
    random = np.random.default_rng(checked_seed(seed))
    if not (long := [gold for gold in sequences if len(gold.terms) >= FEWEST_TERMS]):
        raise InputError(f"The gold table has no sequence of {FEWEST_TERMS} terms or more.")
    rows = []
    with stage("Finding members", total=len(long)) as advance:
        for gold in long:
            terms = [gold.terms[term] for term in np.argsort(gold.ranks, kind="stable")]
            at = random.integers(len(terms) - 1)
            given = terms[at : at + 2]
            try:
                found, refusal = [term for term in find(given) if term not in given], None
            except (InputError, NoEvidenceError) as error:
                found, refusal = [], str(error)
            wanted = terms[:at] + terms[at + 2 :]
            keys = (set(database.value(_KEYS, [each])) for each in (found, wanted))
            rows.append((gold.id, given, *overlap(*keys), found, refusal))
            advance(1)
    return Rows(["sequence_id", "given", *Overlap._fields, "found", "refusal"], list(rows))


def member_summary(rows: Rows) -> Rows:
    """The means over all sequences; a refusal counts as 0."""
    means = np.mean([row[2:5] for row in rows.values], axis=0).tolist()
    refused = sum(row[-1] is not None for row in rows.values)
    return Rows(["sequences", "refused", *Overlap._fields], [(len(rows.values), refused, *means)])
