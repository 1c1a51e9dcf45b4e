"""Finds sentences that mention an event by expansion alone: Kotlerman et al. 2009, section 4.1."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ordersql.errors import InputError, NoEvidenceError
from ordersql.evaluate import metrics, retrieval
from ordersql.evaluate.gold import name_of, read_labelled, read_seeds
from ordersql.evaluate.metrics import Array
from ordersql.expansion.measures import REFERENCE_MEASURE
from ordersql.read.tables import TableLike
from ordersql.store.database import Database
from ordersql.support.arguments import check_top
from ordersql.support.rows import Rows

# The paper keeps the events on which some measure reaches this average precision.
_USEFUL = 0.1


class Event(NamedTuple):
    name: str
    seed_ids: list[int]
    seedless: Array  # for each sentence, whether it holds no seed
    mentioned: Array  # for each seedless sentence


def evaluate_events(
    database: Database,
    gold: TableLike,
    seeds: TableLike | None,
    measures: Sequence[str],
    top: int,
    min_mentions: int,
    details: bool,
    encoding: str | None,
) -> Rows:
    check_top(top)
    events, holds = read_events(database, gold, seeds, min_mentions, encoding)
    wanted = (seed for event in events for seed in event.seed_ids)
    precisions = {
        measure: event_precisions(events, holds, found)
        for measure, found in retrieval.expansions(database, wanted, measures, top).items()
    }
    return _by_event(events, precisions) if details else _summary(precisions)


def read_events(
    database: Database,
    gold: TableLike,
    seeds: TableLike | None,
    min_mentions: int,
    encoding: str | None,
) -> tuple[list[Event], sparse.csr_array]:
    """The events with enough seedless mentions, and which terms each sentence holds."""
    texts, labels = read_labelled(gold, "events", encoding)
    seeds_of = read_seeds(_seeds_beside(gold) if seeds is None else seeds, "event", encoding)
    ids = retrieval.seed_ids(database, (seed for group in seeds_of.values() for seed in group))
    holds = retrieval.term_counts(database, texts).sign()
    as_typed = retrieval.texts_holding(database, texts, set().union(*seeds_of.values()))

    events = []
    for name, group in seeds_of.items():
        known = sorted({ids[seed] for seed in group if seed in ids})
        seedless = holds[:, known].sum(axis=1) == 0
        seedless[[text for seed in group for text in as_typed.get(seed, [])]] = False
        mentioned = np.array([name in found for found in labels])[seedless]
        if mentioned.sum() >= max(min_mentions, 1):
            events.append(Event(name, known, seedless, mentioned))
    if not any(event.seed_ids for event in events):
        raise NoEvidenceError(
            f"No event with a known seed has {max(min_mentions, 1)} or more mentions in sentences "
            "without its seeds. Check that both files name the events alike, or lower "
            "--min-mentions."
        )
    return events, holds


def _seeds_beside(gold: TableLike) -> Path:
    if isinstance(gold, str | os.PathLike):
        path = Path(gold)
        beside = path.parent / f"{Path(path.name.removesuffix('.gz')).stem}.seeds.csv"
        if beside.exists():
            return beside
    raise InputError(f"Give --seeds for {name_of(gold)}: a table with the columns event and seed.")


def event_precisions(
    events: Sequence[Event], holds: sparse.csr_array, expansions: sparse.csr_array
) -> Array:
    """A sentence scores the sum of the scores of the expansion terms that it holds."""
    return np.array(
        [
            metrics.average_precision(
                event.mentioned,
                (holds @ expansions[event.seed_ids].sum(axis=0))[event.seedless],
                retrieved_only=True,
            )
            for event in events
        ]
    )


def _by_event(events: Sequence[Event], precisions: dict[str, Array]) -> Rows:
    columns = [values.tolist() for values in precisions.values()]
    rows = [
        (event.name, int(event.mentioned.sum()), *values)
        for event, *values in zip(events, *columns, strict=True)
    ]
    return Rows(["event", "mentions", *precisions], rows)


def _summary(precisions: dict[str, Array]) -> Rows:
    useful = np.max(list(precisions.values()), axis=0) >= _USEFUL
    reference = precisions.get(REFERENCE_MEASURE, next(iter(precisions.values())))
    rows = []
    for measure, values in precisions.items():
        row: list[object] = [measure]
        for kept in (np.ones_like(useful), useful):
            row += [int(kept.sum()), *metrics.mean_estimate(values[kept])]
            row.append(metrics.wilcoxon(values[kept], reference[kept]))
        rows.append(tuple(row))
    columns = ["events", "map", "map_low", "map_high", "p_value"]
    return Rows(["measure", *columns, *(f"filtered_{name}" for name in columns)], rows)
