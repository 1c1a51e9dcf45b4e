"""Reads the corpus twice: to learn which words are nouns, then to match the patterns."""

from __future__ import annotations

import glob
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from ordersql.derive.counting import Counter
from ordersql.derive.hybrid import tasks
from ordersql.derive.hybrid.matching import Pattern
from ordersql.derive.hybrid.text import Integers, Trait, traits_from_use
from ordersql.errors import InputError
from ordersql.store.engine import Engine, literal
from ordersql.store.shards import Shard
from ordersql.support.resources import sql_text

_TOKENS_PER_TASK = 2_000_000


def patterns_to_match(engine: Engine, is_english: bool) -> list[Pattern]:
    """The patterns whose words all occur in the corpus, longest first."""
    patterns = []
    rows = engine.rows(sql_text("derive/patterns/patterns")).values
    for text, is_valid, can_match, weight, nouns, word_ids, rarest in rows:
        if not is_valid:
            raise InputError(
                f"The pattern {text!r} in osql_user.patterns cannot be used. Write it like "
                "'{broad} such as {narrow}', with a slot at each end and words between them, and "
                "give it a weight from 0 to 100."
            )
        if can_match and weight:
            patterns.append(Pattern(text, weight, nouns and is_english, word_ids, rarest))
    return patterns


def search(counter: Counter, patterns: Sequence[Pattern]) -> None:
    """Fills `_osql.matches`, the staging table `word_uses` and the view `shard_neighbours`."""
    engine = counter.engine
    lexicon = Shard(counter.folder / "patterns")
    words = engine.arrays(sql_text("derive/patterns/words"))
    _write_terms(engine, lexicon, words.pop("term_id"))
    counts = words.pop("count")
    traits = np.zeros(len(counts), np.int32)
    for name, found in words.items():
        traits |= found * np.int32(Trait[name.upper()])
    _write_traits(lexicon, traits)

    uses = np.zeros((3, len(counts)), np.int64)
    for output in _run(counter, "Finding nouns", lexicon, ".npy", tasks.tally_uses):
        tally = np.load(output)
        uses[:, tally[0]] += tally[1:]
    _write_traits(lexicon, traits_from_use(traits, counts, uses))
    columns = [np.arange(len(counts)), counts, uses[1], uses[2]]
    with engine.lending(uses=pa.table(columns, ["word_id", "count", "as_noun", "capitalised"])):
        engine.run("create temp table word_uses as from uses")

    outputs = _run(counter, "Matching patterns", lexicon, "", tasks.match_patterns, patterns)
    for name in ("matches", "neighbours"):
        files = ", ".join(literal(glob.escape(f"{output}.{name}")) for output in outputs)
        engine.run(
            f"create temp view shard_{name} as "
            f"from read_parquet([{files}], hive_partitioning = false)"
        )
    engine.run(sql_text("derive/patterns/store_matches"))


def _write_terms(engine: Engine, lexicon: Shard, term_of_word: Integers) -> None:
    """Each table of ids ends with a row that matches nothing, for look-ups that miss."""
    lexicon.write("terms", pa.table({"term_id": np.append(term_of_word, np.int32(-1))}))
    phrases = engine.arrays(sql_text("derive/patterns/phrases"))
    lexicon.write("phrases", pa.table({name: np.append(ids, -1) for name, ids in phrases.items()}))
    spellings = engine.arrow("select word from _osql.words order by word_id")
    lexicon.write("spellings", spellings.combine_chunks())


def _write_traits(lexicon: Shard, traits: Integers) -> None:
    lexicon.write("traits", pa.table({"traits": np.append(traits, Trait.GAP).astype(np.int32)}))


def _run(
    counter: Counter,
    label: str,
    lexicon: Shard,
    suffix: str,
    task: Callable[..., None],
    *extra: object,
) -> list[Path]:
    batches: dict[int, list[Shard]] = {}
    n_tokens = 0
    for shard in counter.shards:
        batches.setdefault(n_tokens // _TOKENS_PER_TASK, []).append(shard)
        n_tokens += int(shard.integers("lengths").sum())
    outputs = [lexicon.folder / f"{number}{suffix}" for number in batches]
    futures = [
        counter.workers.submit(task, batch, lexicon, *extra, output)
        for batch, output in zip(batches.values(), outputs, strict=True)
    ]
    counter.workers.wait(label, futures)
    return outputs
