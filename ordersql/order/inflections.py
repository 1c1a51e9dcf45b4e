"""Finds a term that the corpus holds only in another inflection (litre, where it has litres)."""

from __future__ import annotations

from collections.abc import Sequence

from ordersql.order.query import Query
from ordersql.support.progress import notify

_SIMILAR_SPELLING = 0.8  # Jaro-Winkler; only such words are worth looking up in the dictionary


def respell(query: Query, terms: Sequence[int]) -> bool:
    """Replaces unknown words in the spellings of these `terms`. Returns whether it replaced any."""
    words = sorted({word for term in terms for word in query.keys[term].split()})
    unknown = query.database.rows(
        "select unnest($1::varchar[]) except select word from _osql.words order by 1", [words]
    ).values
    forms = {word: form for (word,) in unknown if (form := _form_in_corpus(query, word))}
    changed = False
    for term in terms:
        key = query.keys[term]
        spelling = " ".join(forms.get(word, word) for word in key.split())
        if spelling != key and spelling not in query.keys + query.spellings:
            notify(f"'{query.terms[term]}' is not in the corpus, so '{spelling}' stands in for it.")
            query.spellings[term], changed = spelling, True
    return changed


def _form_in_corpus(query: Query, word: str) -> str | None:
    """The commonest word of the corpus with the same lemma."""
    import pyarrow as pa

    from ordersql.store.lemmas import NO_LANGUAGE, find_lemmas

    database = query.database
    language = database.meta.settings.get("language") or NO_LANGUAGE
    if language == NO_LANGUAGE:
        return None
    similar = database.rows(
        "select word, coalesce(lemma, word) from _osql.words "
        "where jaro_winkler_similarity(word, $1) > $2 order by count desc, word",
        [word, _SIMILAR_SPELLING],
    ).values
    if not similar:
        return None
    typed = pa.table({"word_id": [0], "word": [word], "spelling": [word], "count": [0]})
    found = find_lemmas(typed, language)["lemma"].to_pylist()
    wanted = database.value("select _osql.fold($1)", found or [word])
    return next((form for form, lemma in similar if lemma == wanted), None)
