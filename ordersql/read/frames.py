"""pandas DataFrames as tables."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from ordersql.read.cells import Row, Table
from ordersql.read.headers import Wanted

_BATCH_ROWS = 4096


def frame_table(frame: pd.DataFrame, wanted: Wanted) -> Table:
    columns = [str(column) for column in frame.columns]
    if columns == [str(position) for position in range(len(wanted.positional))]:
        columns = list(wanted.positional)  # pandas numbers the columns that have no names

    def rows(picks: Sequence[int]) -> Iterator[Row]:
        for start in range(0, len(frame), _BATCH_ROWS):
            values = [_values(frame.iloc[start : start + _BATCH_ROWS, pick]) for pick in picks]
            yield from enumerate(zip(*values, strict=True), start + 1)

    return Table("the DataFrame", columns, rows)


def _values(column: pd.Series) -> list[object]:
    return [
        None if missing else value.tolist() if isinstance(value, np.ndarray) else value
        for value, missing in zip(column.tolist(), column.isna().tolist(), strict=True)
    ]
