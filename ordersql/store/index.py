"""The merge of finished shards into the words, positions, documents and passages tables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ordersql.store.engine import Engine
from ordersql.store.shards import Integers, Shard
from ordersql.support.resources import sql_text

_ROWS_PER_INSERT = 2**22
# DuckDB gives each Arrow batch to one thread.
_ROWS_PER_BATCH = 2**18


class Layout(NamedTuple):
    """Where a shard's passages stand in the corpus."""

    passage_id: Integers
    doc_id: Integers
    first_position: Integers
    n_tokens: Integers


class Segment(NamedTuple):
    """Consecutive shards whose positions are sorted together."""

    shards: list[Shard]
    layout: Layout


def plan_segments(shards: Sequence[Shard], segment_tokens: int) -> list[Segment]:
    segments = []
    group: list[tuple[Shard, Layout]] = []
    filled = 0
    for shard, layout in zip(shards, _layouts(shards), strict=True):
        size = int(layout.n_tokens.sum()) + 8 * len(layout.n_tokens)
        if group and filled + size > segment_tokens:
            segments.append(_segment(group))
            group, filled = [], 0
        group.append((shard, layout))
        filled += size
    return [*segments, _segment(group)] if group else segments


def _segment(group: list[tuple[Shard, Layout]]) -> Segment:
    shards, layouts = zip(*group, strict=True)
    columns = (np.concatenate(parts, dtype=np.int32) for parts in zip(*layouts, strict=True))
    return Segment(list(shards), Layout(*columns))


def _layouts(shards: Sequence[Shard]) -> Iterator[Layout]:
    n_passages = n_documents = open_tokens = 0
    for shard in shards:
        n_tokens = shard.integers("lengths")
        begins = ~np.asarray(shard.read("passages")["continues"])
        # The first passage may continue a document of the shard before, with tokens behind it.
        before = open_tokens + np.cumsum(n_tokens) - n_tokens
        first_position = before - np.maximum.accumulate(np.where(begins, before, 0))
        doc_id = n_documents - 1 + np.cumsum(begins)
        yield Layout(n_passages + np.arange(len(begins)), doc_id, first_position, n_tokens)
        n_passages += len(begins)
        n_documents = int(doc_id[-1]) + 1
        open_tokens = int(first_position[-1] + n_tokens[-1])


def number_words(engine: Engine, segments: Sequence[Segment]) -> None:
    """Makes the staging table `vocabulary`, and tells each shard the ids of its words."""
    engine.run("create temp table segment_words (word varchar, count bigint)")
    for segment in segments:
        with engine.lending(shard_words=_words(segment)):
            engine.run("insert into segment_words select word, count from shard_words")
    engine.run(sql_text("load/vocabulary"))
    for segment in segments:
        words = _words(segment)
        with engine.lending(shard_words=words.append_column("place", [np.arange(len(words))])):
            found = engine.arrays(
                "select place, word_id from shard_words join vocabulary using (word)"
            )
        word_ids = np.empty(len(words), np.int32)
        word_ids[found["place"]] = found["word_id"]
        ends = np.cumsum([len(shard.read("words")) for shard in segment.shards])
        for shard, ids in zip(segment.shards, np.split(word_ids, ends[:-1]), strict=True):
            shard.write("word_ids", pa.table({"word_id": ids}))


def _words(segment: Segment) -> pa.Table:
    return pa.concat_tables(shard.read("words") for shard in segment.shards)


def write_positions(engine: Engine, segment: Segment) -> None:
    layout = segment.layout
    starts = np.cumsum(layout.n_tokens, dtype=np.int32) - layout.n_tokens
    passage_of = np.repeat(np.arange(len(starts), dtype=np.int32), layout.n_tokens)
    position_shift = layout.first_position - starts
    keys = _sorted_keys(segment.shards, len(passage_of))
    for first in range(0, len(keys), _ROWS_PER_INSERT):
        some = keys[first : first + _ROWS_PER_INSERT]
        low = some.astype(np.uint32)
        place = (low >> 1).view(np.int32)
        passage = passage_of.take(place)
        positions = pa.table(
            {
                "word_id": (some >> 32).astype(np.int32),
                "doc_id": layout.doc_id.take(passage),
                "position": place + position_shift.take(passage),
                "capital": (low & 1).astype(bool),
            }
        )
        with engine.lending(sorted_positions=in_batches(positions, _ROWS_PER_BATCH)):
            engine.run("insert into _osql.positions from sorted_positions")


def _sorted_keys(shards: Sequence[Shard], n_tokens: int) -> Integers:
    """Word id, place in the segment and capital in one integer: NumPy sorts those fastest."""
    keys = np.arange(0, 2 * n_tokens, 2, dtype=np.int64)
    first = 0
    for shard in shards:
        stream = shard.integers("stream")
        key_of_code = (shard.integers("word_ids").astype(np.int64) << 32)[:, None] + [0, 1]
        keys[first : first + len(stream)] += key_of_code.take(stream)
        first += len(stream)
    keys.sort()
    return keys


def write_documents(engine: Engine, segments: Sequence[Segment]) -> None:
    engine.run(
        "create temp table pieces (doc_id integer, id varchar, source_id integer, n_tokens integer)"
    )
    for segment in segments:
        with engine.lending(passages=_passages(segment)):
            engine.run("insert into pieces select doc_id, id, source_id, n_tokens from passages")
    engine.run(sql_text("load/documents"))


def write_passages(engine: Engine, segment: Segment) -> None:
    with engine.lending(passages=in_batches(_passages(segment), 2048)):
        engine.run(
            "insert into _osql.passages "
            "select passage_id, doc_id, first_position, n_tokens, text from passages"
        )
    parsed, first = [], 0
    for shard in segment.shards:
        end = first + len(shard.integers("lengths"))
        if shard.has("parses"):
            passage_ids = segment.layout.passage_id[first:end]
            parsed.append(shard.read("parses").append_column("passage_id", [passage_ids]))
        first = end
    if parsed:
        with engine.lending(parses=pa.concat_tables(parsed)):
            engine.run("insert into _osql.parses by name from parses where parse is not null")


def _passages(segment: Segment) -> pa.Table:
    table = pa.concat_tables(
        shard.read("passages").select(["id", "source_id", "text"]) for shard in segment.shards
    )
    for name, column in segment.layout._asdict().items():
        table = table.append_column(name, [column])
    return table


def in_batches(table: pa.Table, rows: int) -> pa.Table:
    return pa.Table.from_batches(table.to_batches(rows), table.schema)
