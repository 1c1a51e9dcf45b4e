"""Does keeping a word's noun and verb uses apart help? Evaluates a parsed corpus both ways."""

import shutil

import duckdb

import ordersql
from benchmarks.corpora import PARSER, Bench
from benchmarks.pages import table
from benchmarks.quality import expansion

_MARK_LEMMAS = """
update _osql.parses set parse = [
    if(word.pos in ('NOUN', 'VERB') and word.lemma <> 'be',
       struct_update(word, lemma := word.lemma || '/' || word.pos), word)
    for word in parse
]
"""
# A bare word would otherwise stand for its leftover uses, such as those in names.
_PREFER_COMMONEST_USE = """
create or replace table _osql.forms as
select * replace (row_number() over (partition by key order by count desc, term_id) as priority)
from _osql.forms
order by key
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
    ordersql.refresh(marked).close()
    with duckdb.connect(marked) as connection:
        connection.execute(_PREFER_COMMONEST_USE)
    with simple.open(PARSER) as merged, ordersql.connect(marked) as apart:
        rows = [["merged", *_figures(merged, wiki)], ["apart", *_figures(apart, wiki)]]
    marked.unlink()
    return table(["`balapinc`", *expansion.PAIR_SETS.values(), "FrameNet MAP"], rows)
