"""Floors for the pair measures on public gold sets, a little below what they reach."""

import pytest

FLOORS = {
    "bless": {
        "average_precision": {"balapinc": 0.18, "hybrid": 0.63},
        "direction": {"balapinc": 0.635, "hybrid": 0.93},
    },
    "wbless": {"average_precision": {"balapinc": 0.665, "hybrid": 0.885}},
    "evalution": {"average_precision": {"balapinc": 0.295, "hybrid": 0.495}},
    "kotlerman2010": {"average_precision": {"balapinc": 0.42, "hybrid": 0.47}},
    "hyperlex": {"spearman": {"balapinc": 0.295, "hybrid": 0.56}},
}


@pytest.fixture(scope="module")
def simplewiki(loaded, shared_data):
    return loaded(shared_data / "corpora" / "simplewiki.parquet")


@pytest.mark.parametrize("gold", FLOORS)
def test_the_measures_reach_their_floors(simplewiki, shared_data, gold):
    path = shared_data / "entailment" / f"{gold}.tsv"

    found = simplewiki.evaluate_pairs(path, measures=["balapinc", "hybrid"]).set_index("measure")

    for figure, floors in FLOORS[gold].items():
        for measure, floor in floors.items():
            assert found[figure][measure] >= floor, f"{figure} of {measure}"
