"""Expands many seeds, in batches that survive an interruption."""

from __future__ import annotations

import csv
import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ordersql.errors import DatabaseError, InputError
from ordersql.expansion import screen
from ordersql.jobs.memory import Budget
from ordersql.jobs.workers import cluster_or_threads
from ordersql.jobs.workspace import plain_system_errors, workspace
from ordersql.read.streams import encodable
from ordersql.store import macros
from ordersql.store.database import Database
from ordersql.store.engine import literal
from ordersql.store.shards import Shard
from ordersql.support.files import is_read_only, written_whole
from ordersql.support.inert import for_spreadsheet
from ordersql.support.paths import path_digest
from ordersql.support.progress import notify, stage
from ordersql.support.resources import sql_text

_WORKER_BYTES = 600 * 10**6
_SEEDS_PER_SQL_BATCH = 16
_SEEDS_PER_SCREENED_BATCH = 2048
# With fewer seeds, laying out the matrix takes longer than it saves.
_FEWEST_SCREENED_SEEDS = 32
# From here on, a run without the screen takes many minutes.
_MANY_SEEDS = 5000


@dataclass(frozen=True)
class Request:
    path: Path
    build_id: str
    measure: str
    top: int
    matrix_folder: Path | None = None


def build_thesaurus(
    database: Database,
    seed_ids: Sequence[int],
    measure: str,
    top: int,
    output: Path | None,
    budget: Budget,
    n_workers: int | None,
    cluster: Any,
) -> int:
    """Returns the number of rows written."""
    with plain_system_errors(output or database.path):
        _check_destination(database, output)
    request = Request(database.path, database.meta.build_id, measure, top)
    n_weights = database.value("select sum(n_features) from _osql.terms")
    screened = (
        measure in screen.MEASURES
        and len(seed_ids) >= _FEWEST_SCREENED_SEEDS
        and 0 < n_weights * screen.BYTES_PER_WEIGHT < budget.limit / 2
    )
    if measure not in screen.MEASURES and len(seed_ids) >= _MANY_SEEDS:
        notify(
            f"With {measure}, each of the {len(seed_ids):,} seeds takes about as long as one "
            "`expand`. To finish sooner, pass --terms FILE or --measure balapinc."
        )
    # A short list still makes several batches, so that every core has work.
    screened_size = min(_SEEDS_PER_SCREENED_BATCH, max(256, math.ceil(len(seed_ids) / 8)))
    size = screened_size if screened else _SEEDS_PER_SQL_BATCH
    batches = [seed_ids[first : first + size] for first in range(0, len(seed_ids), size)]

    target = output or database.path
    with plain_system_errors(target), workspace(target, "thesaurus", costly="rows") as work:
        parts = [Shard(work.shards / _digest(request, batch)) for batch in batches]
        work.keep_only(part.folder for part in parts)
        to_do = [job for job in zip(batches, parts, strict=True) if not job[1].has("rows")]
        if len(to_do) < len(parts):
            notify(f"Resuming: {len(parts) - len(to_do):,} of {len(parts):,} batches were done.")
        if screened and to_do:
            with stage("Reading the vectors"):
                screen.save_matrix(database, work.scratch)
            request = replace(request, matrix_folder=work.scratch)
        n_threads = budget.workers(n_workers, 2 * _WORKER_BYTES)
        with cluster_or_threads(cluster, n_threads, work.scratch) as workers:
            workers.wait(
                "Expanding", [workers.submit(expand_batch, request, *job) for job in to_do]
            )

        tables = (part.read("rows") for part in parts)
        if output is None:
            _store(database, seed_ids, measure, tables)
        else:
            with written_whole(output) as draft:
                _WRITERS[output.suffix.lower()](draft, tables)
        return sum(len(part.read("rows")) for part in parts)


def _check_destination(database: Database, output: Path | None) -> None:
    if output is None:
        with database.writing():  # fails now, not after the work, if the file is in use
            pass
    elif output.suffix.lower() not in _WRITERS:
        raise InputError(f"--output must end in .parquet or .csv, and {output.name} does not.")
    elif not output.parent.is_dir():
        raise InputError(f"There is no folder {output.parent}. Make it, or change --output.")
    elif output.exists() and (reason := _why_not_replaced(database, output)):
        raise InputError(f"{output} {reason}. Name another file with --output.")


def _why_not_replaced(database: Database, output: Path) -> str | None:
    if output.samefile(database.path):
        return "is the database"
    identity = [path_digest(output), encodable(output.name)]
    if database.value(sql_text("queries/is_source"), identity):
        return "is a source of this corpus, or has the name of one"
    return "is read-only" if is_read_only(output) else None


def _digest(request: Request, batch: Sequence[int]) -> str:
    return hashlib.sha256(repr((request, macros.macros_digest(), batch)).encode()).hexdigest()[:24]


def expand_batch(request: Request, seed_ids: Sequence[int], part: Shard) -> None:
    """Runs on a worker."""
    lists: Iterable[Any] = [None] * len(seed_ids)
    if request.matrix_folder:
        lists = screen.Screen(request.matrix_folder).shortlists(
            np.array(seed_ids), request.measure, request.top
        )
    by_seed = dict(zip(seed_ids, lists, strict=True))
    whole = [seed for seed, terms in by_seed.items() if terms is None]
    short = {seed: terms for seed, terms in by_seed.items() if terms is not None}
    pairs = {
        "narrow_id": np.concatenate([np.empty(0, np.int32), *short.values()]),
        "broad_id": np.repeat(np.fromiter(short, np.int32), list(map(len, short.values()))),
    }
    with Database(request.path) as database:
        if database.meta.build_id != request.build_id:
            raise DatabaseError(f"{request.path} was reloaded meanwhile. Run the command again.")
        database.run(f"set threads = 1; set memory_limit = '{_WORKER_BYTES}B'")
        database.run("create temp table whole_seeds as select unnest(?::int[]) seed_id", [whole])
        with database.lending(pairs=pa.table(pairs)):
            database.run("create temp table shortlists as from pairs")
        # Constants, unlike parameters, let DuckDB drop the work of the other measures.
        query = sql_text("queries/thesaurus_rows").replace("$measure", literal(request.measure))
        part.write("rows", database.arrow(query.replace("$top", str(request.top))))


def _store(
    database: Database, seed_ids: Sequence[int], measure: str, tables: Iterable[pa.Table]
) -> None:
    with database.writing(), database.lending(seeds=pa.table({"term_id": seed_ids})):
        database.run(
            "delete from _osql.thesaurus where measure = ? "
            "and seed in (select term from _osql.terms semi join seeds using (term_id))",
            [measure],
        )
        for table in tables:
            with database.lending(part=table):
                database.run("insert into _osql.thesaurus select *, ? from part", [measure])


def _write_parquet(path: Path, tables: Iterable[pa.Table]) -> None:
    schema = pa.schema(
        {"seed": pa.string(), "term": pa.string(), "score": pa.float64(), "rank": pa.int32()}
    )
    with pq.ParquetWriter(path, schema) as writer:
        for table in tables:
            writer.write_table(table)


def _write_csv(path: Path, tables: Iterable[pa.Table]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["seed", "term", "score", "rank"])
        for table in tables:
            seeds, terms, *numbers = table.to_pydict().values()
            texts = map(for_spreadsheet, seeds), map(for_spreadsheet, terms)
            writer.writerows(zip(*texts, *numbers, strict=True))


_WRITERS = {".parquet": _write_parquet, ".csv": _write_csv}
