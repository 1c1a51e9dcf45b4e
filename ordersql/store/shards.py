"""A shard: consecutive passages, and what has been worked out from them, as files in a folder."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ordersql.read.passages import Block, Passage
from ordersql.support.files import written_whole

Integers = NDArray[np.integer[Any]]

SHARD_BYTES = 12_000_000
# A few seconds of parsing: little is lost to an interruption, and every core gets work.
PARSER_SHARD_BYTES = 250_000

PARSE = pa.list_(
    pa.struct(
        {
            "sentence": pa.int32(),
            "index": pa.int32(),
            "form": pa.string(),
            "lemma": pa.string(),
            "pos": pa.string(),
            "head": pa.int32(),
            "relation": pa.string(),
        }
    )
)
BLOCKS = pa.list_(
    pa.struct({name: pa.string() if name == "kind" else pa.int32() for name in Block._fields})
)
# A `Passage`, after its source and, if it has one already, its document's key.
PASSAGES = pa.schema(
    {
        "source_id": pa.int32(),
        "doc_id": pa.int32(),
        "id": pa.string(),
        "text": pa.string(),
        "continues": pa.bool_(),
        "parse": PARSE,
        "metadata": pa.string(),
        "blocks": BLOCKS,
        "text_digest": pa.string(),  # of a stored parse
    }
)

# What a passage, a block or a parsed word costs in memory, as so many bytes of text.
_OVERHEAD = 40


@dataclass(frozen=True)
class Shard:
    """The tables, by name:

    passages  see PASSAGES
    parses    text_digest, parse: a row for each passage, if any passage is parsed
    blocks    start, stop: the tokens of each block, counted from its passage's first
    words     word, count, n_capitals: the shard's own vocabulary
    spellings word, spelling, count: see `_osql.word_spellings`; only in some languages
    stream    code: for each token, twice its row in `words`, plus 1 if it has a capital
    lengths   n_tokens of each passage; written last, so it marks a finished shard
    word_ids  word_id: the corpus's id for each row of `words`; written by the merge
    """

    folder: Path

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def read(self, name: str) -> pa.Table:
        with pa.memory_map(str(self.folder / name)) as file:
            return pa.ipc.open_file(file).read_all()

    def integers(self, name: str) -> Integers:
        return np.asarray(self.read(name).column(0))

    def write(self, name: str, table: pa.Table) -> None:
        self.folder.mkdir(exist_ok=True)
        with (
            written_whole(self.folder / name) as draft,
            pa.ipc.new_file(str(draft), table.schema) as writer,
        ):
            writer.write_table(table)

    def write_tokens(self, words: pa.Array, stream: Integers, lengths: Integers) -> None:
        counts = np.bincount(stream, minlength=2 * len(words)).reshape(-1, 2)
        self.write(
            "words",
            pa.table([words, counts.sum(axis=1), counts[:, 1]], ["word", "count", "n_capitals"]),
        )
        self.write("stream", pa.table({"code": stream.astype(np.int32, copy=False)}))
        self.write("lengths", pa.table({"n_tokens": lengths.astype(np.int32, copy=False)}))

    @property
    def finished(self) -> bool:
        return self.has("lengths")


def batch_passages(
    passages: Iterable[tuple[int, int | None, Passage]], size: int
) -> Iterator[pa.Table]:
    """Tables of about `size` bytes. The cuts depend on nothing but the passages."""
    rows: list[tuple[Any, ...]] = []
    filled = 0
    for source_id, doc_id, (name, text, continues, parse, metadata, blocks, _) in passages:
        encoded = text.encode()
        rows.append((source_id, doc_id, name, encoded, continues, parse, metadata, blocks, None))
        filled += len(encoded) + len(metadata or "")
        filled += _OVERHEAD * (1 + len(parse or ()) + len(blocks or ()))
        if filled >= size:
            yield pa.table(list(zip(*rows, strict=True)), schema=PASSAGES)
            rows, filled = [], 0
    if rows:
        yield pa.table(list(zip(*rows, strict=True)), schema=PASSAGES)


def content_digest(table: pa.Table, salt: str) -> str:
    digest = hashlib.sha256(salt.encode())
    for batch in table.to_batches():
        digest.update(batch.serialize())
    return digest.hexdigest()[:24]
