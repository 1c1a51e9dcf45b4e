"""Runs one counting query over every shard. The results add up across shards."""

from __future__ import annotations

import glob
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from ordersql.jobs.workers import Workers
from ordersql.store import macros
from ordersql.store.engine import Engine, literal
from ordersql.store.shards import SHARD_BYTES, Integers, Shard
from ordersql.support.files import written_whole
from ordersql.support.resources import sql_text

WORKER_BYTES = 450 * 10**6

WINDOW_WIDTH = 16
# Enough that no context of two tokens reaches into the next passage.
_PADDING = 2
# What a parsed word costs in a query, in tokens.
_PARSED_TOKEN_COST = 8


@dataclass(frozen=True)
class Counter:
    engine: Engine
    workers: Workers
    shards: Sequence[Shard]
    folder: Path

    def count(
        self, label: str, *queries: str, tables: Sequence[str] = (), units: str | None = None
    ) -> None:
        """Runs the `sql/<query>.sql` files on each shard; `shard_counts` then shows the results.

        They see the staging `tables`. With `units`, the name of a staging table of word_id
        and unit_id, they also see `windows`: a row for each token, where word0 to word15 are the
        word ids from there on and unit0 to unit15 their unit ids. Both are -1 between passages,
        as is the unit of a word that has none. Without `units`, they see `parses`.
        """
        job = self.folder / queries[-1].replace("/", "-")
        (job / "tables").mkdir(parents=True)
        for table in tables:
            self.engine.run(f"copy {table} to {literal(job / 'tables' / table)} (format parquet)")
        if units:
            np.save(job / "units.npy", self._unit_of_word(units))
        batches = _batches(self.shards, 1 if units else _PARSED_TOKEN_COST)
        outputs = [job / f"{number}.parquet" for number in range(len(batches))]
        futures = [
            self.workers.submit(count_shards, batch, queries, output)
            for batch, output in zip(batches, outputs, strict=True)
        ]
        self.workers.wait(label, futures)
        self.engine.run(f"create or replace temp view shard_counts as from {_parquet(outputs)}")

    def _unit_of_word(self, table: str) -> Integers:
        found = self.engine.arrays(f"select word_id, unit_id from {table}")
        # One more than there are words, so that index -1 gives -1.
        units = np.full(self.engine.value("select count(*) + 1 from _osql.words"), -1, np.int32)
        units[found["word_id"]] = found["unit_id"]
        return units


def _batches(shards: Sequence[Shard], token_cost: int) -> list[list[Shard]]:
    """Joins small shards, such as the parser's, into tasks that are worth starting."""
    batches: list[list[Shard]] = []
    room = 0
    for shard in shards:
        size = token_cost * int(shard.integers("lengths").sum())
        if not batches or size > room:
            batches.append([])
            room = SHARD_BYTES // 4
        batches[-1].append(shard)
        room -= size
    return batches


def count_shards(shards: Sequence[Shard], queries: Sequence[str], output: Path) -> None:
    """Runs on a worker."""
    job = output.parent
    with Engine(threads=1, preserve_insertion_order=False) as engine:
        for table in (job / "tables").iterdir():
            engine.run(f"create view {table.name} as from {_parquet([table])}")
        if (job / "units.npy").exists():
            lent = {"windows": _windows(shards, np.load(job / "units.npy", mmap_mode="r"))}
        else:
            macros.install_tokenizer(engine)
            parses = pa.concat_tables(shard.read("parses").select(["parse"]) for shard in shards)
            lent = {"parses": parses.append_column("passage", [np.arange(len(parses))])}
        *steps, result = engine.connection.extract_statements("".join(map(sql_text, queries)))
        with engine.lending(**lent), written_whole(output) as draft:
            for step in steps:
                engine.run(step.query)
            select = result.query.rstrip().removesuffix(";")
            engine.run(f"copy ({select}) to {literal(draft)} (dictionary_size_limit 0)")


def _windows(shards: Sequence[Shard], unit_of_word: Integers) -> pa.Table:
    """The columns are shifted views of two arrays, so they cost no more than those."""
    tokens = [shard.integers("word_ids").take(shard.integers("stream") >> 1) for shard in shards]
    lengths = np.concatenate([shard.integers("lengths") for shard in shards])
    gaps = np.repeat(np.cumsum(lengths) - lengths, _PADDING)
    padded = np.insert(np.concatenate(tokens), gaps, -1)
    words = np.concatenate([padded, np.full(WINDOW_WIDTH, -1, np.int32)])
    return pa.table(
        {
            f"{name}{offset}": ids[offset : offset + len(padded)]
            for name, ids in (("word", words), ("unit", unit_of_word.take(words)))
            for offset in range(WINDOW_WIDTH)
        }
    )


def _parquet(paths: Sequence[Path]) -> str:
    # DuckDB reads paths as globs, and folders named like `text=x` as columns.
    listed = ", ".join(literal(glob.escape(str(path))) for path in paths)
    return f"read_parquet([{listed}], hive_partitioning = false)"
