"""Reads the corpus twice: to learn which words are nouns, then to match the patterns."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from ordersql.derive.batches import Tasks
from ordersql.derive.hybrid.matching import Pattern
from ordersql.derive.hybrid.tasks import match_patterns, tally_uses
from ordersql.derive.hybrid.text import Integers, Trait, traits_from_use
from ordersql.errors import InputError
from ordersql.store.engine import Engine
from ordersql.store.shards import Shard
from ordersql.support.resources import sql_text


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


def search(tasks: Tasks, patterns: Sequence[Pattern]) -> None:
    """Fills `_osql.matches`, the staging table `word_uses` and the view `shard_neighbours`."""
    engine = tasks.engine
    lexicon = Shard(tasks.folder / "patterns")
    words = engine.arrays(sql_text("derive/patterns/words"))
    word_ids = words.pop("word_id")
    _write_terms(tasks, lexicon, tasks.by_word(word_ids, words.pop("term_id"), -1))
    counts = tasks.by_word(word_ids, words.pop("count"), 0)
    spelled = sum(found * np.int32(Trait[name.upper()]) for name, found in words.items())
    traits = tasks.by_word(word_ids, np.asarray(spelled), Trait.GAP)
    lexicon.write("traits", pa.table({"traits": traits}))

    uses = np.zeros((3, len(counts)), np.int64)
    for output in tasks.run("Finding nouns", lexicon.folder, tally_uses, lexicon):
        tally = np.load(output.with_suffix(".npy"))
        uses[:, tally[0]] += tally[1:]
    lexicon.write("traits", pa.table({"traits": traits_from_use(traits, counts, uses)}))
    columns = [np.arange(len(counts)), counts, uses[1], uses[2]]
    with engine.lending(uses=pa.table(columns, ["word_id", "count", "as_noun", "capitalised"])):
        engine.run("create temp table word_uses as from uses")

    outputs = tasks.run("Matching patterns", lexicon.folder, match_patterns, lexicon, patterns)
    for name in ("matches", "neighbours"):
        tasks.view(f"shard_{name}", [output.with_suffix(f".{name}") for output in outputs])
    engine.run(sql_text("derive/patterns/store_matches"))


def _write_terms(tasks: Tasks, lexicon: Shard, term_of_word: Integers) -> None:
    """Each table of ids ends with a row that matches nothing, for look-ups that miss."""
    lexicon.write("terms", pa.table({"term_id": term_of_word}))
    phrases = tasks.engine.arrays(sql_text("derive/patterns/phrases"))
    lexicon.write("phrases", pa.table({name: np.append(ids, -1) for name, ids in phrases.items()}))
    spellings = tasks.engine.arrow(
        "select word from range(?) left join _osql.words on range = word_id order by range",
        [tasks.n_word_ids],
    )
    lexicon.write("spellings", spellings.combine_chunks())
