"""Looks the vocabulary up in simplemma's dictionaries."""

from __future__ import annotations

import pyarrow as pa
from simplemma.strategies import DictionaryLookupStrategy
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ordersql.errors import InputError

NO_LANGUAGE = "none"


def known_language(language: str) -> bool:
    return language == NO_LANGUAGE or language in SUPPORTED_LANGUAGES


def check_language(language: str) -> None:
    if not known_language(language):
        raise InputError(
            f"There are no lemmas for --language {language}. Use {NO_LANGUAGE} to keep words as "
            f"they are written, or one of: {', '.join(sorted(SUPPORTED_LANGUAGES))}."
        )


def find_lemmas(vocabulary: pa.Table, language: str) -> pa.Table:
    """Rows of word_id and lemma. Only listed words get one: guessing from endings mangles names."""
    word_ids, lemmas = [], []
    if language != NO_LANGUAGE:
        look_up = DictionaryLookupStrategy().get_lemma
        for batch in vocabulary.to_batches(2**16):
            for word_id, word in zip(batch[0].tolist(), batch[1].tolist(), strict=True):
                lemma = look_up(word, language)
                if lemma and lemma != word and lemma.isalpha():
                    word_ids.append(word_id)
                    lemmas.append(lemma)
    return pa.table(
        {"word_id": pa.array(word_ids, pa.int32()), "lemma": pa.array(lemmas, pa.string())}
    )
