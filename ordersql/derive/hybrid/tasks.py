"""The work on each batch. It runs on a worker, and shares a folder with the merge."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ordersql.derive.batches import Batch
from ordersql.derive.hybrid.matching import Pattern, find_matches, find_neighbours
from ordersql.derive.hybrid.text import Integers, Text, count_uses, read_text
from ordersql.store.shards import Shard
from ordersql.support.files import written_whole

_WEAKEST = 0.02
_LONGEST_QUOTATION = 40


def tally_uses(batch: Batch, lexicon: Shard, output: Path) -> None:
    """Writes a row for each word that has any of the uses that `count_uses` looks for."""
    traits = lexicon.integers("traits")
    seen = count_uses(read_text(batch.files.integers("codes"), traits))
    uses = np.array([np.bincount(words, minlength=len(traits)) for words in seen])
    used = np.flatnonzero(uses.any(axis=0))
    with written_whole(output.with_suffix(".npy")) as draft:
        np.save(draft, np.vstack([used, uses[:, used]]))


def match_patterns(batch: Batch, lexicon: Shard, patterns: Sequence[Pattern], output: Path) -> None:
    """Writes `output`.matches and `output`.neighbours, as Parquet."""
    text = read_text(batch.files.integers("codes"), lexicon.integers("traits"))
    term_of_word = lexicon.integers("terms")
    first, second = (term_of_word[text.words[at]] for at in find_neighbours(text))
    known = (first >= 0) & (second >= 0) & (first != second)
    tables = {
        ".neighbours": pa.table({"first_id": first[known], "second_id": second[known]}),
        ".matches": _term_matches(text, lexicon, patterns),
    }
    for suffix, table in tables.items():
        with written_whole(output.with_suffix(suffix)) as draft:
            pq.write_table(table, draft, compression="none", use_dictionary=["pattern"])


def _term_matches(text: Text, lexicon: Shard, patterns: Sequence[Pattern]) -> pa.Table:
    """A slot stands for its head, and also for the two-word term that ends there."""
    found = find_matches(text, patterns)
    narrow, broad = (_terms_at(text, lexicon, at) for at in (found.narrow, found.broad))
    strength = np.stack([found.head_strength, found.strength])
    usable = ((narrow >= 0) & (strength >= _WEAKEST))[:, None] & (broad >= 0)
    narrow_kind, broad_kind, row = np.nonzero(usable & (narrow[:, None] != broad))
    stop = np.maximum(found.narrow, found.broad)[row] + 1
    return pa.table(
        {
            "narrow_id": narrow[narrow_kind, row],
            "broad_id": broad[broad_kind, row],
            "pattern": pa.array([pattern.text for pattern in patterns]).take(found.pattern[row]),
            "strength": np.rint(1000 * strength[narrow_kind, row]).astype(np.int32),
            "quotation": _quotations(text, lexicon, found.start[row], stop),
        }
    )


def _terms_at(text: Text, lexicon: Shard, heads: Integers) -> Integers:
    """Two rows of term ids, or -1: for each head alone, and together with the word before it."""
    codes, term_ids = (np.asarray(column) for column in lexicon.read("phrases").columns)
    wanted = (text.words[heads - 1].astype(np.int64) << 32) + text.words[heads]
    at = np.searchsorted(codes[:-1], wanted)
    together = np.where(codes[at] == wanted, term_ids[at], -1)
    return np.stack([lexicon.integers("terms")[text.words[heads]], together])


def _quotations(text: Text, lexicon: Shard, starts: Integers, stops: Integers) -> pa.Array:
    lengths = np.minimum(stops - starts, _LONGEST_QUOTATION)
    offsets = np.append(0, np.cumsum(lengths))
    positions = np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)
    words = lexicon.read("spellings")[0].chunk(0).take(text.words[positions])
    return pc.binary_join(pa.ListArray.from_arrays(offsets, words), " ")
