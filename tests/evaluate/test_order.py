import json

import numpy as np
import pandas as pd
import pytest

from ordersql import InputError
from ordersql.evaluate.order_scores import Gold, compare, read_gold


def gold_table(**sequences):
    """Each sequence is its terms between spaces; a/b share a rank."""
    rows = [
        (name, rank, term)
        for name, text in sequences.items()
        for rank, group in enumerate(text.split(), 1)
        for term in group.split("/")
    ]
    return pd.DataFrame(rows, columns=["sequence_id", "rank", "term"])


GOLD = gold_table(
    right="one two three four",
    reversed="three two one",
    swapped="one three two",
    refused="one unseen",
    tied="pepper salt",
)


@pytest.fixture(scope="module")
def corpus(corpus_of):
    texts = ["one two three four", *["one two three"] * 50, "salt pepper", "pepper salt"]
    return corpus_of(*texts, features="none")


@pytest.mark.parametrize(
    ("gold", "answer", "exact", "forward", "kt_prime", "tau", "pairwise"),
    [
        ([1, 2, 3, 4], [1, 2, 3, 4], 1, 1, 1, 1, 1),
        ([1, 2, 3, 4], [4, 3, 2, 1], 1, 0, 1, -1, 0),
        ([1, 2, 3, 4], [2, 1, 3, 4], 0, 0, 4 / 6, 4 / 6, 5 / 6),
        ([1, 2, 3, 4], [4, 3, 1, 2], 0, 0, 4 / 6, -4 / 6, 1 / 6),
        ([1, 2, 3, 4], [1, 2, 2, 4], 0, 0, 5 / 6, 5 / 6, 5 / 6),
        ([1, 2, 3, 4], [1, 1, 1, 1], 0, 0, 0, 0, 0),
        ([1, 2, 2, 3], [1, 3, 2, 4], 1, 1, 1, 1, 1),
        ([1, 2, 2, 3], [2, 1, 3, 4], 0, 0, 3 / 5, 3 / 5, 4 / 5),
    ],
)
def test_scores_by_hand(gold, answer, exact, forward, kt_prime, tau, pairwise):
    scores = compare(Gold("s", list("abcd"), np.array(gold)), np.array(answer))

    assert scores == pytest.approx((exact, forward, kt_prime, tau, pairwise))


def test_the_summary_by_hand(corpus):
    summary = corpus.evaluate_order(GOLD, ["kemeny"]).set_index("method")

    # Only `reversed` and `swapped` are in more than 50 documents. The pairs are 6, 3, 3, 1 and 1.
    expected = {
        "sequences": 5,
        "refused": 1,
        "exact": 2 / 5,
        "forward": 1 / 5,
        "kt_prime": (1 + 1 + 1 / 3) / 5,
        "tau": (1 - 1 + 1 / 3) / 5,
        "pairwise": (6 + 0 + 2) / 14,
        "sequences_df50": 2,
        "kt_prime_df50": (1 + 1 / 3) / 2,
        "correct_length": (4 + 3) / 2,
    }
    ours = summary.loc["kemeny"]
    assert ours[list(expected)].to_dict() == pytest.approx(expected)
    assert ours["exact_low"] < ours["exact"] < ours["exact_high"]
    # A shuffle of n terms is exact, up to reversal, 2 times in n!.
    chance = (2 / 24 + 2 / 6 + 2 / 6 + 1 + 1) / 5
    assert summary.loc["random", "exact"] == pytest.approx(chance, abs=0.04)


def test_a_refusal_and_a_tie_earn_nothing(corpus):
    rows = corpus.evaluate_order(GOLD, "partial", details=True)

    rows = rows[rows["method"] == "partial"].set_index("sequence_id")
    assert "'unseen' is not in the corpus" in rows.loc["refused", "refusal"]
    assert rows.loc["tied", "order"] == "pepper = salt"
    assert not rows.loc[["refused", "tied"], "exact":"pairwise"].any(axis=None)


def test_a_chain_gets_no_direction_from_the_alphabet(corpus):
    rows = corpus.evaluate_order(gold_table(s="one two"), "ngd", details=True)

    assert rows.loc[0, ["exact", "forward", "tau", "pairwise"]].tolist() == [1, 0, 0, 0.5]


def test_gold_may_tie_terms(corpus):
    gold = gold_table(some="one three/two four", all="one/two")

    rows = corpus.evaluate_order(gold, "kemeny", details=True)

    assert set(rows["sequence_id"]) == {"some"}
    assert rows.loc[0, ["pairs", "forward"]].tolist() == [5, 1]


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        (gold_table(s="one/two"), "no sequence with two terms of different rank"),
        (GOLD.assign(term=None), "data row 1, needs a sequence_id and a term"),
        (GOLD.assign(rank="high"), "rank"),
    ],
)
def test_unusable_gold_is_an_error(corpus, gold, message):
    with pytest.raises(InputError, match=message):
        corpus.evaluate_order(gold)


def test_the_command_scores_each_method_named(cli, corpus, tmp_path):
    path = tmp_path / "gold.csv"
    GOLD.to_csv(path, index=False)
    options = ["--method", "total", "--method", "partial", "--format", "json"]

    rows = json.loads(cli("evaluate", "order", path, *options, "--db", corpus.path).stdout)

    assert [row["method"] for row in rows] == ["total", "partial", "random"]
    assert [row["exact"] for row in rows[:2]] == [0.4, 0.4]


def test_gold_as_people_type_it(tmp_path, caplog):
    path = tmp_path / "gold.csv"
    path.write_text("Sequence Id,Rank,Term\nsize,1,small\nSize,2,big\nsize.,3,huge\n")

    (gold,) = read_gold(path)

    assert (gold.id, gold.terms) == ("size", ["big", "small"])
    assert "different rank: 'size.'" in caplog.text
