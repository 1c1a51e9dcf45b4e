"""The quality table for search."""

import pandas as pd

from benchmarks.corpora import COLLECTIONS, Bench
from benchmarks.pages import table


def retrieval(wiki: Bench) -> str:
    rows = []
    for collection in map(wiki.other, COLLECTIONS):
        folder, rules = collection.files[0].parent, collection.path("-synonyms.txt")
        queries = pd.read_json(folder / "queries.jsonl", lines=True, dtype=str)
        with collection.open() as corpus:
            words = sorted(set(queries["text"].str.findall(r"[a-z]+").sum()))
            rules.write_text(corpus.synonyms(words), encoding="utf-8")
            found = corpus.evaluate_retrieval(queries, folder / "qrels.tsv", synonyms=rules)
        plain, expanded, synonyms = found.itertuples()
        figures = [plain.map, expanded.map, f"{expanded.p:.0e}", synonyms.map]
        rows.append([collection.name, plain.queries, *figures])
    means = [sum(row[column] for row in rows) / len(rows) for column in (2, 3, 5)]
    rows.append(["mean", "", *means[:2], "", means[2]])
    return table(["Collection", "Queries", "Plain", "Expanded", "p", "With rules"], rows)
