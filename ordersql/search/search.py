"""One search: the best documents with their snippets, and the terms that were added."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ordersql.errors import InputError
from ordersql.store.database import Database
from ordersql.store.filters import restrict
from ordersql.store.terms import did_you_mean
from ordersql.support.arguments import check_top
from ordersql.support.progress import notify
from ordersql.support.resources import sql_text
from ordersql.support.rows import Rows
from ordersql.support.wording import listed

MOST_CHARACTERS = 5000


class Found(NamedTuple):
    documents: Rows  # id, document, score, snippet
    added: Rows  # term, weight, reason


def check_query(database: Database, query: str) -> None:
    if not database.meta.n_tokens:
        raise InputError("This corpus holds no text to search. Load some with `ordersql load`.")
    if len(query) > MOST_CHARACTERS:
        raise InputError(
            f"A query has up to {MOST_CHARACTERS:,} characters, not {len(query):,}. Shorten it."
        )
    if not any(map(str.isalnum, query)):
        raise InputError(f"The query {query!r:.60} has no word to search for.")


def search(database: Database, query: str, top: int, expand: bool, where: Sequence[str]) -> Found:
    check_top(top)
    within = restrict(database, where)
    check_query(database, query)
    macro = "expanded_search" if expand else "plain_search"
    text = query.encode(errors="replace").decode()  # a shell passes bad bytes as surrogates
    database.run(
        f"create or replace temp table _found as from _osql.{macro}($1, $2)", [text, within]
    )
    documents = database.rows(sql_text("queries/snippets"), [top])
    if not documents.values:
        notify(f"No document matches {listed([query])}.{_advice(database, query)}")
    added = Rows(["term", "weight", "reason"], [])
    return Found(documents, database.rows(sql_text("queries/added_terms")) if expand else added)


def _advice(database: Database, query: str) -> str:
    is_one_word = query.strip().isalnum()
    return did_you_mean(database, query.strip(), among="words") if is_one_word else ""
