"""Read a file, or data in memory, as a stream of passages."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, TextIO

from ordersql.errors import InputError
from ordersql.read.cells import PADDING, Table, as_text
from ordersql.read.files import Source
from ordersql.read.headers import Wanted
from ordersql.read.limits import CELL_CHARACTERS, DOCUMENT_BYTES
from ordersql.read.metadata import as_metadata
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.pages import Markup
from ordersql.read.passages import Passage, split_documents
from ordersql.read.streams import encodable, open_text, shown
from ordersql.read.tables import open_table

if TYPE_CHECKING:
    import pandas as pd

_CHUNK_CHARACTERS = 2**18


def read_source(
    source: Source, options: ReadOptions, notify: Notify, left_out: set[str] | None = None
) -> Iterator[Passage | Markup]:
    """The documents of a file, in order and in bounded memory.

    The names of a table's columns that are neither text, id nor kept are added to `left_out`.
    """
    if source.kind == "table":
        with open_table(source, _wanted(options), options.encoding) as table:
            yield from _table_passages(table, options, notify, left_out)
    elif source.kind == "text":
        with open_text(source.path, source.name, options.encoding) as text:
            yield from split_documents(source.id, _chunks(text, source, options), options.split)
    else:
        yield from import_module(f"ordersql.read.{source.kind}").read(source, options, notify)


def read_memory(
    data: "pd.DataFrame | Iterable[Any]",
    options: ReadOptions,
    notify: Callable[[str], None],
    left_out: set[str] | None = None,
) -> Iterator[Passage]:
    """The passages of a DataFrame, a Series or an iterable of strings, as `read_source`."""
    pandas = sys.modules.get("pandas")  # without pandas loaded, nothing can be a DataFrame
    if pandas and isinstance(data, pandas.Series):
        data, options = data.to_frame("text"), ReadOptions(split=options.split)
    if pandas and isinstance(data, pandas.DataFrame):
        with open_table(data, _wanted(options), None) as table:
            yield from _table_passages(table, options, notify, left_out, iter(data.index))
        return
    if isinstance(data, bytes | Mapping) or not isinstance(data, Iterable):
        raise InputError(
            f"Cannot load a value of type {type(data).__name__}. "
            "Pass paths, a DataFrame, a Series or an iterable of strings."
        )
    for number, value in enumerate([data] if isinstance(data, str) else data, 1):
        missing = value is None or (pandas and value is pandas.NA)
        if missing or (isinstance(value, float) and not as_text(value)):
            value = ""
        if not isinstance(value, str):
            raise InputError(
                f"Item {number} of the texts is {shown(value)}, of type {type(value).__name__}. "
                "Pass strings, or put records in a DataFrame."
            )
        yield from _text_passages(str(number), encodable(value), options)


def _wanted(options: ReadOptions) -> Wanted:
    return Wanted((options.text_column or "text", options.id_column or "id"), kept=options.keep)


def _chunks(text: TextIO, source: Source, options: ReadOptions) -> Iterator[str]:
    stored, read = source.size, 0
    while chunk := text.read(_CHUNK_CHARACTERS):
        read += len(chunk)  # a gzipped file does not say how much it holds
        if options.split == "file" and max(stored, read) > DOCUMENT_BYTES:
            raise InputError(
                f"{source.name} has over {DOCUMENT_BYTES:,} bytes, too many for one document. "
                "Pass --split paragraph or --split line."
            )
        yield chunk


def _table_passages(
    table: Table,
    options: ReadOptions,
    notify: Callable[[str], None],
    left_out: set[str] | None,
    labels: Iterator[object] | None = None,
) -> Iterator[Passage]:
    picks = [_text_column(table, options, notify)]
    if options.id_column:
        picks.append(table.require(options.id_column, "Choose one with --id-column."))
    elif (id_column := table.find("id")) is not None:
        picks.append(id_column)
    first_kept = len(picks)
    picks += [table.require(column, "Choose from them with --keep.") for column in options.keep]
    if left_out is not None:
        others = (name.strip(PADDING) for at, name in enumerate(table.columns) if at not in picks)
        left_out.update(encodable(name) for name in others if name)
    if table.remark:
        notify(table.remark)
    for row, (number, values) in enumerate(table.rows(picks), 1):
        text = table.text(values[0], number)
        if len(text) > CELL_CHARACTERS:
            raise InputError(
                f"{table.place(number)}: the text has over {CELL_CHARACTERS:,} characters. "
                "Save a document this long as a .txt file of its own."
            )
        label = encodable(as_text(next(labels))) if labels else str(row)
        given = table.text(values[1], number).strip() if first_kept > 1 else ""
        passages = _text_passages(given or label, text, options)
        if options.keep:
            metadata = as_metadata(table, number, options.keep, values[first_kept:])
            passages = (p if p.continues else p._replace(metadata=metadata) for p in passages)
        yield from passages


def _text_column(table: Table, options: ReadOptions, notify: Callable[[str], None]) -> int:
    # A lone column is the text, unless its "name" reads like the first document.
    lone = len(table.columns) == 1 and re.fullmatch(r"\s*[\w-]+\s*", table.columns[0])
    if lone and not options.text_column and table.find("text") is None and table.find("id") is None:
        notify(f"{table.name}: reading the text from its only column, {shown(table.columns[0])}.")
        return 0
    return table.require(
        options.text_column or "text",
        "Name the column of text with --text-column, or add a header row if there is none.",
    )


def _text_passages(document_id: str, text: str, options: ReadOptions) -> Iterator[Passage]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return split_documents(document_id, [text], options.split)
