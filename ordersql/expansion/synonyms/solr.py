"""Writes rules in Solr's format, for the standard tokenizer and a lower-case filter."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Link(NamedTuple):
    """A search for any of `broad` must find each of `narrow`."""

    broad: list[str]
    narrow: list[str]
    weight: float
    is_synonym: bool  # and the other way round


def searchable(forms: Iterable[str]) -> list[str]:
    """The forms that the tokenizer keeps as they are meant.

    It leaves nothing of ½, for which an engine rejects the whole file, and only c of c++ and c#.
    A bar would be read as a boost.
    """
    spaced = (" ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", form).split()) for form in forms)
    return [
        form
        for form in dict.fromkeys(spaced)
        if re.search(r"[^\W_]", form)
        and not re.search(r"\w[+#-]+( |$)|\|", form)
        and "No" not in map(unicodedata.category, form)
    ]


def solr_text(links: Sequence[Link], when: str, weights: bool) -> str:
    """A query for food must also look for juice; a document with juice is also indexed as food."""
    groups = {
        frozenset(forms): forms
        for forms in (link.broad + link.narrow for link in links if link.is_synonym)
    }
    rules: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for broad, narrow, weight, is_synonym in links:
        if not is_synonym:
            rewritten, added = (broad, narrow) if when == "query" else (narrow, broad)
            for form in rewritten:
                rules[form] |= dict.fromkeys(added, weight)
    if when == "index":
        _add_hidden(rules, groups.values())
    lines = [", ".join(map(_escaped, dict.fromkeys(forms))) for forms in groups.values()]
    for form, additions in rules.items():
        others = [
            _escaped(other) + (f"|{max(weight, 0.01):.2g}" if weights and weight < 1 else "")
            for other, weight in additions.items()
            if other != form
        ]
        # The form comes first, because `=>` drops its left side.
        lines.append(f"{_escaped(form)} => {', '.join([_escaped(form), *others])}")
    return "".join(f"{line}\n" for line in lines)


def _add_hidden(rules: defaultdict[str, dict[str, float]], groups: Iterable[list[str]]) -> None:
    """An engine applies only the longest rule, so "apple pie" must also add what "pie" adds."""
    adds = defaultdict(list, {form: list(added) for form, added in rules.items()})
    for forms in groups:
        for form in forms:
            adds[form] += [other for other in forms if other != form]
    for phrase in list(adds):
        words = phrase.split()
        for length in range(1, len(words)):
            for first in range(len(words) - length + 1):
                for added in adds.get(" ".join(words[first : first + length]), ()):
                    rules[phrase].setdefault(added, 1)


def _escaped(form: str) -> str:
    return re.sub(r"([\\,=]|^#)", r"\\\1", form)
