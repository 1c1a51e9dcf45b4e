"""Parquet, read a batch of the chosen columns at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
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
    paths = _paths(parquet.schema_arrow)
    columns = [".".join(path) for path in paths]
    parents = {".".join(path): ".".join(path[:-1]) for path in paths if len(path) > 1}

    def batches(picks: Sequence[int]) -> Iterator[pa.RecordBatch]:
        picked = [columns[pick] for pick in picks]
        for index in range(parquet.num_row_groups):
            group = parquet.metadata.row_group(index)
            fitting = _BATCH_BYTES * group.num_rows // max(group.total_byte_size, 1)
            size = min(max(fitting, 1), _BATCH_ROWS)
            for batch in parquet.iter_batches(size, [index], picked, use_threads=False):
                yield pa.record_batch([_column(batch, paths[pick]) for pick in picks], picked)

    def rows(picks: Sequence[int]) -> Iterator[Row]:
        done = 0
        for batch in batches(picks):
            values = [column.to_pylist() for column in batch.columns]
            yield from enumerate(zip(*values, strict=True), done + 1)
            done += batch.num_rows

    return Table(name, columns, rows, batches=batches, parents=parents)


def _paths(schema: pa.Schema) -> list[list[str]]:
    """The columns, then the fields of structs, unless a column has the same dotted name."""
    fields = [([field.name], field.type) for field in schema]
    for path, kind in fields:
        if pa.types.is_struct(kind):
            fields += [([*path, field.name], field.type) for field in kind]
    names = set(schema.names)
    return [path for path, _ in fields if len(path) == 1 or ".".join(path) not in names]


def _column(batch: pa.RecordBatch, path: list[str]) -> pa.Array:
    column = batch.column(path[0])
    return pc.struct_field(column, path[1:]) if path[1:] else column
