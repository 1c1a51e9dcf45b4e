"""One-way synonym rules for Solr, Elasticsearch and OpenSearch."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from ordersql.errors import InputError
from ordersql.expansion.lookup import Term
from ordersql.expansion.measures import check_measure, check_top
from ordersql.store.database import Database
from ordersql.support.progress import notify
from ordersql.support.resources import sql_text
from ordersql.support.wording import listed

MIN_HYBRID = 0.03
MIN_INCLUSION = 0.1

Rules = dict[str, list[str]]


def find_rules(
    database: Database,
    seeds: Mapping[str, Term],
    when: str,
    measure: str,
    top: int,
    min_score: float | None,
) -> Rules:
    """Each word to rewrite, with what replaces it: itself first, because `=>` drops its left side.

    A query for food must also look for juice; a document with juice must also be indexed as food.
    """
    if when not in ("query", "index"):
        raise InputError(f"--when cannot be {when!r}. Choose query or index.")
    measure = check_measure(measure)
    check_top(top)
    if min_score is None:
        # Where no pattern matches, `hybrid` is balapinc, which has another scale.
        has_patterns = database.value("select count(*) from _osql.profiles")
        min_score = MIN_HYBRID if measure == "hybrid" and has_patterns else MIN_INCLUSION
    rules: defaultdict[str, dict[str, None]] = defaultdict(dict)
    barren = []
    for typed, seed in seeds.items():
        query = sql_text("queries/synonyms").replace("$measure", f"'{measure}'")
        limits = {"seed_id": seed.term_id, "top": int(top), "min_score": min_score}
        spellings = database.rows(query, limits).values
        broad = list(_searchable([form for is_seed, form in spellings if is_seed]))
        narrow = list(_searchable([form for is_seed, form in spellings if not is_seed]))
        if not narrow:
            barren.append(typed)
            continue
        rewritten, added = (broad, narrow) if when == "query" else (narrow, broad)
        for form in rewritten:
            rules[form] |= dict.fromkeys([form, *added])
    if barren:
        notify(
            f"Nothing implies {listed(barren, most=100)} clearly enough for a rule, but for "
            f"phrases that a search finds anyway. A --min-score below {min_score} lets in more."
        )
    return {form: list(replacements) for form, replacements in rules.items()}


def _searchable(forms: list[str]) -> Iterator[str]:
    """An engine rejects the whole file if its analyzer leaves nothing of one term."""
    for form in forms:
        if re.search(r"[^\W_]", form):
            yield " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", form).split())


def solr_text(rules: Rules) -> str:
    return "".join(
        f"{_escaped(form)} => {', '.join(map(_escaped, replacements))}\n"
        for form, replacements in rules.items()
    )


def _escaped(form: str) -> str:
    return re.sub(r"([\\,=]|^#)", r"\\\1", form)
