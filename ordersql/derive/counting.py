"""Runs one counting query over every batch. The results add up across batches."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from ordersql.derive.batches import Batch, Tasks, read_parquet
from ordersql.store import macros
from ordersql.store.engine import Engine, literal
from ordersql.store.shards import Shard
from ordersql.support.files import written_whole
from ordersql.support.resources import sql_text

_WINDOW_WIDTH = 6


def count(
    tasks: Tasks, label: str, *queries: str, tables: Sequence[str] = (), units: str | None = None
) -> None:
    """Runs the `sql/<query>.sql` files on each batch; `shard_counts` then shows the results.

    They see the staging `tables`, and either `parses` or, with `units`, `windows`.
    `units` names a staging table of word_id, unit_id and wanted. `windows` then has the word ids
    from a token on as word0 to word5, and so for unit and wanted. Between passages the ids are -1,
    as is the unit of a word that has none. In the text that this load added, wanted is always 1.
    Windows in which it is all 0 may be left out.
    """
    job = Shard(tasks.folder / queries[-1].replace("/", "-"))
    (job.folder / "tables").mkdir(parents=True)
    for table in tables:
        path = job.folder / "tables" / table
        tasks.engine.run(f"copy {table} to {literal(path)} (format parquet)")
    if units:
        found = tasks.engine.arrays(
            f"select word_id, unit_id, wanted::tinyint as wanted from {units}"
        )
        job.write("units", pa.table({"id": tasks.by_word(found["word_id"], found["unit_id"], -1)}))
        job.write("wanted", pa.table({"is": tasks.by_word(found["word_id"], found["wanted"], 0)}))
    language = tasks.engine.value("select getvariable('language')")
    tasks.view("shard_counts", tasks.run(label, job.folder, count_batch, job, queries, language))


def count_batch(
    batch: Batch, job: Shard, queries: Sequence[str], language: str, output: Path
) -> None:
    """Runs on a worker."""
    with Engine(threads=1, preserve_insertion_order=False) as engine:
        for table in (job.folder / "tables").iterdir():
            engine.run(f"create view {table.name} as from {read_parquet([table])}")
        if job.has("units"):
            lent = {"windows": _windows(batch, job)}
        else:
            macros.install_tokenizer(engine, language)
            engine.run("set variable language = ?", [language])
            parses = batch.files.read("parses")
            lent = {"parses": parses.append_column("passage", [np.arange(len(parses))])}
        *steps, result = engine.connection.extract_statements("".join(map(sql_text, queries)))
        with engine.lending(**lent), written_whole(output) as draft:
            for step in steps:
                engine.run(step.query)
            select = result.query.rstrip().removesuffix(";")
            engine.run(
                f"copy ({select}) to {literal(draft)} (format parquet, dictionary_size_limit 0)"
            )


def _windows(batch: Batch, job: Shard) -> pa.Table:
    """The columns are shifted views of three arrays, so they cost no more than those."""
    words = batch.files.integers("codes") >> 1
    wanted = np.ones(len(words), np.int8) if batch.is_new else job.integers("wanted").take(words)
    n_rows, step = len(words) - _WINDOW_WIDTH, 1
    if np.count_nonzero(wanted) * _WINDOW_WIDTH < n_rows:
        rows = np.unique(np.flatnonzero(wanted != 0)[:, None] - np.arange(_WINDOW_WIDTH))
        places = (rows + np.arange(_WINDOW_WIDTH)[:, None]).ravel()
        words, wanted, n_rows, step = words[places], wanted[places], len(rows), len(rows)
    arrays = {"word": words, "unit": job.integers("units").take(words), "wanted": wanted}
    return pa.table(
        {
            f"{name}{offset}": values[offset * step : offset * step + n_rows]
            for name, values in arrays.items()
            for offset in range(_WINDOW_WIDTH)
        }
    )
