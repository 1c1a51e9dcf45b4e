"""Looks the vocabulary up in simplemma's dictionaries."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any
from unicodedata import category

import pyarrow as pa
from simplemma.strategies import DictionaryLookupStrategy
from simplemma.strategies.dictionaries.dictionary_factory import (
    DEFAULT_DICTIONARY_FACTORY,
    SUPPORTED_LANGUAGES,
)

from ordersql.errors import InputError
from ordersql.store import macros
from ordersql.store.engine import Engine
from ordersql.support.resources import sql_text

NO_LANGUAGE = "none"

_DICTIONARIES = DictionaryLookupStrategy()
_WORDS_PER_BATCH = 2**16
_NON_JOINER = "\u200c"  # Persian entries have it, and the tokeniser drops it


def _languages() -> frozenset[str]:
    return SUPPORTED_LANGUAGES.union(macros.language_folders())


def known_language(language: str) -> bool:
    return language == NO_LANGUAGE or language in _languages()


def check_language(language: str) -> None:
    if not known_language(language):
        raise InputError(
            f"There are no lemmas for --language {language}. Use {NO_LANGUAGE} to keep words as "
            f"they are written, or one of: {', '.join(sorted(_languages()))}."
        )


def has_dictionary(language: str) -> bool:
    return language in SUPPORTED_LANGUAGES


def is_listed(word: str, language: str) -> bool:
    return has_dictionary(language) and bool(_DICTIONARIES.get_lemma(word, language))


def find_lemmas(vocabulary: pa.Table, language: str) -> pa.Table:
    """Rows of word_id and lemma. Only listed words get one: guessing from endings mangles names.

    `vocabulary` has word_id and word. In a language with rules of its own it has a row for each
    spelling, with its count, as they tell χώρα (land) from χωρά (it fits).
    """
    word_ids, lemmas = [], []
    if has_dictionary(language):
        is_folded = language in macros.language_folders()
        for word_id, word in _as_listed(vocabulary, language) if is_folded else _rows(vocabulary):
            lemma = (_DICTIONARIES.get_lemma(word, language) or "").replace(_NON_JOINER, "")
            if lemma and lemma != word and _is_one_word(lemma):
                word_ids.append(word_id)
                lemmas.append(lemma)
    return pa.table(
        {"word_id": pa.array(word_ids, pa.int32()), "lemma": pa.array(lemmas, pa.string())}
    )


def _rows(table: pa.Table) -> Iterator[tuple[int, Any]]:
    for batch in table.to_batches(_WORDS_PER_BATCH):
        yield from zip(batch[0].tolist(), batch[1].tolist(), strict=True)


def _is_one_word(lemma: str) -> bool:
    """The vowel signs of Indic scripts are marks, not letters."""
    return lemma.isalpha() or all(category(character)[0] in "LM" for character in lemma)


def _as_listed(vocabulary: pa.Table, language: str) -> Iterator[tuple[int, str]]:
    """The words that the dictionary has, in its own spelling. In doubt, that of a headword."""
    listed = DEFAULT_DICTIONARY_FACTORY.get_dictionary(language)
    entries = pa.table({"entry": pa.array(iter(listed), pa.string(), size=len(listed))})
    with Engine(threads=1) as engine, engine.lending(vocabulary=vocabulary, entries=entries):
        macros.install_tokenizer(engine, language)
        found = engine.arrow(sql_text("store/dictionary_entries"), {"non_joiner": _NON_JOINER})
    for word_id, alike in _rows(found):
        yield word_id, next((entry for entry in alike if listed[entry] == entry), alike[0])
