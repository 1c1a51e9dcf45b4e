"""The database that a load will replace: held against writers, and read for what carries over."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ordersql.errors import DatabaseError
from ordersql.store import locks, macros
from ordersql.store.database import attach, log_of
from ordersql.store.engine import Engine
from ordersql.store.settings import Settings
from ordersql.store.shards import PARSE, PASSAGES, SHARD_BYTES
from ordersql.support.resources import sql_text
from ordersql.version import FORMAT_VERSION

_BYTES_PER_TOKEN = 5
_PARSED_TOKEN_COST = 10


class SourceRow(NamedTuple):
    """A row of `_osql.sources`."""

    source_id: int
    name: str
    path_digest: str | None = None
    content_digest: str | None = None
    route_digest: str | None = None


class StoredDocument(NamedTuple):
    doc_id: int
    id: str
    digest: str
    is_empty: bool
    metadata: str | None


class Previous:
    """Attached to `engine` as `corpus`. Views named `stored_...` hide its format version."""

    def __init__(self, engine: Engine, path: Path) -> None:
        self.path, self._engine = path, engine
        self._state = self._state_now()
        self.meta = attach(engine, path)
        self.settings = Settings.stored(self.meta.settings)
        engine.run(sql_text(f"store/formats/{self.meta.format_version}"))
        self.fields, self.next_doc_id, self.next_word_id = engine.rows(
            "select fields, next_doc_id, next_word_id from stored_meta"
        ).values[0]
        self.require_unchanged()

    @property
    def is_current(self) -> bool:
        """Whether this release wrote it. Another may tokenise otherwise, or lay it out so."""
        return (self.meta.format_version, self.meta.macros_digest) == (
            FORMAT_VERSION,
            macros.macros_digest(),
        )

    def _state_now(self) -> tuple[int, ...]:
        found = self.path.stat()
        return found.st_ino, found.st_size, found.st_mtime_ns

    def require_unchanged(self) -> None:
        """Locks are advice, which `cp` and some file systems do not take."""
        locks.refuse_if_written(self.path)
        if log_of(self.path).exists() or self._state_now() != self._state:
            raise DatabaseError(
                f"Another program changed {self.path} meanwhile, and its changes stand. Try again."
            )

    def sources(self) -> list[SourceRow]:
        rows = self._engine.rows("from stored_sources order by source_id").values
        return [SourceRow(*row) for row in rows]

    def documents(self, source_id: int) -> list[StoredDocument]:
        rows = self._engine.rows(sql_text("store/stored_texts"), {"source_id": source_id}).values
        return [StoredDocument(*row) for row in rows]

    def has_thesaurus(self) -> bool:
        return bool(self._engine.value("select count(*) from corpus._osql.thesaurus"))

    def with_stored_parses(self, passages: pa.Table, digests: Sequence[str]) -> pa.Table:
        with self._engine.lending(wanted=pa.table({"text_digest": digests})):
            stored = self._engine.arrow(
                "from corpus._osql.parses semi join wanted using (text_digest)"
            )
        rows = pc.index_in(pa.array(digests), stored["text_digest"].combine_chunks())
        given = passages["parse"]
        parses = pc.if_else(given.is_valid(), given, stored["parse"].take(rows).cast(PARSE))
        return passages.set_column(PASSAGES.get_field_index("parse"), "parse", parses)

    def passages(self, removed: Sequence[int]) -> Iterator[pa.Table]:
        """The stored passages, a shard at a time."""
        engine = self._engine
        with engine.lending(removed=pa.table({"doc_id": pa.array(removed, pa.int32())})):
            for bounds in passage_ranges(engine, "corpus", SHARD_BYTES // _BYTES_PER_TOKEN):
                if len(passages := engine.arrow(sql_text("store/stored_passages"), bounds)):
                    yield passages.cast(PASSAGES)


def passage_ranges(
    engine: Engine, database: str, size: int, boundary: int = 0
) -> list[dict[str, int]]:
    """The `first_id` and `last_id` of runs of about `size` tokens. None spans the `boundary`."""
    parameters = {"database": database, "size": size, "boundary": boundary}
    query = sql_text("store/passage_ranges")
    return engine.rows(query, parameters | {"parsed_cost": _PARSED_TOKEN_COST}).records()


@contextmanager
def held(engine: Engine, path: Path) -> Iterator[Previous | None]:
    if not path.exists():
        yield None
        return
    locks.refuse_if_written(path)
    if log_of(path).exists() or not path.is_file():
        # A leftover log may hold the user's tables, and would corrupt the file that we rename in.
        # Opening read-only comes first, so that a file that is not ours stays untouched.
        for write in (False, True):
            attach(engine, path, write=write)
            engine.run("checkpoint corpus; detach corpus" if write else "detach corpus")
    with locks.shared_lock(path):
        try:
            yield Previous(engine, path)
        finally:
            engine.close()
