"""Says what a user would otherwise find out from a poor answer."""

from __future__ import annotations

import duckdb

from ordersql.errors import DatabaseError
from ordersql.store.engine import Engine, quoted
from ordersql.store.settings import Settings
from ordersql.support.progress import notify
from ordersql.support.resources import sql_text


def point_out_surprises(engine: Engine, settings: Settings, *, is_prose: bool) -> None:
    documents, empty, terms = engine.rows(
        "select count(*), count(*) filter (n_tokens = 0), (select count(*) from _osql.terms) "
        "from _osql.documents"
    ).values[0]
    if empty:
        notify(f"Documents with empty text: {empty:,} of {documents:,}.")
    if documents == 1:
        notify(
            "The corpus is one document, so every df is 0 or 1; the default order method still "
            "works. For more documents, load it with --split paragraph or --split line."
        )
    if is_prose and settings.language == "en" and engine.value(sql_text("store/seems_foreign")):
        notify(
            "The text does not read as English, which sets its lemmas and cue words. If it is not, "
            "run `ordersql refresh --language CODE`, with a code such as de, or none."
        )
    if not terms and settings.features != "none":
        notify(
            f"No term occurs {settings.min_term_count} times, so there is nothing to expand. "
            "Load more text, or run `ordersql refresh --min-term-count 2`."
        )


def point_out_broken_views(engine: Engine) -> None:
    """A view of the user's may not expect a column that one of ours has gained."""
    views = engine.rows(
        "select schema_name, view_name from duckdb_views() where database_name = 'draft' "
        "and not internal and view_name not in (select name from _osql.installed)"
    ).values
    for schema, name in views:
        try:
            engine.run(
                "describe from query_table(format('{}.{}', ?, ?))", [quoted(schema), quoted(name)]
            )
        except DatabaseError as error:
            if isinstance(error.__cause__, duckdb.BinderException):
                notify(f"Your view {name} is kept, but needs mending: {error}. See CHANGELOG.md.")
