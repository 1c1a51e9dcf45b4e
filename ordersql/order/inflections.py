"""Finds a term that the corpus holds only in another inflection (litre, where it has litres)."""

from __future__ import annotations

from ordersql.order.query import Query
from ordersql.support.progress import notify

_SIMILAR_SPELLING = 0.8  # Jaro-Winkler; only such words are worth looking up in the dictionary


def respell(query: Query) -> bool:
    """Replaces unknown words in the query's spellings. Returns whether it replaced any."""
    words = sorted({word for key in query.keys for word in key.split()})
    unknown = query.database.rows(
        "select unnest($1::varchar[]) except select word from _osql.words order by 1", [words]
    ).values
    forms = {word: form for (word,) in unknown if (form := _form_in_corpus(query, word))}
    changed = False
    for term, key in enumerate(query.keys):
        spelling = " ".join(forms.get(word, word) for word in key.split())
        if spelling != key and spelling not in query.keys + query.spellings:
            notify(f"'{query.terms[term]}' is not in the corpus, so '{spelling}' stands in for it.")
            query.spellings[term], changed = spelling, True
    return changed


def _form_in_corpus(query: Query, word: str) -> str | None:
    """The commonest word of the corpus with the same lemma."""
    from simplemma.strategies import DictionaryLookupStrategy

    language = query.database.meta.settings.get("language")
    if language in (None, "none"):
        return None
    similar = query.database.rows(
        "select word from _osql.words where jaro_winkler_similarity(word, $1) > $2 "
        "order by count desc, word",
        [word, _SIMILAR_SPELLING],
    ).values
    look_up = DictionaryLookupStrategy().get_lemma

    def lemma(form: str) -> str:
        return (look_up(form, language) or form).lower()

    return next((form for (form,) in similar if lemma(form) == lemma(word)), None)
