"""Hands out the keys of documents."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ordersql.store.engine import Engine
from ordersql.store.shards import Integers, Shard
from ordersql.support.resources import sql_text


def document_keys(
    engine: Engine, shards: Sequence[Shard], next_key: int, *, replacing: bool
) -> Integers:
    """For each document that the shards begin. When `replacing`, one that stays keeps its key."""
    if replacing:
        engine.run("create temp table digests (source_id integer, digest ubigint)")
        for shard in shards:
            with engine.lending(given=_openings(shard, "source_id", "id", "text")):
                engine.run("insert into digests select source_id, hash(id, text) from given")
        engine.run("create temp view openings as select rowid as place, * from digests")
        keys = engine.arrays(sql_text("store/same_documents"))["doc_id"]
    else:
        given = (_openings(shard, "doc_id")["doc_id"].fill_null(-1) for shard in shards)
        keys = np.concatenate([np.empty(0, np.int32), *given])
    return np.asarray(np.where(keys < 0, next_key - 1 + np.cumsum(keys < 0), keys))


def _openings(shard: Shard, *columns: str) -> pa.Table:
    passages = shard.read("passages")
    return passages.select(columns).filter(pc.invert(passages["continues"]))
