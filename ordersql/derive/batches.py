"""Reads the stored tokens back in batches, and has the workers run a task on each."""

from __future__ import annotations

import glob
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ordersql.jobs.workers import Workers
from ordersql.store.engine import Engine, literal
from ordersql.store.previous import passage_ranges
from ordersql.store.segments import LINE_TOKENS, OUTSIDE
from ordersql.store.shards import Integers, Shard

WORKER_BYTES = 450 * 10**6
BATCH_TOKENS = 3_000_000

# Between passages: enough that no context of two tokens reaches into the next.
_GAP = 2
# At both ends: longer than any walk along the tokens, so that none needs a bounds check.
_MARGIN = 512


class Batch(NamedTuple):
    """Whole passages. The tables of `files`, by name:

    codes   twice each token's word_id, plus 1 if it has a capital; -1 between passages
    parses  a `parse` for each passage that has one
    """

    files: Shard
    is_new: bool  # whether this load added the passages


@dataclass(frozen=True)
class Tasks:
    engine: Engine
    workers: Workers
    folder: Path
    first_new_passage: int

    @cached_property
    def batches(self) -> list[Batch]:
        ranges = passage_ranges(self.engine, "draft", BATCH_TOKENS, self.first_new_passage)
        with ThreadPoolExecutor(2) as readers:
            return list(readers.map(self._export, ranges))

    def _export(self, bounds: dict[str, int]) -> Batch:
        files = Shard(self.folder / f"batch-{bounds['first_id']}")
        chosen = "where passage_id between $first_id and $last_id"
        lines = self.engine.arrow(f"select passage_id, codes from _osql.lines {chosen}", bounds)
        files.write("codes", pa.table({"code": _with_gaps(lines)}))
        files.write("parses", self.engine.arrow(f"select parse from _osql.parses {chosen}", bounds))
        return Batch(files, bounds["first_id"] >= self.first_new_passage)

    def run(
        self, label: str, folder: Path, task: Callable[..., None], *extra: object
    ) -> list[Path]:
        """Calls `task(batch, *extra, output)` on the workers, and returns the outputs' paths."""
        outputs = [folder / str(number) for number in range(len(self.batches))]
        futures = [
            self.workers.submit(task, batch, *extra, output)
            for batch, output in zip(self.batches, outputs, strict=True)
        ]
        self.workers.wait(label, futures)
        return outputs

    def view(self, name: str, paths: Sequence[Path]) -> None:
        self.engine.run(f"create or replace temp view {name} as from {read_parquet(paths)}")

    @property
    def n_word_ids(self) -> int:
        return int(self.engine.value("select max(word_id) + 1 from _osql.words"))

    def by_word(self, word_ids: Integers, values: Integers, missing: int) -> Integers:
        """An array to look words up in. Its last entry serves the word -1, of a gap."""
        table = np.full(self.n_word_ids + 1, missing, values.dtype)
        table[word_ids] = values
        return table


def _with_gaps(lines: pa.Table) -> Integers:
    codes = np.asarray(lines["codes"].combine_chunks().flatten())
    is_token = codes != OUTSIDE
    in_line = is_token.reshape(-1, LINE_TOKENS).sum(axis=1, dtype=np.int32)
    ends = np.cumsum(in_line)[np.flatnonzero(np.diff(lines["passage_id"]))]
    spaced = np.insert(codes[is_token], np.repeat(ends, _GAP), OUTSIDE)
    return np.pad(spaced, _MARGIN, constant_values=OUTSIDE)


def read_parquet(paths: Sequence[Path]) -> str:
    # DuckDB reads paths as globs, and folders named like `text=x` as columns.
    listed = ", ".join(literal(glob.escape(str(path))) for path in paths)
    return f"read_parquet([{listed}], hive_partitioning = false)"
