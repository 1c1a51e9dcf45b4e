"""The quality tables for expansion."""

from pathlib import Path

import pandas as pd

import ordersql
from benchmarks.corpora import PARSER, Bench
from benchmarks.fit_hybrid import is_tuning
from benchmarks.pages import ROOT, table
from ordersql.evaluate.metrics import wilcoxon
from ordersql.expansion.measures import MEASURES, PAPER_MEASURES

PAIR_SETS = {
    "bless": "BLESS",
    "wbless": "WBLESS",
    "evalution": "EVALution",
    "kotlerman2010": "Kotlerman",
    "hyperlex": "HyperLex ρ",
}
MIN_MENTIONS = 10
SEEDS = ("death", "marry", "arrest", "birth", "injure")


def pair_golds(wiki: Bench) -> list[pd.DataFrame]:
    paths = (wiki.data / "entailment" / f"{name}.tsv" for name in PAIR_SETS)
    return [pd.read_csv(path, sep="\t", na_filter=False) for path in paths]


def pair_figures(corpus: ordersql.Corpus, golds: list[pd.DataFrame], measures) -> pd.DataFrame:
    """A row a measure and a column a gold set: ρ where the gold is graded, else precision."""
    frames = (corpus.evaluate_pairs(gold, measures=measures).set_index("measure") for gold in golds)
    figures = [frame.spearman.astype(float).fillna(frame.average_precision) for frame in frames]
    return pd.concat(figures, axis=1)


def pairs(wiki: Bench) -> str:
    golds = pair_golds(wiki)
    untuned = [gold[~gold.narrow.map(is_tuning)] for gold in golds]
    with wiki.open() as corpus:
        whole, half = pair_figures(corpus, golds, MEASURES), pair_figures(corpus, untuned, "hybrid")
        direction = corpus.evaluate_pairs(golds[0]).set_index("measure").direction
    rows = [[f"`{name}`", *row, direction[name]] for name, *row in whole.itertuples()]
    rows.append(["`hybrid`, untuned half", *half.iloc[0], None])
    return table(["Measure", *PAIR_SETS.values(), "BLESS direction"], rows)


def events_gold(wiki: Bench, name: str = "framenet") -> Path:
    return wiki.data / "events" / f"{name}.jsonl"


def events(wiki: Bench) -> str:
    with wiki.open() as corpus:
        framenet, wikievents = (
            corpus.evaluate_events(events_gold(wiki, name), min_mentions=MIN_MENTIONS, details=True)
            for name in ("framenet", "wikievents")
        )
    groups = {
        "FrameNet": framenet,
        "Filtered": framenet[framenet[list(PAPER_MEASURES)].max(axis=1) >= 0.1],
        "Untuned half": framenet[~framenet.event.map(is_tuning)],
        "WikiEvents": wikievents,
    }
    rows = [["events", *map(len, groups.values()), None]]
    for name in MEASURES:
        means = (group[name].mean() for group in groups.values())
        rows.append([f"`{name}`", *means, _p_value(framenet, name)])
    return table(["MAP", *groups, "p, FrameNet"], rows)


def _p_value(details: pd.DataFrame, measure: str) -> str | None:
    p_value = wilcoxon(details[measure].to_numpy(), details["balapinc"].to_numpy())
    return p_value and ("< .001" if p_value < 0.001 else f"{p_value:.3f}".removeprefix("0"))


def categories(wiki: Bench) -> str:
    reuters = wiki.other("reuters")
    seeds = ROOT / "data" / "seeds" / "reuters_categories.csv"
    found = []
    for bench in (reuters, wiki):
        with bench.open() as corpus:
            found.append(corpus.evaluate_categories(reuters.files[0], seeds, details=True))
    rows = [
        [f"`{name}`" if name in MEASURES else name]
        + [cell for details in found for cell in (details[name].mean(), _p_value(details, name))]
        for name in ("seeds only", *MEASURES)
    ]
    return table(["MAP", "Reuters' vectors", "p", "wiki50's vectors", "p"], rows)


def events_by_features(wiki: Bench) -> str:
    measures = [*(name for name in PAPER_MEASURES if name != "apinc"), "hybrid"]
    rows = []
    for name, parser in (("window", None), ("dependency", PARSER)):
        with wiki.other("simplewiki").open(parser) as corpus:
            found = corpus.evaluate_events(
                events_gold(wiki), measures=measures, min_mentions=MIN_MENTIONS
            )
        rows.append([name, *found["map"]])
    return table(["Features", *(f"`{name}`" for name in measures)], rows)


def samples(wiki: Bench) -> str:
    simple = wiki.other("simplewiki")
    with simple.open(PARSER) as parsed, simple.open() as plain:
        ways = [(parsed, "lin"), (parsed, "balapinc"), (plain, "balapinc")]
        rows = [
            [seed, *(", ".join(corpus.expand(seed, name, 5)["term"]) for corpus, name in ways)]
            for seed in SEEDS
        ]
    header = ["Seed", "`lin`, dependency", "`balapinc`, dependency", "`balapinc`, window"]
    return table(header, rows, text_columns=4)
