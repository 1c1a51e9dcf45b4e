"""Decides which inputs a load reads, and which stored ones it keeps."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

from ordersql.errors import InputError
from ordersql.jobs.progress import notify
from ordersql.read.documents import ReadOptions, read_memory, read_source
from ordersql.read.passages import Passage
from ordersql.read.sources import Source, find_sources

_PATH = re.compile(
    r"(?:~|\.{0,2})/\S+|[^\s:]+(?:/\*?|\.(?:txt|md|[ct]sv|jsonl?|parquet|xlsx|conllu|gz))", re.I
)


class SourceRow(NamedTuple):
    """A row of `_osql.sources`."""

    source_id: int
    name: str
    path_digest: str | None
    content_digest: str | None


@dataclass(frozen=True)
class Inputs:
    kept: list[SourceRow]
    new: list[tuple[SourceRow, Any]]  # each with its Source, or its data in memory
    options: ReadOptions

    def passages(self) -> Iterator[tuple[int, Passage]]:
        for row, data in self.new:
            read = read_source if isinstance(data, Source) else read_memory
            for passage in read(data, self.options, notify):
                yield row.source_id, passage


def plan_inputs(data: Any, options: ReadOptions, stored: list[SourceRow]) -> Inputs:
    """`data` is paths, a data frame, a series or strings."""
    first_id = max((row.source_id for row in stored), default=-1) + 1
    if isinstance(data, Iterator):
        head = list(islice(data, 1))
        is_paths = head and isinstance(head[0], os.PathLike)  # as from Path.glob
        data = sorted([*head, *data]) if is_paths else chain(head, data)
    paths = _as_paths(data)
    if paths is None:
        return Inputs(stored, [(SourceRow(first_id, "<memory>", None, None), data)], options)

    stored_digests = {row.path_digest: row.content_digest for row in stored}
    new, unchanged, edited = [], [], []
    for source_id, source in enumerate(find_sources(paths, notify), first_id):
        row = _identify(source_id, source, options)
        if stored_digests.get(row.path_digest) == row.content_digest:
            unchanged.append(row)
            continue
        new.append((row, source))
        if row.path_digest in stored_digests:
            edited.append(row)
    _report(unchanged, "Already in the corpus and unchanged, so counted once")
    _report(edited, "Changed since it was loaded, so its documents are replaced")
    replaced = {row.path_digest for row in edited}
    return Inputs([row for row in stored if row.path_digest not in replaced], new, options)


def _identify(source_id: int, source: Source, options: ReadOptions) -> SourceRow:
    # The same bytes give other documents when they are read in another way.
    reading = (options.text_column if source.kind == "table" else None, options.encoding)
    with source.path.open("rb") as file:
        content = hashlib.file_digest(file, "sha256")
    content.update(repr(reading).encode())
    path_digest = hashlib.sha256(os.fsencode(source.path)).hexdigest()[:32]
    return SourceRow(source_id, source.name, path_digest, content.hexdigest()[:32])


def _report(rows: list[SourceRow], what: str) -> None:
    if rows:
        more = f" and {len(rows) - 3:,} more" if len(rows) > 3 else ""
        notify(f"{what}: {', '.join(row.name for row in rows[:3])}{more}.")


def _as_paths(data: Any) -> list[str | os.PathLike[str]] | None:
    """The paths that `data` names, or None if it is text.

    One string is a path. A list is paths if half its items look like paths, so that a mistyped
    file name is an error and not a one-word document.
    """
    if isinstance(data, str | os.PathLike):
        return [data]
    if isinstance(data, bytes | Mapping) or not isinstance(data, Iterable):
        raise InputError(
            f"Cannot load a {type(data).__name__}. Pass paths, a DataFrame, a Series or strings."
        )
    if not isinstance(data, list | tuple | set):
        return None
    sample = list(islice(data, 100))
    return list(data) if 2 * sum(map(_looks_like_path, sample)) >= len(sample) > 0 else None


def _looks_like_path(item: object) -> bool:
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    return bool(_PATH.fullmatch(item)) or os.path.exists(item)  # noqa: PTH110 (never raises)
