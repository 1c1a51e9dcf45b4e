"""A corpus with no text, in memory, for the orders that labels settle alone."""

from __future__ import annotations

import json
import os
from dataclasses import asdict

from ordersql.store import macros
from ordersql.store.database import Database, Meta, PathLike, database_path
from ordersql.support.resources import sql_folder
from ordersql.version import FORMAT_VERSION

_BUILD_ID = "blank"
_LANGUAGE = "en"

HOW_TO_GET_TEXT = (
    "Load text, as with `ordersql load wikipedia:simple`, or name a database with --db."
)


def has_no_corpus(db: PathLike | None) -> bool:
    """No database is named, and the default one is not there. A broken link to it is a mistake."""
    return not (db or os.environ.get("ORDERSQL_DB") or os.path.lexists(database_path(None)))


class BlankDatabase(Database):
    def _open(self, write: bool) -> None:
        from ordersql.store.settings import Settings  # brings in pyarrow, which queries never need

        settings = asdict(Settings(features="none", language=_LANGUAGE))
        self.meta = Meta(FORMAT_VERSION, _BUILD_ID, macros.macros_digest(), settings, 0, 0)
        self.run("create schema _osql")
        self.run(sql_folder("store/schema") + sql_folder("derive/schema"))
        self.run(
            f"insert into _osql.meta ({', '.join(Meta._fields)}, fields) "
            "values (?, ?, ?, ?, ?, ?, [])",
            self.meta._replace(settings=json.dumps(settings)),  # type: ignore[arg-type]
        )
        macros.install(self, _BUILD_ID, macros.definitions(macros.MACRO_FOLDERS, _LANGUAGE))
