"""Ready-made `term, feature, count` rows, as Arrow batches."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from ordersql.errors import InputError
from ordersql.read.cells import (
    GROUPED,
    PADDING,
    Row,
    Table,
    as_number,
    has_decimal_commas,
    not_a_number,
)
from ordersql.read.files import Source
from ordersql.read.headers import Wanted
from ordersql.read.options import ReadOptions
from ordersql.read.streams import shown
from ordersql.read.tables import open_table

if TYPE_CHECKING:
    import pandas as pd

SCHEMA = pa.schema([("term", pa.string()), ("feature", pa.string()), ("count", pa.float64())])
_BATCH_ROWS = 2**14


def read_counts(source: "Source | pd.DataFrame", options: ReadOptions) -> Iterator[pa.RecordBatch]:
    """Batches of trimmed, non-empty terms and features, with finite counts of 0 or more."""
    with open_table(source, Wanted(SCHEMA.names, SCHEMA.names), options.encoding) as table:
        advice = "--counts reads the columns term, feature and count; name them in a header row."
        picks = [table.require(column, advice) for column in SCHEMA.names]
        if table.batches:
            done = 0
            for batch in table.batches(picks):
                yield _at_once(table, batch.columns) or _one_by_one(table, _rows(batch, done))
                done += batch.num_rows
            return
        rows = table.rows(picks)
        while some := list(islice(rows, _BATCH_ROWS)):
            columns = [[values[i] for _, values in some] for i in range(len(picks))]
            # Among floats, Arrow would take true for 1.
            batch = None if bool in map(type, columns[-1]) else _at_once(table, columns)
            yield batch or _one_by_one(table, some)


def _at_once(table: Table, columns: Sequence[object]) -> pa.RecordBatch | None:
    """Convert plain, valid columns in Arrow; None if any value needs a closer look."""
    try:
        terms, features, counts = (c if isinstance(c, pa.Array) else pa.array(c) for c in columns)
        if pa.types.is_boolean(counts.type):
            return None
        if table.decimal_commas and pc.any(pc.match_substring_regex(counts, GROUPED)).as_py():
            return None
        texts = [pc.utf8_trim(_plain(c), PADDING).cast(pa.string()) for c in (terms, features)]
        counts = counts.cast(pa.float64())
    except (pa.ArrowException, UnicodeError, OverflowError):
        return None
    checks = [pc.is_finite(counts), pc.greater_equal(counts, 0)]
    checks += [pc.not_equal(text, "") for text in texts]
    if all(pc.all(check, skip_nulls=False).as_py() for check in checks):
        return pa.record_batch([*texts, counts], schema=SCHEMA)
    return None


def _plain(column: pa.Array) -> pa.Array:
    return column.dictionary_decode() if pa.types.is_dictionary(column.type) else column


def _rows(batch: pa.RecordBatch, done: int) -> list[Row]:
    values = [column.to_pylist() for column in batch.columns]
    return list(enumerate(zip(*values, strict=True), done + 1))


def _one_by_one(table: Table, rows: Sequence[Row]) -> pa.RecordBatch:
    terms, features, counts = [], [], []
    commas = table.decimal_commas or has_decimal_commas([values[2] for _, values in rows])
    for number, (term, feature, value) in rows:
        terms.append(table.text(term, number).strip(PADDING))
        features.append(table.text(feature, number).strip(PADDING))
        if not (terms[-1] and features[-1]):
            empty = "feature" if terms[-1] else "term"
            raise InputError(
                f"{table.place(number)}: {empty} is empty. Fill it in or drop the row."
            )
        if (count := as_number(value, commas)) is None:
            raise not_a_number(table.place(number), "count", value)
        if count < 0:
            raise InputError(
                f"{table.place(number)}: count is {shown(value)}, but cannot be negative. "
                "Give how often the term has the feature, not a weight."
            )
        counts.append(count)
    return pa.record_batch([terms, features, counts], schema=SCHEMA)
