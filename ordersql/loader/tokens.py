"""The map step: one shard's text becomes a stream of tokens, and a parse if one is wanted."""

from __future__ import annotations

from itertools import islice, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ordersql.loader import parser
from ordersql.store import macros
from ordersql.store.engine import Engine
from ordersql.store.shards import Integers, Shard


def prepare_shard(shard: Shard, language: str | None, model: parser.Model | None) -> None:
    """Safe to run twice, as a cluster may: each file is written whole, with the same contents."""
    if shard.finished:
        return
    passages = shard.read("passages")
    with Engine(threads=1) as engine:
        macros.install_tokenizer(engine, language)
        if model:
            shard.write("parses", parser.parse_passages(engine, passages, model))
        elif passages["parse"].null_count < len(passages):
            shard.write("parses", passages.select(["text_digest", "parse"]))
        pieces, n_blocks = _cut_at_blocks(passages)
        chunks_by_piece = pc.ascii_split_whitespace(pieces)
        chunks = chunks_by_piece.values.dictionary_encode()
        # The SQL tokeniser runs once for each distinct chunk between spaces, not for each use.
        with engine.lending(chunks=pa.table({"chunk": chunks.dictionary})):
            split = engine.arrow("select _osql.split_words(chunk) from chunks")[0].combine_chunks()
        words, codes_by_chunk = _fold(engine, split)
        if language in macros.language_folders():
            shard.write("spellings", _spellings(engine, split, np.bincount(chunks.indices)))
    codes = codes_by_chunk.take(chunks.indices)
    # A passage is a piece before each block, the block, and a last piece.
    edges = np.asarray(codes.offsets)[chunks_by_piece.offsets].astype(np.int64)
    first_piece = np.r_[0, np.cumsum(2 * n_blocks + 1)]
    if n_blocks.any():
        owner = np.repeat(np.arange(len(passages)), n_blocks)
        piece = 2 * np.arange(len(owner)) + owner + 1
        before = edges[first_piece[owner]]
        ends = {"start": edges[piece] - before, "stop": edges[piece + 1] - before}
        shard.write("blocks", pa.table(ends))
    shard.write_tokens(words, np.asarray(codes.values), np.diff(edges[first_piece]))


def _cut_at_blocks(passages: pa.Table) -> tuple[pa.Array, Integers]:
    """Blocks end at white space, so the pieces have the tokens of the whole."""
    blocks = passages["blocks"].combine_chunks()
    n_blocks = np.asarray(pc.list_value_length(blocks).fill_null(0))
    if not n_blocks.any():
        return passages["text"].combine_chunks(), n_blocks
    flat = blocks.flatten()
    cuts = iter(np.stack([flat.field("text_start"), flat.field("text_stop")], 1).ravel().tolist())
    pieces = [
        text[start:stop]
        for text, count in zip(passages["text"].to_pylist(), n_blocks.tolist(), strict=True)
        for start, stop in pairwise([0, *islice(cuts, 2 * count), len(text)])
    ]
    return pa.array(pieces, pa.string()), n_blocks


def _fold(engine: Engine, split: pa.ListArray) -> tuple[pa.Array, pa.ListArray]:
    """The words, and each chunk's tokens as codes: see `Shard`."""
    cased = split.values.dictionary_encode()
    with engine.lending(cased=pa.table({"token": cased.dictionary})):
        folded = engine.arrow("select _osql.fold(token), lower(token) <> token from cased")
    words = folded[0].combine_chunks().dictionary_encode()
    code_of_cased = np.asarray(words.indices) * 2 + np.asarray(folded[1], dtype=np.int32)
    return words.dictionary, pa.ListArray.from_arrays(split.offsets, code_of_cased[cased.indices])


def _spellings(engine: Engine, split: pa.ListArray, uses_of_chunk: Integers) -> pa.Table:
    uses = uses_of_chunk.repeat(np.diff(split.offsets))
    with engine.lending(tokens=pa.table({"token": split.values, "uses": uses})):
        return engine.arrow(
            "select _osql.fold(token) as word, _osql.lower_case(token) as spelling, "
            "sum(uses)::bigint as count from tokens where spelling <> word "
            "group by all order by all"
        )
