"""Parses passages with spaCy."""

from __future__ import annotations

import hashlib
import re
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from ordersql.errors import InputError, missing_extra
from ordersql.read.passages import Word
from ordersql.store.engine import Engine
from ordersql.store.shards import PARSE

WORKER_BYTES = 800 * 10**6

_UNUSED_COMPONENTS = ["ner", "entity_linker", "textcat", "textcat_multilabel"]
_BLANK_LINE = re.compile(r"\n\s*\n")
# Sudachi, the Japanese tokeniser, takes 49,149 bytes, and a character may have four.
_JAPANESE_PIECE = re.compile(r".{1,10000}$|.{1,9999}[。!?]|.{1,9999}[、 ]|.{10000}")
# How the tags of Korean morphemes begin.
_PARTICLE_OR_ENDING = ("j", "e")
_VERB_OR_ADJECTIVE = ("p", "xsv", "xsm")


class Model(NamedTuple):
    name: str  # as given to spacy.load
    version: str
    library: str  # spaCy's own version
    language: str

    def __str__(self) -> str:
        return f"{self.version} on {self.library}"

    def text_digests(self, texts: pa.ChunkedArray) -> list[str]:
        """Equal when the same model would parse the same text, so a stored parse can serve."""
        return [
            hashlib.sha256(f"{self.version}\n{text}".encode()).hexdigest()[:32]
            for text in texts.to_pylist()
        ]


@cache
def _pipeline(name: str) -> Any:
    try:
        import spacy
    except ImportError as error:
        raise missing_extra("--parser", "parser") from error
    try:
        pipeline = spacy.load(name, exclude=_UNUSED_COMPONENTS)
    except ImportError as error:
        raise InputError(f"The spaCy model {name} needs another package. {error}") from error
    except (OSError, ValueError, AttributeError) as error:
        if Path(name).name != name or Path(name).exists():
            raise InputError(f"{name} is not a spaCy model folder: {error}") from error
        raise InputError(
            f"The spaCy model {name} is not installed. Run: python -m spacy download {name}"
        ) from error
    if not any("token.dep" in pipeline.get_pipe_meta(pipe).assigns for pipe in pipeline.pipe_names):
        raise InputError(f"The spaCy model {name} has no dependency parser. Choose one that has.")
    return pipeline


def describe(name: str) -> Model:
    """Loads the model, so that one that cannot be used fails before any work is done."""
    meta = _pipeline(name).meta
    release = f"{meta['lang']}_{meta['name']} {meta['version']}"
    return Model(name, release, f"spaCy {version('spacy')}", meta["lang"])


def parse_passages(engine: Engine, passages: pa.Table, model: Model) -> pa.Table:
    """A parse for each passage; those that came with one keep it."""
    if (own := describe(model.name)) != model:  # a worker may join a cluster at any time
        raise InputError(f"It has {own}, where the others have {model}. Install the same on all.")
    with engine.lending(passages=passages.select(["text"])):
        texts = engine.rows("select _osql.plain_text(text) from passages").values
    given = passages["parse"].combine_chunks()
    unparsed = given.is_null().to_pylist()
    # spaCy would make tokens of line ends and attach them to the tree.
    paragraphs = (
        (piece, row)
        for row, (text,) in enumerate(texts)
        if unparsed[row]
        for paragraph in _BLANK_LINE.split(text)
        for piece in _pieces(" ".join(paragraph.split()), model.language)
    )
    parses: list[list[Word]] = [[] for _ in texts]
    for document, row in _pipeline(model.name).pipe(paragraphs, as_tuples=True, batch_size=32):
        for sentence in document.sents:
            parses[row] += _words(sentence, parses[row][-1].sentence + 1 if parses[row] else 0)
    both = pa.concat_arrays([given, pa.array(parses, PARSE)])
    chosen = both.take([row + len(given) * new for row, new in enumerate(unparsed)])
    return pa.table({"text_digest": model.text_digests(passages["text"]), "parse": chosen})


def _pieces(paragraph: str, language: str) -> list[str]:
    return _JAPANESE_PIECE.findall(paragraph) if language == "ja" else [paragraph]


def _lemma(token: Any) -> str:
    lemma: str = token.lemma_ or token.text
    if token.lang_ == "ko" and "+" not in token.text:
        return _korean_headword(lemma.split("+"), token.tag_.lower().split("+")) or lemma
    return lemma


def _korean_headword(morphemes: list[str], tags: list[str]) -> str:
    """The models list all of a word's morphemes: 사과+가 is 사과, and 먹+었+다 is 먹다."""
    stem, ending = morphemes[0], ""
    for place, (morpheme, tag) in enumerate(zip(morphemes, tags, strict=False)):
        if place and (tag.startswith(_PARTICLE_OR_ENDING) or morpheme == "들"):  # the plural
            break
        stem += morpheme if place else ""
        ending = "다" if tag.startswith(_VERB_OR_ADJECTIVE) else ""
    return stem.removesuffix(ending) + ending


def _words(sentence: Any, number: int) -> list[Word]:
    before = sentence.start - 1
    words = []
    for token in sentence:
        head = token.head.i
        words.append(
            Word(
                sentence=number,
                index=token.i - before,
                form=token.text,
                lemma=_lemma(token),
                pos=token.pos_,
                head=0 if head == token.i else head - before,
                relation=token.dep_,
            )
        )
    return words
