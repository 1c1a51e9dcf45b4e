"""Counts features, in one of three ways, and weighs them.

Each way fills four staging tables, which `_weigh` reads:

    kept_terms     term_id, term, count
    kept_features  feature_id, feature; the ids follow the text's order
    spellings      form, term_id, count
    kept_counts    term_id, feature_id, count
"""

from __future__ import annotations

from collections.abc import Callable

from ordersql.derive.counting import Counter
from ordersql.derive.hybrid.fit import fit_patterns
from ordersql.jobs.progress import stage
from ordersql.store.engine import Engine
from ordersql.store.settings import Settings
from ordersql.support.resources import sql_text

_WEIGHTS_PER_SORT = 4_000_000


def write_features(counter: Counter, settings: Settings) -> None:
    ways: dict[str | None, Callable[[Counter], None]] = {
        "window": _count_windows,
        "dependency": _count_dependencies,
        "counts": _count_given,
    }
    if settings.features not in ways:
        return
    engine = counter.engine
    for name in ("min_term_count", "min_feature_count", "language"):
        engine.run(f"set variable {name} = ?", [getattr(settings, name)])
    ways[settings.features](counter)
    _weigh(engine)
    fit_patterns(counter, settings)


def _count_windows(counter: Counter) -> None:
    engine = counter.engine
    with stage("Choosing lemmas"):
        engine.run(sql_text("derive/window/own_words"))
        engine.run(sql_text("derive/window/lemmas"))
    counter.count("Counting features", "derive/window/count_pairs", units="word_lemmas")
    with stage("Merging counts"):
        engine.run(sql_text("derive/window/phrases"))
    counter.count(
        "Counting multiword terms",
        "derive/window/count_phrases",
        tables=["phrases"],
        units="word_lemmas",
    )
    engine.run(sql_text("derive/window/keep"))


def _count_dependencies(counter: Counter) -> None:
    steps = ("words", "tree", "edges", "count")
    counter.count("Counting features", *(f"derive/dependency/{step}" for step in steps))
    with stage("Merging counts"):
        counter.engine.run(sql_text("derive/dependency/keep"))


def _count_given(counter: Counter) -> None:
    counter.engine.run(sql_text("derive/counts/keep"))


def _weigh(engine: Engine) -> None:
    """Sorts a range of terms at a time, which keeps the sort in memory."""
    with stage("Adding up"):
        engine.run(sql_text("derive/weights/totals"))
    ranges = engine.rows(sql_text("derive/weights/ranges"), {"size": _WEIGHTS_PER_SORT}).values
    with stage("Weighing features", total=len(ranges)) as advance:
        for first, last in ranges:
            engine.run(sql_text("derive/weights/rank"), {"first_id": first, "last_id": last})
            engine.run(sql_text("derive/weights/store_vectors"))
            advance(1)
    engine.run(sql_text("derive/weights/store_terms"))
