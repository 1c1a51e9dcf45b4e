"""Habits of listing, which mislead the text alone, on the 50 million words of wiki50."""

import pytest

from benchmarks.corpora import PARTS


@pytest.fixture(scope="module")
def wiki50(loaded, shared_data):
    files = [shared_data / "corpora" / f"{part}.parquet" for part in PARTS["wiki50"]]
    return loaded(files, features="none")


@pytest.mark.parametrize(
    "labels", ["disagree neutral agree", "bad average good", "negative neutral positive"]
)
def test_a_midpoint_stays_in_the_middle(wiki50, labels):
    column = wiki50.categorical(sorted(labels.split()))

    assert list(column.cat.categories) == labels.split()


@pytest.mark.parametrize(
    "labels",
    ["apple banana orange", "france germany italy", "male female", "Blue Silver Gold Platinum"],
)
def test_a_habit_is_no_sure_order(wiki50, labels):
    assert wiki50.order(labels.split()).confidence < 0.8


def test_parts_of_a_long_sequence_are_put_together(wiki50):
    planets = "mercury venus earth mars jupiter saturn uranus neptune".split()

    assert wiki50.sequence(["venus", "earth"]).order[:7] == planets[:7]
