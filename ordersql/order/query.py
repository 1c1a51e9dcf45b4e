"""The terms of one request, checked, and the counts that SQL gives for them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from ordersql.errors import InputError, NoEvidenceError
from ordersql.order.search import Floats
from ordersql.order.total import Occurrences
from ordersql.store.blank import HOW_TO_GET_TEXT
from ordersql.store.database import Database
from ordersql.store.filters import restrict
from ordersql.store.terms import check_term, not_in_corpus
from ordersql.support.wording import listed


class Query:
    """Numbers the terms alphabetically, so that no answer depends on how they were typed."""

    def __init__(
        self,
        database: Database,
        terms: Iterable[str],
        method: str,
        most: int,
        where: Sequence[str] = (),
    ) -> None:
        self.database = database
        self.within = restrict(database, where)
        typed = _counted(typed_terms(terms), method, most)
        self.non_answers: list[str] = []
        if method == "runs":
            places = database.rows("from _osql.non_answers($1) order by all", [typed]).values
            self.non_answers = [typed[place - 1] for (place,) in places]
            typed = [term for term in typed if term not in self.non_answers]
        keys = database.value("select [_osql.lookup_key(_t) for _t in $1::varchar[]]", [typed])
        if not all(keys):
            raise InputError("A term has only invisible characters. Remove it.")
        ranked = sorted(zip(keys, typed, strict=True))
        for (key, one), (next_key, other) in pairwise(ranked):
            if key == next_key:
                same = f"'{one}' is" if one == other else f"'{one}' and '{other}' are one term,"
                raise InputError(f"{same} given twice. Give each term once.")
        self.keys: list[str] = [key for key, _ in ranked]
        self.terms: list[str] = [term for _, term in ranked]
        self.spellings = list(self.terms)  # what is looked up; `runs` may choose other inflections

    def __len__(self) -> int:
        return len(self.terms)

    def index(self, term: str) -> int:
        key = self.database.value("select _osql.lookup_key($1)", [check_term(term)])
        if key not in self.keys:
            raise InputError(f"'{term}' cannot come first: it is not among {listed(self.terms)}.")
        return self.keys.index(key)

    @cached_property
    def precedence(self) -> Floats:
        """df(a, b) in row a and column b."""
        query = (
            "with found as (from _osql.spans($1, $2, false, true)) from _osql.pair_counts('found')"
        )
        return self._matrix(query, 0)

    @cached_property
    def distances(self) -> Floats:
        upper = self._matrix("from _osql.distances($1, $2) where _ngd is not null", np.nan)
        return np.fmax(upper, upper.T)

    @cached_property
    def occurrences(self) -> Occurrences:
        columns = self.database.arrays(
            "from _osql.complete_spans($1, $2)", [self.spellings, self.within]
        )
        terms, *places = columns.values()
        if not len(terms):
            raise NoEvidenceError(
                "No document holds all the terms, so `total` has nothing to count. "
                "Use the method `runs` or `partial`, or fewer terms."
            )
        return Occurrences(len(self), terms - 1, *places)

    def _matrix(self, query: str, missing: float) -> Floats:
        rows, columns, values = self.database.arrays(query, [self.spellings, self.within]).values()
        matrix = np.full((len(self), len(self)), missing, float)
        matrix[rows - 1, columns - 1] = values
        return matrix

    def require_evidence(self, meets: np.ndarray, *, inflected: bool = False) -> None:
        """Refuses if a term meets no other."""
        lonely = np.flatnonzero(~(meets | meets.T).any(axis=1)).tolist()
        if not lonely:
            return
        if not self.database.meta.n_tokens:
            lack = "The labels alone give no order"
            if len(lonely) < len(self):
                lack = f"The labels alone do not place {listed([self.terms[t] for t in lonely])}"
            raise NoEvidenceError(f"{lack}, and there is no corpus. {HOW_TO_GET_TEXT}")
        found = self.database.rows(
            "select distinct _term - 1 from _osql.spans($1, null, $2)", [self.spellings, inflected]
        ).values
        if unknown := [self.terms[term] for term in lonely if (term,) not in found]:
            raise not_in_corpus(self.database, unknown, " Check the spelling, or load more text.")
        holder, remedy = "The corpus has", "Leave out what it lacks, or load more text."
        if self.within:
            holder, remedy = "The matching documents have", "Leave it out, or widen --where."
        raise NoEvidenceError(
            f"{holder} no evidence on where {listed([self.terms[t] for t in lonely])} "
            f"should go among the other terms. {remedy}"
        )


def typed_terms(terms: Iterable[str]) -> list[str]:
    """Also as people type a list: in one string, or with commas after the terms."""
    if not isinstance(terms, Iterable):
        raise InputError(f"The terms must be a list of texts, not {type(terms).__name__}.")
    typed = [str(check_term(term)) for term in ([terms] if isinstance(terms, str) else terms)]
    if len(typed) == 1 and "," in typed[0]:
        typed = [check_term(part).strip() for part in typed[0].strip(" ,").split(",")]
    elif len(typed) > 1 and all(term.endswith(",") and term != "," for term in typed[:-1]):
        typed = [check_term(term.removesuffix(",")) for term in typed]  # low, medium, high
    return typed


def _counted(typed: list[str], method: str, most: int) -> list[str]:
    if len(typed) < 2:
        given = f"only '{typed[0]}' was" if typed else "none were"
        raise InputError(
            f"Ordering needs two terms or more, and {given} given. "
            "Give each as an argument or list item of its own."
        )
    if len(typed) > most:
        raise InputError(
            f"`{method}` orders up to {most} terms, and {len(typed):,} were given. Give fewer."
        )
    return typed
