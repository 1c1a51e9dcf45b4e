"""Floors on gold sets, with Simple English Wikipedia as the corpus. One file loads it once.

Each lies a little below what is measured.
"""

import pytest

from tests.conftest import ROOT

COMMON = ROOT / "data" / "order" / "common_sequences.csv"


def figures(corpus, gold, method):
    return corpus.evaluate_order(gold, [method]).set_index("method").loc[method]


def test_runs_orders_common_sequences_and_knows_when_it_is_right(simplewiki):
    found = figures(simplewiki, COMMON, "runs")

    assert found.exact >= 0.70
    assert found.forward >= 0.65
    assert found.pairwise >= 0.85
    assert found.sure >= 0.52
    assert found.sure_exact >= 0.93


def test_runs_orders_adjectives_by_strength(simplewiki, shared_data):
    found = figures(simplewiki, shared_data / "order" / "scalar_wilkinson.csv", "runs")

    assert found.exact >= 0.57
    assert found.forward >= 0.38


@pytest.mark.parametrize(
    ("method", "floor"), [("runs", 0.95), ("total", 0.75), ("partial", 0.72), ("kemeny", 0.72)]
)
def test_the_pairs_of_the_papers_sequences(simplewiki, shared_data, method, floor):
    found = figures(simplewiki, shared_data / "order" / "rubens_table1.csv", method)

    assert found.pairwise >= floor


PAIR_FLOORS = {
    "bless": {
        "average_precision": {"balapinc": 0.18, "hybrid": 0.63},
        "direction": {"balapinc": 0.635, "hybrid": 0.93},
    },
    "wbless": {"average_precision": {"balapinc": 0.665, "hybrid": 0.885}},
    "evalution": {"average_precision": {"balapinc": 0.295, "hybrid": 0.495}},
    "kotlerman2010": {"average_precision": {"balapinc": 0.42, "hybrid": 0.47}},
    "hyperlex": {"spearman": {"balapinc": 0.295, "hybrid": 0.56}},
}


@pytest.mark.parametrize("gold", PAIR_FLOORS)
def test_the_measures_reach_their_floors(simplewiki, shared_data, gold):
    path = shared_data / "entailment" / f"{gold}.tsv"

    found = simplewiki.evaluate_pairs(path, measures=["balapinc", "hybrid"]).set_index("measure")

    for figure, floors in PAIR_FLOORS[gold].items():
        for measure, floor in floors.items():
            assert found[figure][measure] >= floor, f"{figure} of {measure}"


def test_synonyms_hold_common_kinds_and_true_synonyms_but_no_opposites(simplewiki):
    lines = simplewiki.synonyms(
        ["food", "weapon", "movie", "buy", "increase", "accept"]
    ).splitlines()
    terms = {term for line in lines for term in line.split(" => ")[-1].split(", ")}
    equivalences = [set(line.split(", ")) for line in lines if "=>" not in line]

    assert {"bread", "gun"} <= terms
    assert any({"movie", "film"} <= forms for forms in equivalences)
    assert not terms & {"sell", "decrease", "reject"}
