"""The new database file, which nobody sees until it is renamed into place."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import duckdb
import pyarrow as pa

from ordersql.errors import DatabaseError
from ordersql.store import locks, macros
from ordersql.store.database import KEEP_ROW_GROUPS, log_of
from ordersql.store.engine import Engine, literal
from ordersql.store.previous import Previous, SourceRow
from ordersql.store.settings import Settings
from ordersql.support.files import keep_ownership
from ordersql.support.progress import notify
from ordersql.support.resources import sql_folder, sql_text
from ordersql.version import FORMAT_VERSION, STORAGE_VERSION, __version__

# DuckDB skips whole row groups, so small ones make a look-up read less.
INDEX_ROW_GROUP = 32768
TEXT_ROW_GROUP = 2048


class Draft:
    """Attached to `engine` as `draft`, its current database."""

    def __init__(self, engine: Engine, path: Path, build_id: str) -> None:
        self._engine, self._path, self._build_id = engine, path, build_id
        engine.run(KEEP_ROW_GROUPS)

    def start_as_copy(self, previous: Previous) -> None:
        """With all that the old file holds, for an append to add to."""
        shutil.copyfile(previous.path, self._path)
        self.attach(TEXT_ROW_GROUP)
        taken = _taken_names(self._engine, _still_ours(self._engine), may_refuse=True)
        self._engine.run("begin; delete from _osql.meta; delete from _osql.sources")
        guarded = [found for found in _free(taken) if found.holds_build_id]
        macros.install(self._engine, self._build_id, guarded)
        self._engine.run("commit")

    def start_empty(
        self, previous: Previous | None, language: str | None, *, may_refuse: bool
    ) -> None:
        """With the user's own objects, and no trace of the old text."""
        taken = _copy_users_objects(previous.path, self._path, may_refuse) if previous else []
        self.attach(TEXT_ROW_GROUP)
        engine = self._engine
        engine.run("begin; create schema _osql")
        engine.run(sql_folder("store/schema") + sql_folder("derive/schema"))
        public = [found[:3] for found in _free(taken) if found.public]
        with engine.lending(public=_table(public, ["name", "kind", "help"])):
            engine.run("insert into _osql.installed from public")
        macros.install(engine, self._build_id, _free(taken, language))
        engine.run("commit")

    def attach(self, row_group: int) -> None:
        """The size of the row groups to come can only be set here."""
        engine = self._engine
        engine.run("use memory; detach database if exists draft")
        # A draft that holds the user's objects has its storage version already.
        version = "" if self._path.exists() else f"storage_version '{STORAGE_VERSION}', "
        engine.run(f"attach {literal(self._path)} as draft ({version}row_group_size {row_group})")
        engine.in_every_thread("use draft")

    def write_sources(self, sources: Sequence[SourceRow]) -> None:
        with self._engine.lending(sources=_table(sources, SourceRow._fields)):
            self._engine.run("insert into _osql.sources from sources")

    def stamp(
        self, settings: Settings, fields: Sequence[str], next_doc_id: int, next_word_id: int
    ) -> None:
        facts = {
            "format_version": FORMAT_VERSION,
            "ordersql_version": __version__,
            "build_id": self._build_id,
            "macros_digest": macros.macros_digest(),
            "settings": json.dumps(asdict(settings)),
            "fields": list(fields),
            "next_doc_id": next_doc_id,
            "next_word_id": next_word_id,
        }
        self._engine.run(sql_text("store/stamp"), facts)

    def publish(self, path: Path, previous: Previous | None) -> None:
        self._engine.run("checkpoint draft; use memory; detach draft")
        self._engine.close()
        if previous:
            keep_ownership(path, self._path)
            previous.require_unchanged()
        elif os.path.lexists(path):
            raise DatabaseError(f"Another program created {path} meanwhile. It is untouched.")
        else:
            # Left by a database that was deleted; DuckDB would replay it into ours.
            log_of(path).unlink(missing_ok=True)
        if not previous:
            self._path.replace(path)
            return
        with locks.shared_lock(self._path):
            self._path.replace(path)
            locks.outlast_writers(path)


def _table(rows: Sequence[Sequence[object]], names: Sequence[str]) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), list(names))


def _copy_users_objects(old: Path, draft: Path, may_refuse: bool) -> list[str]:
    """Returns the names of ours that they take."""
    copy = draft.with_name("users.duckdb")
    shutil.copyfile(old, copy)
    with Engine(spill_folder=draft.with_name("spill-users")) as engine:
        engine.confine(folders=[draft.parent])
        engine.run(f"attach {literal(copy)} as users; use users")
        ours = _still_ours(engine)
        taken = _taken_names(engine, ours, may_refuse=may_refuse)
        for name, kind in ours.items():
            engine.run(f'drop {kind} main."{name}"')
        engine.run("drop schema _osql cascade")
        engine.run(f"attach {literal(draft)} as compacted (storage_version '{STORAGE_VERSION}')")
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
    return taken


def _still_ours(engine: Engine) -> dict[str, str]:
    return dict(engine.rows(sql_text("store/still_ours")).values)


def _free(taken: Sequence[str], language: str | None = None) -> list[macros.Definition]:
    return [found for found in macros.definitions(language=language) if found.name not in taken]


def _taken_names(engine: Engine, ours: dict[str, str], *, may_refuse: bool) -> list[str]:
    """The user's objects always stay. One that had its name before we did also keeps it."""
    wanted = [found for found in macros.definitions() if found.public and found.name not in ours]
    if not wanted:
        return []
    names = {
        "views": [found.name for found in wanted if found.kind == "view"],
        "macros": [found.name for found in wanted if found.kind != "view"],
    }
    clashes = dict(engine.rows(sql_text("store/name_clashes"), names).values)
    for name, was_ours in clashes.items():
        if was_ours and may_refuse:
            raise DatabaseError(
                f"The database holds your own `{name}`, and ordersql needs that name. "
                "Rename or drop yours, then try again; nothing has been changed."
            )
        notify(
            f"Your own `{name}` stays, so ours is left out. To get it, rename yours and refresh."
        )
    return list(clashes)
