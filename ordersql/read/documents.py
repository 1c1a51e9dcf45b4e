"""Read a file, or data in memory, as a stream of passages."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, TextIO

from ordersql.errors import InputError
from ordersql.read.cells import Table, as_text, listed_columns
from ordersql.read.event_logs import read_cases
from ordersql.read.files import Source
from ordersql.read.headers import Wanted, is_name
from ordersql.read.limits import DOCUMENT_BYTES
from ordersql.read.metadata import as_metadata
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.pages import Markup
from ordersql.read.passages import Passage, split_documents
from ordersql.read.streams import encodable, extension, open_text, shown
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
        if not source.is_named and extension(source.name) == ".json" and not options.group_by:
            # Found in a folder, a JSON file with a lone key is more often settings than text.
            options = replace(options, text_column=options.text_column or "text")
        with open_table(source, _wanted(options), options.encoding) as table:
            yield from _table_passages(table, options, notify, left_out)
    elif options.group_by:
        raise _not_a_log(source.name)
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
    if options.group_by and not (pandas and isinstance(data, pandas.DataFrame)):
        raise _not_a_log("a Series or a list of texts")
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


def _not_a_log(name: str) -> InputError:
    return InputError(
        f"--group-by gathers the rows of a table, and {name} is not one. "
        "Load it without --group-by, with --append if it is to join a log."
    )


def _wanted(options: ReadOptions) -> Wanted:
    text = options.text_column or "text"
    if options.group_by:
        names = [name for name in (options.group_by, options.sort_by, text) if name]
        return Wanted(names, kept=options.keep)
    return Wanted((text, options.id_column or "id"), kept=options.keep)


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
    keys = _key_columns(table, options)
    choose = _event_column if options.group_by else _text_column
    picks = [choose(table, options, notify), *keys]
    first_kept = len(picks)
    picks += [table.require(column, "Choose from them with --keep.") for column in options.keep]
    if left_out is not None:
        left_out.update(table.left_out(picks))
    if table.remark:
        notify(table.remark)
    if options.group_by:
        if options.split != "file":
            notify(f"{table.name}: with --group-by, each case is one document, whatever --split.")
        yield from (p._replace(has_own_id=True) for p in read_cases(table, picks, options))
        return
    for row, (number, values) in enumerate(table.rows(picks), 1):
        text = table.document(values[0], number)
        label = encodable(as_text(next(labels))) if labels else str(row)
        given = table.text(values[1], number).strip() if first_kept > 1 else ""
        passages = _text_passages(given or label, text, options)
        if options.keep:
            metadata = as_metadata(table, number, options.keep, values[first_kept:])
            passages = (p if p.continues else p._replace(metadata=metadata) for p in passages)
        if row == 1 and given:
            passages = (p._replace(has_own_id=True) for p in passages)
        yield from passages


def _key_columns(table: Table, options: ReadOptions) -> list[int]:
    """The case and its time, or else the id, as far as there are any."""
    if options.group_by:
        named = {"--group-by": options.group_by, "--sort-by": options.sort_by}
    else:
        named = {"--id-column": options.id_column or (None if table.find("id") is None else "id")}
    return [table.require(name, f"Choose one with {flag}.") for flag, name in named.items() if name]


def _event_column(table: Table, options: ReadOptions, notify: Callable[[str], None]) -> int:
    if options.text_column or table.find("text") is not None:
        return _text_column(table, options, notify)
    keys, objects = _key_columns(table, options), set(table.parents.values())
    others = [
        at
        for at, name in enumerate(table.columns)
        if name.strip() and at not in keys and name not in objects
    ]
    kept = {table.find(column) for column in options.keep}
    remaining = [at for at in others if at not in kept] or others
    if len(remaining) == 1:
        return remaining[0]
    names = listed_columns([table.columns[at] for at in others])
    raise InputError(
        f"{table.name} has no column 'text', and its other columns are {names}. "
        "Name the one that says what happened with --text-column."
        if others
        else f"{table.name} has no column left for the text. Add one that says what happened."
    )


def _text_column(table: Table, options: ReadOptions, notify: Callable[[str], None]) -> int:
    # A lone column is the text, unless its "name" reads like the first document.
    lone = len(table.columns) == 1 and is_name(table.columns[0])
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
