"""Parquet, read a batch of the chosen columns at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from ordersql.errors import InputError
from ordersql.read.cells import Row, Table

_BATCH_BYTES = 2**22
_BATCH_ROWS = 2**14
_BUFFER_BYTES = 2**20  # without one, a whole column of a row group is read at once
_REASON_CHARACTERS = 200  # Arrow's messages can quote the file at length


@contextmanager
def open_parquet(file: IO[bytes], name: str) -> Iterator[Table]:
    try:
        with pq.ParquetFile(file, buffer_size=_BUFFER_BYTES, pre_buffer=False) as parquet:
            yield _table(parquet, name)
    except (pa.ArrowException, OSError, UnicodeError, OverflowError) as error:
        reason = str(error).strip()[:_REASON_CHARACTERS]
        raise InputError(
            f"{name} is not a Parquet file, or is damaged ({reason}). Copy or export it again."
        ) from None


def _table(parquet: pq.ParquetFile, name: str) -> Table:
    columns = parquet.schema_arrow.names

    def batches(picks: Sequence[int]) -> Iterator[pa.RecordBatch]:
        picked = [columns[pick] for pick in picks]
        for index in range(parquet.num_row_groups):
            group = parquet.metadata.row_group(index)
            fitting = _BATCH_BYTES * group.num_rows // max(group.total_byte_size, 1)
            size = min(max(fitting, 1), _BATCH_ROWS)
            for batch in parquet.iter_batches(size, [index], picked, use_threads=False):
                yield batch.select(picked)

    def rows(picks: Sequence[int]) -> Iterator[Row]:
        done = 0
        for batch in batches(picks):
            values = [column.to_pylist() for column in batch.columns]
            yield from enumerate(zip(*values, strict=True), done + 1)
            done += batch.num_rows

    return Table(name, columns, rows, batches=batches)
