"""Does keeping a word's noun and verb uses apart help? Evaluates a parsed corpus both ways.

python -m benchmarks.word_classes DATA PARSED.duckdb
"""

import shutil
import sys
import tempfile
from pathlib import Path

import duckdb

import ordersql

# A bare word then resolves to its commoner use, as any ambiguous spelling does.
_MARK_LEMMAS = """
update _osql.parses set parse = [
    if(word.pos in ('NOUN', 'VERB') and word.lemma <> 'be',
       struct_update(word, lemma := word.lemma || '/' || word.pos), word)
    for word in parse
]
"""
PAIRS = ("bless", "evalution", "kotlerman2010")


def figures(corpus: ordersql.Corpus, data: Path) -> list[float]:
    golds = [data / "entailment" / f"{name}.tsv" for name in PAIRS]
    pairs = corpus.evaluate_pairs(golds, measures="balapinc")
    events = corpus.evaluate_events(
        data / "events" / "framenet.jsonl", measures="balapinc", min_mentions=10
    )
    return [*pairs["average_precision"], events["map"].item()]


def main(data: Path, parsed: Path) -> None:
    print(f"| balAPinc | {' | '.join(PAIRS)} | framenet MAP |\n|---{'|--:' * 4}|")
    with tempfile.TemporaryDirectory() as folder:
        marked = shutil.copy(parsed, Path(folder, "marked.duckdb"))
        with duckdb.connect(marked) as connection:
            connection.execute(_MARK_LEMMAS)
        corpora = {"merged": ordersql.connect(parsed), "apart": ordersql.refresh(marked)}
        for name, corpus in corpora.items():
            with corpus:
                print(f"| {name} | {' | '.join(f'{x:.3f}' for x in figures(corpus, data))} |")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
