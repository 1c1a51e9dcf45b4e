"""The database that a load will replace: held against writers, and read for what carries over."""

from __future__ import annotations

import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ordersql.errors import DatabaseError
from ordersql.loader.inputs import SourceRow
from ordersql.loader.parser import Model
from ordersql.store import macros
from ordersql.store.database import attach
from ordersql.store.engine import Engine, literal
from ordersql.store.settings import Settings
from ordersql.store.shards import PARSE, PASSAGES, SHARD_BYTES, Shard
from ordersql.support.resources import sql_text
from ordersql.version import STORAGE_VERSION


class Previous:
    """Attached to `engine` as `corpus`, whose read lock keeps writers out until the rename."""

    def __init__(self, engine: Engine, path: Path, cleanup: ExitStack) -> None:
        self._engine = engine
        # Closing any handle to a file drops the process's lock on it, so this one stays open.
        self._file = cleanup.enter_context(path.open("rb"))
        meta = attach(engine, path)
        self.settings, self.build_id = Settings(**meta.settings), meta.build_id
        if log_of(path).exists():
            raise DatabaseError(f"{path} was written to just now. Try again.")

    def sources(self) -> list[SourceRow]:
        rows = self._engine.rows("from corpus._osql.sources order by source_id").values
        return [SourceRow(*row) for row in rows]

    def has_thesaurus(self) -> bool:
        return bool(self._engine.value("select count(*) from corpus._osql.thesaurus"))

    def with_stored_parses(self, passages: pa.Table, model: Model) -> pa.Table:
        digests = model.text_digests(passages["text"])
        with self._engine.lending(wanted=pa.table({"text_digest": digests})):
            stored = self._engine.arrow(
                "from corpus._osql.parses semi join wanted using (text_digest)"
            )
        rows = pc.index_in(pa.array(digests), stored["text_digest"].combine_chunks())
        given = passages["parse"]
        parses = pc.if_else(given.is_valid(), given, stored["parse"].take(rows).cast(PARSE))
        return passages.set_column(PASSAGES.get_field_index("parse"), "parse", parses)

    def export_shards(self, source_ids: Sequence[int], folder: Path) -> Iterator[Shard]:
        """The kept documents as finished shards, read back from the index, not tokenised again."""
        plan = {"source_ids": list(source_ids), "shard_tokens": SHARD_BYTES // 5}
        for first, last in self._engine.rows(sql_text("load/export/plan"), plan).values:
            shard = Shard(folder / f"kept-{first}")
            self._export(
                shard, {"first_id": first, "last_id": last, "source_ids": list(source_ids)}
            )
            yield shard

    def _export(self, shard: Shard, selection: dict[str, object]) -> None:
        engine = self._engine
        passages = engine.arrow(sql_text("load/export/passages"), selection)
        shard.write("passages", passages.select(PASSAGES.names).cast(PASSAGES))
        if passages["parse"].null_count < len(passages):
            shard.write("parses", passages.select(["text_digest", "parse"]))

        with engine.lending(exported=passages.select(["doc_id", "first_position", "n_tokens"])):
            tokens = engine.arrow(sql_text("load/export/tokens"))
        words = tokens["word_id"].combine_chunks().dictionary_encode()
        stream = np.empty(len(tokens), np.int32)
        stream[np.asarray(tokens["place"])] = 2 * np.asarray(words.indices) + tokens["capital"]
        with engine.lending(used=pa.table({"word_id": words.dictionary})):
            spelled = engine.arrow("from corpus._osql.words semi join used using (word_id)")
        spellings = spelled["word"].take(pc.index_in(words.dictionary, spelled["word_id"]))
        shard.write_tokens(spellings, stream, np.asarray(passages["n_tokens"]))

    def seed_with_users_objects(self, draft: Path) -> None:
        """Make `draft` a database that holds everything but what ordersql put in the old one."""
        copy = draft.with_name("users.duckdb")
        with copy.open("wb") as target:
            shutil.copyfileobj(self._file, target, 2**22)
        with Engine(spill_folder=draft.with_name("spill-users")) as engine:
            engine.confine(folders=[draft.parent])
            engine.run(f"attach {literal(copy)} as users")
            _drop_ours(engine)
            engine.run(
                f"attach {literal(draft)} as compacted (storage_version '{STORAGE_VERSION}')"
            )
            try:
                engine.run("copy from database users to compacted")
                compacted = True
            except DatabaseError as error:
                if isinstance(error.__cause__, duckdb.IOException):
                    raise
                # Self-referencing keys, or types newer than our storage version, cannot be copied.
                compacted = False
        if compacted:
            copy.unlink()
        else:
            copy.replace(draft)


def _drop_ours(engine: Engine) -> None:
    ours = engine.rows(sql_text("load/export/still_ours")).values
    for name, kind in ours:
        engine.run(f'drop {kind} users.main."{name}"')
    engine.run("drop schema users._osql cascade")
    wanted = {
        "views": [found.name for found in macros.definitions(("views",))],
        "macros": [found.name for found in macros.definitions(macros.MACRO_FOLDERS)],
    }
    for (name,) in engine.rows(sql_text("load/export/name_clashes"), wanted).values:
        raise DatabaseError(
            f"The database holds your own `{name}`, and ordersql needs that name. "
            "Rename or drop yours, then try again; nothing has been changed."
        )


def log_of(path: Path) -> Path:
    return path.with_name(path.name + ".wal")


@contextmanager
def held(engine: Engine, path: Path) -> Iterator[Previous | None]:
    if not path.exists():
        yield None
        return
    if log_of(path).exists() or not path.is_file():
        # A leftover log may hold the user's tables, and would corrupt the file that we rename in.
        # Opening read-only comes first, so that a file that is not ours stays untouched.
        for write in (False, True):
            attach(engine, path, write=write)
            engine.run("checkpoint corpus; detach corpus" if write else "detach corpus")
    with ExitStack() as cleanup:
        yield Previous(engine, path, cleanup)
