"""Does keeping a word's noun and verb uses apart help? Evaluates a parsed corpus both ways."""

import shutil

import duckdb

import ordersql
from benchmarks.corpora import PARSER, Bench
from benchmarks.pages import table
from benchmarks.quality import expansion

# A bare word then resolves to its commoner use, as any ambiguous spelling does.
_MARK_LEMMAS = """
update _osql.parses set parse = [
    if(word.pos in ('NOUN', 'VERB') and word.lemma <> 'be',
       struct_update(word, lemma := word.lemma || '/' || word.pos), word)
    for word in parse
]
"""


def _figures(corpus: ordersql.Corpus, wiki: Bench) -> list[float]:
    pairs = expansion.pair_figures(corpus, expansion.pair_golds(wiki), "balapinc")
    events = corpus.evaluate_events(
        expansion.events_gold(wiki), measures="balapinc", min_mentions=expansion.MIN_MENTIONS
    )
    return [*pairs.iloc[0], events["map"].item()]


def word_classes(wiki: Bench) -> str:
    simple = wiki.other("simplewiki")
    marked = shutil.copy(simple.database(PARSER), simple.path("-marked.duckdb"))
    with duckdb.connect(marked) as connection:
        connection.execute(_MARK_LEMMAS)
    with simple.open(PARSER) as merged, ordersql.refresh(marked) as apart:
        rows = [["merged", *_figures(merged, wiki)], ["apart", *_figures(apart, wiki)]]
    marked.unlink()
    return table(["`balapinc`", *expansion.PAIR_SETS.values(), "FrameNet MAP"], rows)
