"""The map step: one shard's text becomes a stream of tokens, and a parse if one is wanted."""

from __future__ import annotations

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
            no_digests = pa.nulls(len(passages), pa.string())
            shard.write("parses", pa.table({"text_digest": no_digests, "parse": passages["parse"]}))
        shard.write_tokens(*_tokenize(engine, passages["text"].combine_chunks()))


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
