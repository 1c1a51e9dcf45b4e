"""The two ways to write a corpus: `load` and `refresh`."""

from __future__ import annotations

from typing import Any

from ordersql.corpus import Corpus
from ordersql.database import Database, PathLike, database_path
from ordersql.errors import InputError


def load(
    data: Any,
    db: PathLike | None = None,
    *,
    append: bool = False,
    replace: bool = False,
    text_column: str | None = None,
    id_column: str | None = None,
    split: str | None = None,
    encoding: str | None = None,
    language: str | None = None,
    parser: PathLike | None = None,
    features: str | None = None,
    counts: bool = False,
    min_term_count: int | None = None,
    min_feature_count: int | None = None,
    memory_limit: str | None = None,
    workers: int | None = None,
    cluster: Any = None,
) -> Corpus:
    """Load text into a database file, and return it opened.

    `data` is a path, a list of paths, a DataFrame, a Series or an iterable of strings. The
    options are those of `ordersql load`; one left as None takes its default or, with `append`,
    the file's own setting. `cluster` is a Dask scheduler's address or a `distributed.Client`.
    """
    from ordersql.loader.build import Job, Mode, build
    from ordersql.loader.memory import budget

    if append and replace:
        raise InputError("Give --append or --replace, not both.")
    if counts and features:
        raise InputError("--counts brings its own features, so it cannot go with --features.")
    requested = {
        "features": "counts" if counts else features,
        "language": language,
        "parser": str(parser) if parser else None,
        "min_term_count": min_term_count,
        "min_feature_count": min_feature_count,
        "split": split,
        "text_column": text_column,
        "id_column": id_column,
    }
    mode: Mode = "append" if append else "replace" if replace else "create"
    path = database_path(db)
    build(Job(path, data, mode, requested, encoding, budget(memory_limit), workers, cluster))
    return Corpus(path)


def refresh(
    db: PathLike | None = None,
    *,
    features: str | None = None,
    language: str | None = None,
    min_term_count: int | None = None,
    min_feature_count: int | None = None,
    memory_limit: str | None = None,
    workers: int | None = None,
    cluster: Any = None,
) -> Corpus:
    """Rebuild a database from the tokens and parses that it stores, and return it opened.

    This writes the current macros into it, and applies new thresholds, features or patterns.
    It needs no source file, and tokenises and parses nothing.
    """
    from ordersql.loader.build import Job, build
    from ordersql.loader.memory import budget

    requested = {
        "features": features,
        "language": language,
        "min_term_count": min_term_count,
        "min_feature_count": min_feature_count,
    }
    path = database_path(db)
    if not path.exists():
        Database(path)  # raises, with the next step
    build(Job(path, None, "refresh", requested, None, budget(memory_limit), workers, cluster))
    return Corpus(path)
