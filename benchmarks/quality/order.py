"""The quality tables for ordering."""

from contextlib import suppress
from functools import cache

import numpy as np
import pandas as pd

from benchmarks import fit_order
from benchmarks.corpora import MANUALS, Bench
from benchmarks.pages import ROOT, table
from ordersql import OrderSQLError
from ordersql.api.queries import Queries
from ordersql.evaluate.order import summary
from ordersql.evaluate.order_scores import compare, read_gold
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
    columns = [
        folder / "columns" / f"{name}.csv"
        for folder in (wiki.data, OURS.parent)
        for name in ("ordinal", "nominal")
    ]
    corpora = [
        [wiki.database(), OURS / "tuning.csv", OURS / "common_sequences.csv", *columns],
        [wiki.other("recipes").database(), OURS / "recipe_steps.csv"],
    ]
    examples, _ = fit_order.collect(corpora, with_counting=False)
    manuals = [wiki.other(name) for name in MANUALS]
    examples += fit_order.collect_manuals([(each.database(), each.gold) for each in manuals])
    with Database(wiki.database()) as database:
        _, results = fit_order.fit(database, examples)
    rows = []
    for source, found in results.items():
        scores = np.array(found)
        sure = scores[scores[:, -1] >= SURE, 0]
        figures = [
            *scores.mean(axis=0)[:3],
            len(sure) / len(scores),
            sure.sum() / max(len(sure), 1),
        ]
        rows.append([source, len(scores), *figures])
    return table(["Gold", "Sets", "Exact", "Forward", "KT′", "Sure", "Exact if sure"], sorted(rows))


def columns(wiki: Bench) -> str:
    folder = wiki.data / "columns"
    nominal = pd.read_csv(folder / "nominal.csv", dtype=str, na_filter=False)
    rows = []
    for name, kept in {"with": "true", "without": "false"}.items():
        with Queries(wiki.database()) as corpus:
            hiding = f"from corpus._osql.all_label_words where {kept}"
            corpus._database.run(f"create view memory._osql.all_label_words as {hiding}")
            found = corpus.evaluate_order(folder / "ordinal.csv", ["runs"]).iloc[0]
            ordinal = [
                (gold, order)
                for gold in read_gold(folder / "ordinal.csv")
                if (order := _categories(corpus, gold.terms))
            ]
            right = [
                compare(gold, np.array([*map(order.index, gold.terms)])).exact
                for gold, order in ordinal
                if set(order) == set(gold.terms)
            ]
            accepted = nominal.groupby("sequence_id")["term"].agg(
                lambda terms: bool(_categories(corpus, list(terms)))
            )
        shares = [len(ordinal) / found.sequences, sum(right) / len(ordinal), accepted.mean()]
        rows.append([name, found.exact, found.forward, *shares])
    header = ["Built-in words", "Exact", "Forward", "`categorical` answers", "Exact among those"]
    return table([*header, "Nominal accepted"], rows)


def _categories(corpus: Queries, labels: list[str]) -> list[str]:
    with suppress(OrderSQLError):
        return list(corpus.categorical(labels, non_answers="missing").cat.categories)
    return []


def manuals(wiki: Bench) -> str:
    """With the shipped weights; `cross_validation` and benchmarks.fit_members hold each out."""
    rows = []
    for manual in map(wiki.other, MANUALS):
        with manual.open() as corpus:
            found = corpus.evaluate_order(manual.gold, ["runs"]).iloc[0]
            members = pd.concat(
                corpus.evaluate_sequence(manual.gold, seed=seed) for seed in range(3)
            )
        long = int(members.sequences.iloc[0])
        rows.append([manual.name, int(found.sequences), found.exact, long, members.f1.mean()])
    _, counts, exact, long, f1 = zip(*rows, strict=True)
    means = np.average(exact, weights=counts), np.average(f1, weights=long)
    rows.append(["all", sum(counts), means[0], sum(long), means[1]])
    with wiki.open() as corpus:
        for name in ("common_sequences", "heldout"):
            members = corpus.evaluate_sequence(OURS / f"{name}.csv").iloc[0]
            rows.append([f"`{name}` on wiki50", "", "", int(members.sequences), members.f1])
    return table(["Gold", "Sequences", "Exact", "Of 4 terms or more", "F1 of the members"], rows)


def calibration(wiki: Bench) -> str:
    answers = _held_out(wiki).query("method == 'runs'")
    bands = {"under 0.2": (0, 0.2), "0.2 to 0.5": (0.2, 0.5), f"0.5 to {SURE}": (0.5, SURE)}
    rows = []
    for name, (low, high) in (bands | {f"{SURE} or more": (SURE, 2)}).items():
        band = answers[answers.confidence.between(low, high, inclusive="left")]
        rows.append([name, len(band) / len(answers), band.confidence.mean(), band.exact.mean()])
    return table(["Confidence", "Share of sequences", "Mean confidence", "Exact"], rows)
