"""Reads a synonym file in Solr's format, and applies it to a query as a search engine does."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from ordersql.store.database import Database

_SIDE = re.compile(r"((?:\\.|[^\\])*?)(?:=>|$)")
_TERM = re.compile(r"(?:\\.|[^\\,])+")
_BOOST = re.compile(r"\|[\d.]+$")


class SynonymRules:
    """`a => b, c` replaces a. `a, b` adds each to the other. Boosts are ignored."""

    def __init__(self, database: Database, lines: Iterable[str]) -> None:
        self._database = database
        rules = [_sides(line.strip()) for line in lines if line.strip()[:1] not in ("", "#")]
        terms = sorted({term for rule in rules for side in rule for term in side})
        keys = database.value("select [_osql.lookup_key(_t) for _t in $1::varchar[]]", [terms])
        key_of = dict(zip(terms, keys, strict=True))
        self._replacements: dict[str, dict[str, None]] = defaultdict(dict)
        for left, right in rules:
            for term in filter(key_of.get, left):
                self._replacements[key_of[term]] |= dict.fromkeys(
                    filter(None, map(key_of.get, right))
                )
        self._longest = max((key.count(" ") + 1 for key in self._replacements), default=1)
        common = database.rows("select word from _osql.function_words").values
        self._function_words = {word for (word,) in common}

    def rewritten(self, query: str) -> tuple[str, list[list[str]]]:
        """The words that have no rule; and the replacements of each word or longest phrase."""
        tokens = self._database.value("select _osql.tokens($1)", [query])
        kept, clauses, at = [], [], 0
        while at < len(tokens):
            stops = range(min(at + self._longest, len(tokens)), at, -1)
            keys = (" ".join(tokens[at:stop]) for stop in stops)
            if key := next(filter(self._replacements.__contains__, keys), None):
                clauses.append(list(filter(self._is_searched, self._replacements[key])))
            else:
                kept.append(tokens[at])
            at += key.count(" ") + 1 if key else 1
        if not clauses:
            return query, []
        # Alone, function words would be searched for, and 's would be read again as s.
        return " ".join(w for w in kept if self._is_searched(w) and w[0] != "'"), clauses

    def _is_searched(self, key: str) -> bool:
        return key not in self._function_words and any(map(str.isalnum, key))


def _sides(line: str) -> tuple[list[str], list[str]]:
    left, right, *_ = [*filter(None, _SIDE.findall(line)), "", ""]
    return _terms(left), _terms(right or left)


def _terms(side: str) -> list[str]:
    unboosted = (_BOOST.sub("", term.strip()) for term in _TERM.findall(side))
    return [re.sub(r"\\(.)", r"\1", term) for term in unboosted]
