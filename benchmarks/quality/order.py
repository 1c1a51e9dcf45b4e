"""The quality tables for ordering."""

from functools import cache

import numpy as np
import pandas as pd

from benchmarks import fit_order
from benchmarks.corpora import Bench
from benchmarks.pages import ROOT, table
from ordersql.evaluate.order import summary
from ordersql.evaluate.order_scores import read_gold
from ordersql.order.result import SURE
from ordersql.store.database import Database

OURS = ROOT / "data" / "order"
OUTSIDE = ("rubens_table1", "bible_books", "scalar_demelo", "scalar_wilkinson", "perceptions")
COMMON = 100


@cache
def _held_out(wiki: Bench) -> pd.DataFrame:
    with wiki.open() as corpus:
        return corpus.evaluate_order(OURS / "heldout.csv", details=True)


def methods(wiki: Bench) -> str:
    header = ["Method", "Exact", "95% interval", "Forward", "KT′", "KT′, df > 50", "τ", "Pairwise"]
    rows = [
        [
            f"`{row.method}`",
            row.exact,
            f"{row.exact_low:.2f}–{row.exact_high:.2f}".replace("0.", "."),
            *(row.forward, row.kt_prime, row.kt_prime_df50, row.tau, row.pairwise),
            f"{row.correct_length:.1f}",
            row.refused,
        ]
        for row in summary(_held_out(wiki), 0).itertuples()
    ]
    return table([*header, "Length if right", "Refused"], rows)


def _with_common_terms(wiki: Bench) -> list[str]:
    """The held-out sequences in which every term is in `COMMON` documents or more."""
    with wiki.open() as corpus:
        query = "select sequence_id from gold group by all having min(df([term])) >= ?"
        gold = pd.read_csv(OURS / "heldout.csv", na_filter=False)
        return [name for (name,) in corpus.sql(query, [COMMON], gold=gold).fetchall()]


def gold_sets(wiki: Bench) -> str:
    held_out = _held_out(wiki)
    common = held_out[held_out.sequence_id.isin(_with_common_terms(wiki))]
    found = {"`heldout`": summary(held_out, 0)}
    found[f"… with each term in {COMMON}+ documents"] = summary(common, 0)
    paths = {f"`{name}`": wiki.data / "order" / f"{name}.csv" for name in OUTSIDE}
    paths |= {
        f"`{name}` (tuned on)": OURS / f"{name}.csv" for name in ("common_sequences", "tuning")
    }
    with wiki.open() as corpus:
        found |= {n: corpus.evaluate_order(path, ["runs", "partial"]) for n, path in paths.items()}
    rows = []
    for name, frame in found.items():
        runs, partial = (frame.set_index("method").loc[method] for method in ("runs", "partial"))
        figures = [
            *runs[["exact", "forward", "kt_prime", "pairwise"]],
            *partial[["exact", "kt_prime"]],
        ]
        rows.append([name, int(runs.sequences), *figures])
    header = ["Gold", "Sequences", "Exact", "Forward", "KT′", "Pairwise"]
    return table([*header, "`partial`: exact", "KT′"], rows)


def cross_validation(wiki: Bench) -> str:
    examples = []
    wiki50 = {f"`{name}`": OURS / f"{name}.csv" for name in ("tuning", "common_sequences")}
    wiki50["`columns/ordinal`"] = wiki.data / "columns" / "ordinal.csv"
    wiki50["our `columns/ordinal`"] = OURS.parent / "columns" / "ordinal.csv"
    sources = {"wiki50": wiki50, "recipes": {"`recipe_steps`": OURS / "recipe_steps.csv"}}
    for corpus, files in sources.items():
        with Database(wiki.other(corpus).database()) as database:
            for name, file in files.items():
                examples += fit_order.examples_of(database, f"{name} on {corpus}", read_gold(file))
    with Database(wiki.database()) as database:
        _, results = fit_order.fit(database, examples)
    rows = [[name, len(found), *np.mean(found, axis=0)[:3]] for name, found in results.items()]
    return table(["Gold", "Sequences", "Exact", "Forward", "KT′"], sorted(rows))


def calibration(wiki: Bench) -> str:
    answers = _held_out(wiki).query("method == 'runs'")
    bands = {"under 0.2": (0, 0.2), "0.2 to 0.5": (0.2, 0.5), f"0.5 to {SURE}": (0.5, SURE)}
    rows = []
    for name, (low, high) in (bands | {f"{SURE} or more": (SURE, 2)}).items():
        band = answers[answers.confidence.between(low, high, inclusive="left")]
        rows.append([name, len(band) / len(answers), band.confidence.mean(), band.exact.mean()])
    return table(["Confidence", "Share of sequences", "Mean confidence", "Exact"], rows)
