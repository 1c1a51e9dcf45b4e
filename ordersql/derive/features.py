"""Counts features, in one of three ways, and weighs them.

Each way fills four staging tables, which `_weigh` reads:

    kept_terms     term_id, term, count
    kept_features  feature_id, feature; the ids follow the text's order
    spellings      form, term_id, count
    all_counts     term_id, feature_id, count; it may hold other terms and features too
"""

from __future__ import annotations

import re
from collections.abc import Callable

import numpy as np
import pyarrow as pa

from ordersql.derive.batches import Tasks
from ordersql.derive.counting import count
from ordersql.derive.hybrid.fit import fit_patterns
from ordersql.store.engine import Engine
from ordersql.store.segments import ROWS_PER_BATCH, insert
from ordersql.store.settings import Settings
from ordersql.support.overlap import consume_behind
from ordersql.support.progress import stage
from ordersql.support.resources import sql_folder, sql_text

_WEIGHTS_PER_SORT = 4_000_000


def derive(tasks: Tasks, settings: Settings) -> None:
    """Replaces all the derived tables of the draft."""
    ways: dict[str | None, Callable[[Tasks], None]] = {
        "window": _count_windows,
        "dependency": _count_dependencies,
        "counts": _count_given,
    }
    if settings.features not in ways:
        return
    engine = tasks.engine
    if tasks.first_new_passage:
        engine.run(sql_folder("derive/schema"))
        engine.run("checkpoint draft")  # frees the old tables' blocks for the new ones
    for name in ("min_term_count", "min_feature_count", "language"):
        engine.run(f"set variable {name} = ?", [getattr(settings, name)])
    ways[settings.features](tasks)
    _weigh(engine)
    fit_patterns(tasks, settings)


def carry_over(engine: Engine) -> None:
    """Copies the derived tables of the old file, which are still right."""
    old = engine.rows(
        "select table_name from duckdb_tables() "
        "where database_name = 'corpus' and schema_name = '_osql'"
    ).values
    for name in re.findall(r"create or replace table _osql\.(\w+)", sql_folder("derive/schema")):
        if (name,) in old:
            engine.run(f"insert into _osql.{name} by name from corpus._osql.{name}")


def _count_windows(tasks: Tasks) -> None:
    engine = tasks.engine
    # After an append, the old file's counts stand, but for those of words with another lemma now.
    old = "corpus._osql.{}" if tasks.first_new_passage else "_osql.{} where false"
    with stage("Choosing lemmas"):
        for table in ("word_lemmas", "pairs", "phrases", "phrase_contexts"):
            engine.run(f"create temp view old_{table} as from {old.format(table)}")
        for step in ("own_words", "lemmas", "recounted"):
            engine.run(sql_text(f"derive/window/{step}"))
    count(tasks, "Counting features", "derive/window/count_pairs", units="recounted_words")
    with stage("Merging counts"):
        merge = "add_pairs" if tasks.first_new_passage else "store_pairs"
        engine.run(sql_text(f"derive/window/{merge}"))
        engine.run(sql_text("derive/window/phrases"))
    query = "derive/window/count_phrases"
    count(tasks, "Counting multiword terms", query, tables=["phrases"], units="phrase_words")
    engine.run(sql_text("derive/window/add_phrases"))
    engine.run(sql_text("derive/window/keep"))


def _count_dependencies(tasks: Tasks) -> None:
    steps = ("parsed", "tiger", "words", "tree", "edges", "count")
    count(tasks, "Counting features", *(f"derive/dependency/{step}" for step in steps))
    with stage("Merging counts"):
        tasks.engine.run(sql_text("derive/dependency/keep"))


def _count_given(tasks: Tasks) -> None:
    tasks.engine.run(sql_text("derive/counts/keep"))


def _weigh(engine: Engine) -> None:
    """Sorts a range of terms at a time, which keeps the sort in memory."""
    with stage("Adding up"):
        engine.run(sql_text("derive/weights/totals"))
    ranges = engine.rows(sql_text("derive/weights/ranges"), {"size": _WEIGHTS_PER_SORT}).records()
    with stage("Weighing features", total=len(ranges)) as advance:

        def store(weights: pa.Table) -> None:
            term_ids = np.asarray(weights["term_id"])
            starts = np.flatnonzero(np.diff(term_ids, prepend=-1))
            ranks = np.arange(len(term_ids)) - starts.repeat(np.diff(starts, append=len(term_ids)))
            insert(engine, "vectors", weights.append_column("rank", [ranks + 1]), ROWS_PER_BATCH)
            advance(1)

        consume_behind((engine.arrow(sql_text("derive/weights/rank"), r) for r in ranges), store)
    engine.run(sql_text("derive/weights/store_terms"))
