"""Finds the terms that typed words stand for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ordersql.errors import NoEvidenceError, UnknownTermError
from ordersql.store.database import Database
from ordersql.store.terms import check_term, did_you_mean
from ordersql.support.progress import notify
from ordersql.support.resources import sql_text


class Term(NamedTuple):
    term_id: int
    text: str


def require_features(database: Database) -> None:
    if database.meta.settings["features"] == "none":
        raise NoEvidenceError(
            "This corpus was loaded with --features none, so it can only order terms. "
            "Run `ordersql refresh --features window` to add features."
        )


def find_terms(database: Database, typed: Sequence[str]) -> dict[str, Term]:
    """The term for each typed word or phrase that has one."""
    require_features(database)
    rows = database.rows(sql_text("queries/find_terms"), [list(typed)])
    return {text: Term(term_id, term) for text, term_id, term in rows.values}


def require_terms(database: Database, typed: Sequence[str]) -> list[Term]:
    """The terms, in order. Says so when a word is taken as its lemma."""
    found = find_terms(database, [check_term(text) for text in typed])
    for text in dict.fromkeys(typed):
        if text not in found:
            raise UnknownTermError(_why_unknown(database, text))
        if found[text].text not in (text, text.strip().lower()):
            notify(f"Reading '{text}' as '{found[text].text}'.")
    return [found[text] for text in typed]


def _why_unknown(database: Database, text: str) -> str:
    needed = database.meta.settings["min_term_count"]
    count = database.value(
        "select count from _osql.words where word = _osql.lookup_key(?)",
        [text],
    )
    if count and count < needed:
        return (
            f"'{text}' occurs {count} time{'s' * (count != 1)}, and a term needs {needed}. "
            f"Load more text, or run `ordersql refresh --min-term-count {count}`."
        )
    advice = did_you_mean(database, text, among="terms")
    if not advice and len(text.split()) > 1:
        advice = " Only frequent, fixed phrases are terms: give the words one by one."
    return f"'{text}' is not a term of this corpus.{advice or ' The view `terms` lists them.'}"
