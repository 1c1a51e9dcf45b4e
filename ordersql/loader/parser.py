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
        (" ".join(paragraph.split()), row)
        for row, (text,) in enumerate(texts)
        if unparsed[row]
        for paragraph in _BLANK_LINE.split(text)
    )
    parses: list[list[Word]] = [[] for _ in texts]
    for document, row in _pipeline(model.name).pipe(paragraphs, as_tuples=True, batch_size=32):
        for sentence in document.sents:
            parses[row] += _words(sentence, parses[row][-1].sentence + 1 if parses[row] else 0)
    both = pa.concat_arrays([given, pa.array(parses, PARSE)])
    chosen = both.take([row + len(given) * new for row, new in enumerate(unparsed)])
    return pa.table({"text_digest": model.text_digests(passages["text"]), "parse": chosen})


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
                lemma=token.lemma_ or token.text,
                pos=token.pos_,
                head=0 if head == token.i else head - before,
                relation=token.dep_,
            )
        )
    return words
