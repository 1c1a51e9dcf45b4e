"""Lays finished shards out as segments, and adds those to the store's tables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ordersql.store.engine import Engine
from ordersql.store.shards import Integers, Shard

LINE_BITS = 5
LINE_TOKENS = 1 << LINE_BITS
OUTSIDE = -1  # the code of a place in a line that is not in the line's passage

_EDGE_FLAG = 2
_TOKENS_IN_CACHE = 2**15
_ROWS_PER_INSERT = 2**21
# DuckDB gives each Arrow batch to one thread.
ROWS_PER_BATCH = 2**18
_LINES_PER_BATCH = 2**15
_PASSAGES_PER_BATCH = 2**11


class Layout(NamedTuple):
    """Where each passage stands in the corpus."""

    passage_id: Integers
    doc_id: Integers
    first_position: Integers
    n_tokens: Integers
    n_lines: Integers
    first_line: Integers  # of the passage's document


class Segment(NamedTuple):
    """Consecutive shards whose positions are sorted together."""

    shards: list[Shard]
    layout: Layout

    def passages(self, *columns: str) -> pa.Table:
        table = pa.concat_tables(shard.read("passages").select(columns) for shard in self.shards)
        for name, column in self.layout._asdict().items():
            table = table.append_column(name, [column])
        return table

    def each(self) -> Iterator[tuple[Shard, Layout]]:
        first = 0
        for shard in self.shards:
            stop = first + len(shard.integers("lengths"))
            yield shard, Layout(*(column[first:stop] for column in self.layout))
            first = stop


def plan_segments(
    engine: Engine, shards: Sequence[Shard], doc_ids: Integers, segment_tokens: int
) -> list[Segment]:
    """What follows the stored passages. `doc_ids` has the key of each document in the shards."""
    if not shards:
        return []
    ((n_old_passages, n_old_lines),) = engine.rows(
        "select (select count(*) from _osql.passages), (select count(*) from _osql.lines)"
    ).values
    lengths = [shard.integers("lengths") for shard in shards]
    n_tokens = np.concatenate(lengths, dtype=np.int64)
    begins = ~np.concatenate([shard.read("passages")["continues"] for shard in shards])
    document = np.cumsum(begins) - 1

    def before(sizes: Integers) -> Integers:
        return np.asarray(np.cumsum(sizes) - sizes)

    first_position = before(n_tokens) - before(n_tokens)[begins][document]
    n_lines = (first_position % LINE_TOKENS + n_tokens + LINE_TOKENS - 1) // LINE_TOKENS
    columns = Layout(
        passage_id=n_old_passages + np.arange(len(begins)),
        doc_id=doc_ids[document],
        first_position=first_position,
        n_tokens=n_tokens,
        n_lines=n_lines,
        first_line=n_old_lines + before(n_lines)[begins][document],
    )
    edges = np.cumsum([0, *map(len, lengths)])
    part = before(n_lines)[edges[:-1]] * LINE_TOKENS // segment_tokens
    cuts = [0, *(np.flatnonzero(np.diff(part)) + 1), len(shards)]
    return [
        Segment(
            list(shards[first:stop]),
            Layout(*(column[edges[first] : edges[stop]].astype(np.int32) for column in columns)),
        )
        for first, stop in pairwise(cuts)
    ]


class Lines(NamedTuple):
    """A segment's tokens, each passage in whole lines of its own."""

    codes: Integers  # flat
    passage: Integers  # for each line: its row in the layout
    doc_id: Integers
    first_position: Integers


def lay_out_lines(segment: Segment) -> Lines:
    layout = segment.layout
    passage = np.repeat(np.arange(len(layout.n_lines)), layout.n_lines)
    within = np.arange(len(passage)) - np.searchsorted(passage, passage)
    first_position = (layout.first_position[passage] // LINE_TOKENS + within) * LINE_TOKENS
    codes = np.concatenate([_padded_codes(*pair) for pair in segment.each()])
    return Lines(codes, passage, layout.doc_id[passage], first_position.astype(np.int32))


def _padded_codes(shard: Shard, layout: Layout) -> Integers:
    before = layout.first_position % LINE_TOKENS
    after = layout.n_lines * LINE_TOKENS - before - layout.n_tokens
    lengths = np.stack([before, layout.n_tokens, after], axis=1).ravel()
    is_token = np.repeat(np.tile([False, True, False], len(before)), lengths)
    in_corpus = 2 * shard.integers("word_ids")[:, None] + np.array([0, 1], np.int32)
    codes = np.full(len(is_token), OUTSIDE, np.int32)
    codes[is_token] = in_corpus.take(shard.integers("stream"))
    return codes


def write_lines(engine: Engine, segment: Segment, lines: Lines) -> None:
    line_ids = segment.layout.first_line[lines.passage] + (lines.first_position >> LINE_BITS)
    codes = pa.FixedSizeListArray.from_arrays(lines.codes, LINE_TOKENS)
    columns = [line_ids, segment.layout.passage_id[lines.passage], codes]
    insert(engine, "lines", pa.table(columns, ["line_id", "passage_id", "codes"]), _LINES_PER_BATCH)


def in_cache_sized_parts(n_tokens: int) -> list[slice]:
    """Whole lines. NumPy's temporary arrays would otherwise cost more than the work."""
    starts = range(0, n_tokens, _TOKENS_IN_CACHE)
    return [slice(first, min(first + _TOKENS_IN_CACHE, n_tokens)) for first in starts]


def postings(lines: Lines) -> Iterator[pa.Table]:
    """The rows of `_osql.positions`, sorted by word."""
    # Word, place and capital in one integer, which NumPy sorts fastest. Empty places come first.
    keys = np.empty(len(lines.codes), np.int64)
    for part in in_cache_sized_parts(len(keys)):
        codes, places = lines.codes[part].astype(np.int64), np.arange(part.start, part.stop)
        keys[part] = (codes >> 1 << 32) + 2 * places + (codes & 1)
    keys.sort()
    first_token = int(np.searchsorted(keys, 0))
    for first in range(first_token, len(keys), _ROWS_PER_INSERT):
        # With a row to spare at each end, to see where a word's run in a document ends.
        some = keys[max(first - 1, first_token) : first + _ROWS_PER_INSERT + 1]
        low, word_id = some.astype(np.int32), some.view(np.int32)[1::2].copy()
        line = low >> (LINE_BITS + 1)
        doc_id = lines.doc_id.take(line)
        is_cut = np.r_[True, (word_id[1:] != word_id[:-1]) | (doc_id[1:] != doc_id[:-1]), True]
        columns = {
            "word_id": word_id,
            "doc_id": doc_id,
            "position": lines.first_position.take(line) + ((low >> 1) & (LINE_TOKENS - 1)),
            "flags": (low & 1).astype(np.uint8) + (is_cut[1:] | is_cut[:-1]) * np.uint8(_EDGE_FLAG),
            "is_first": is_cut[:-1],
        }
        yield pa.table(columns).slice(int(first > first_token), _ROWS_PER_INSERT)


def write_postings(engine: Engine, rows: pa.Table) -> None:
    insert(engine, "positions", rows.drop_columns("is_first"), ROWS_PER_BATCH)


def write_text(engine: Engine, segment: Segment) -> None:
    """The passages, with their parses and blocks."""
    insert(
        engine,
        "passages",
        segment.passages("text").drop_columns(["n_lines", "first_line"]),
        _PASSAGES_PER_BATCH,
    )
    for shard, layout in segment.each():
        if shard.has("parses"):
            parses = shard.read("parses").append_column("passage_id", [layout.passage_id])
            insert(engine, "parses", parses.filter(parses["parse"].is_valid()))


def write_blocks(engine: Engine, segment: Segment) -> None:
    for shard, layout in segment.each():
        if shard.has("blocks"):
            listed = shard.read("passages")["blocks"]
            owner = np.asarray(pc.list_parent_indices(listed))
            blocks = pa.Table.from_struct_array(pc.list_flatten(listed))
            placed = {"doc_id": layout.doc_id[owner], "passage_id": layout.passage_id[owner]}
            for end in ("start", "stop"):
                placed[end] = np.asarray(shard.read("blocks")[end]) + layout.first_position[owner]
            for name, column in placed.items():
                blocks = blocks.append_column(name, [column])
            insert(engine, "blocks", blocks)


def insert(engine: Engine, name: str, table: pa.Table, batch_rows: int | None = None) -> None:
    with engine.lending(given=pa.Table.from_batches(table.to_batches(batch_rows), table.schema)):
        engine.run(f"insert into _osql.{name} by name from given")
