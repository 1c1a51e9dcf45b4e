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


def prepare_shard(shard: Shard, model: parser.Model | None) -> None:
    """Safe to run twice, as a cluster may: each file is written whole, with the same contents."""
    if shard.finished:
        return
    passages = shard.read("passages")
    with Engine(threads=1) as engine:
        macros.install_tokenizer(engine)
        if model:
            shard.write("parses", parser.parse_passages(engine, passages, model))
        elif passages["parse"].null_count < len(passages):
            shard.write("parses", passages.select(["text_digest", "parse"]))
        pieces, n_blocks = _cut_at_blocks(passages)
        words, stream, piece_lengths = _tokenize(engine, pieces)
    # A passage is a piece before each block, the block, and a last piece.
    edges = np.r_[0, np.cumsum(piece_lengths)]
    first_piece = np.r_[0, np.cumsum(2 * n_blocks + 1)]
    if n_blocks.any():
        owner = np.repeat(np.arange(len(passages)), n_blocks)
        piece = 2 * np.arange(len(owner)) + owner + 1
        before = edges[first_piece[owner]]
        ends = {"start": edges[piece] - before, "stop": edges[piece + 1] - before}
        shard.write("blocks", pa.table(ends))
    shard.write_tokens(words, stream, np.diff(edges[first_piece]))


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


def _tokenize(engine: Engine, texts: pa.Array) -> tuple[pa.Array, Integers, Integers]:
    """Runs the SQL tokeniser once for each distinct chunk between spaces, not once for each use."""
    chunks_by_passage = pc.ascii_split_whitespace(texts)
    chunks = chunks_by_passage.values.dictionary_encode()

    with engine.lending(chunks=pa.table({"chunk": chunks.dictionary})):
        split = engine.arrow("select _osql.split_words(chunk) from chunks")[0].combine_chunks()
    cased = split.values.dictionary_encode()
    with engine.lending(cased=pa.table({"token": cased.dictionary})):
        folded = engine.arrow("select _osql.fold(token), lower(token) <> token from cased")
    words = folded[0].combine_chunks().dictionary_encode()

    code_of_cased = np.asarray(words.indices) * 2 + np.asarray(folded[1], dtype=np.int32)
    codes_by_chunk = pa.ListArray.from_arrays(split.offsets, code_of_cased[cased.indices])
    codes = codes_by_chunk.take(chunks.indices)
    passage_starts = np.asarray(codes.offsets)[chunks_by_passage.offsets]
    return words.dictionary, np.asarray(codes.values), np.diff(passage_starts)
