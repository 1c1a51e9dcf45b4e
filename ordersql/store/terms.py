"""Checks on the terms that a user types."""

from __future__ import annotations

from ordersql.errors import InputError, UnknownTermError
from ordersql.store.database import Database
from ordersql.support.wording import listed

MAX_TERM_CHARACTERS = 500


def check_term(term: object, noun: str = "term") -> str:
    if not isinstance(term, str):
        raise InputError(f"A {noun} must be text, not {type(term).__name__} ({term!r:.60}).")
    if not term.strip():
        raise InputError(f"A {noun} is empty. Remove it, or check your quotes.")
    if len(term) > MAX_TERM_CHARACTERS:
        raise InputError(
            f"The {noun} '{term[:30]}...' has {len(term):,} characters; "
            f"the limit is {MAX_TERM_CHARACTERS}."
        )
    if term.encode(errors="replace").decode() != term:
        raise InputError(
            f"The {noun} {term!a} is not valid Unicode. Check your terminal's encoding."
        )
    return term


def not_in_corpus(database: Database, unknown: list[str], otherwise: str = "") -> UnknownTermError:
    """`otherwise` is the advice if no spelling is near."""
    verb = "is" if len(unknown) == 1 else "are"
    advice = did_you_mean(database, unknown[0], among="words", naming_it=len(unknown) > 1)
    return UnknownTermError(f"{listed(unknown)} {verb} not in the corpus.{advice or otherwise}")


def did_you_mean(database: Database, term: str, *, among: str, naming_it: bool = False) -> str:
    """A sentence that offers near spellings, with a space before it; empty if there are none.

    `among` is "words" (all that can be ordered) or "terms" (all that can be scored).
    """
    column = {"words": "word", "terms": "term"}[among]
    near = database.rows(
        f"select {column} from _osql.{among} "
        f"where jaro_winkler_similarity({column}, lower($1)) > 0.7 "
        f"and damerau_levenshtein({column}, lower($1)) between 1 and 1 + length($1) // 5 "
        f"order by damerau_levenshtein({column}, lower($1)), count desc, {column} limit 3",
        [term],
    ).values
    opening = f"For '{term}', did" if naming_it else "Did"
    return f" {opening} you mean {listed([word for (word,) in near], 'or')}?" if near else ""
