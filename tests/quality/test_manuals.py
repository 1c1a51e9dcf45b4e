"""Floors on real manuals, loaded as they are. Each lies a little below what is measured."""

import pytest


@pytest.fixture(scope="module")
def manuals(loaded, shared_data):
    folder = shared_data / "manuals"
    return {
        name: (loaded(folder / f"{name}.tar.gz", features="none"), folder / f"{name}.csv")
        for name in ("maven", "k8s")
    }


@pytest.mark.parametrize("name", ["maven", "k8s"])
def test_a_manual_s_sequences_are_ordered_and_completed(manuals, name):
    corpus, gold = manuals[name]

    assert corpus.evaluate_order(gold, ["runs"]).exact[0] >= 0.85
    assert corpus.evaluate_sequence(gold).f1[0] >= 0.45


def test_a_manual_s_best_sequences_are_its_phases(manuals):
    corpus, _ = manuals["maven"]

    assert ["pre-clean", "clean", "post-clean"] in corpus.sequences(10)["order"].tolist()
