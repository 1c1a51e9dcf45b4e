"""Recognises a file that the corpus has read before, though it has changed or moved."""

from __future__ import annotations

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from ordersql.read.files import Source
from ordersql.read.options import ReadOptions
from ordersql.read.remote import is_remote
from ordersql.read.streams import content_digest
from ordersql.store.previous import SourceRow
from ordersql.support.paths import path_digest

_SIGNS: tuple[Callable[[SourceRow], object], ...] = (
    lambda row: (row.name, row.content_digest),
    lambda row: (Path(row.name).name, row.content_digest),
    lambda row: row.route_digest,
    lambda row: Path(row.name).name,
)


def identify(source: Source, options: ReadOptions, database: Path) -> SourceRow:
    """The file's row, as yet without a source_id."""
    content = (
        hashlib.sha256(source.fingerprint.encode())
        if source.fingerprint
        else content_digest(source)
    )
    # The same bytes give other documents when they are read in another way.
    is_table = source.kind == "table"
    reading = (options.text_column if is_table else None, options.encoding)
    grouping = [column for column in (options.group_by, options.sort_by) if column]
    content.update(repr((*reading, *options.keep, *grouping) if is_table else reading).encode())
    place = str(source.path)
    route = place if is_remote(place) else os.path.relpath(place, database.parent)
    return SourceRow(
        -1, source.name, path_digest(place), content.hexdigest()[:32], path_digest(route)
    )


def earlier_selves(
    files: Sequence[SourceRow], stored: Sequence[SourceRow]
) -> list[SourceRow | None]:
    """For each file: the stored source at its path, or else one that has moved there.

    One may have moved if it is no longer where it was, and has this file's name or its path from
    the database. Those with the same contents too are paired first.
    """
    by_path = {row.path_digest: row for row in stored if row.path_digest}
    found = [by_path.pop(file.path_digest or "", None) for file in files]
    for sign in _SIGNS:
        by_sign = defaultdict(list)
        for row in by_path.values():
            by_sign[sign(row)].append(row)
        for number, file in enumerate(files):
            while not found[number] and by_sign.get(sign(file)):
                if not _is_still_there(row := by_sign[sign(file)].pop()):
                    found[number] = by_path.pop(row.path_digest or "")
    return found


def _is_still_there(row: SourceRow) -> bool:
    path = Path(row.name)
    # The name of an archive's member goes on from that of the archive.
    exists = any(place.is_file() for place in (path, *path.parents))
    return is_remote(row.name) or (exists and path_digest(path.resolve()) == row.path_digest)
