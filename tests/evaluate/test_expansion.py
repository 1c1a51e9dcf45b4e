import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ordersql
from ordersql.evaluate import metrics, retrieval
from ordersql.expansion.lookup import find_terms
from ordersql.expansion.measures import MEASURES


@pytest.fixture(scope="module")
def corpus(loaded):
    """By weedsprec, wed → marry is 1, tie the knot → marry and shoot → kill are about a half."""
    features = {"marry": "abc", "wed": "a", "tie the knot": "bx", "kill": "def", "shoot": "dy"}
    rows = [(term, feature, 1) for term, letters in features.items() for feature in letters]
    counts = pd.DataFrame(rows, columns=["term", "feature", "count"])
    return loaded(counts, counts=True, min_term_count=1, min_feature_count=1)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 3)), min_size=1), st.booleans())
def test_average_precision_matches_its_definition(items, retrieved_only):
    items = [(True, 1), *items]
    precisions = [
        np.mean([other for other, at_least in items if at_least >= score])
        * (score > 0 or not retrieved_only)
        for relevant, score in items
        if relevant
    ]
    relevant, scores = map(np.array, zip(*items, strict=True))

    found = metrics.average_precision(relevant, scores, retrieved_only=retrieved_only)

    assert found == pytest.approx(np.mean(precisions))


def test_wilcoxon_by_hand():
    # Five differences of one sign: 2 of the 32 ways to sign them are so extreme.
    assert metrics.wilcoxon(np.arange(6.0), np.zeros(6)) == pytest.approx(2 / 32)
    assert metrics.wilcoxon(np.ones(3), np.ones(3)) is None


def test_pairs_by_hand(corpus):
    gold = pd.DataFrame(
        [
            ("wed", "marry", 1, 9),
            ("shoot", "kill", 0, 5),
            ("wed", "kill", 0, 1),
            ("zzz", "kill", 1, 3),
        ],
        columns=["narrow", "broad", "label", "score"],
    )

    directed, symmetric = corpus.evaluate_pairs(gold, measures=["weedsprec", "lin"]).itertuples()

    # The unknown pair comes last, so the true ones are first and fourth.
    assert directed.average_precision == pytest.approx((1 + 2 / 4) / 2)
    assert directed.average_precision_low <= 0.75 <= directed.average_precision_high
    assert directed.spearman == pytest.approx(0.8)
    assert (directed.coverage, directed.direction, symmetric.direction) == (0.75, 1, 0)


@pytest.mark.parametrize(
    ("extra", "message"), [({}, "needs a column `label`"), ({"label": ["maybe"]}, "row 1.*'maybe'")]
)
def test_pairs_need_labels(corpus, extra, message):
    with pytest.raises(ordersql.InputError, match=message):
        corpus.evaluate_pairs(pd.DataFrame({"narrow": ["wed"], "broad": ["marry"], **extra}))


SENTENCES = [
    ("They marry, and so are wed.", ["Wedding"]),
    ("They elope, and so are wed.", ["Wedding"]),
    ("Wed was short for Wednesday.", []),
    ("They tie the knot.", ["Wedding"]),
    ("They tie the string.", []),
    ("They said yes.", ["Wedding"]),
    ("They shoot him.", ["Killing"]),
]
SEEDS = "event,seed\nWedding,marry\nWedding,elope\nKilling,kill\n"


@pytest.fixture
def gold(tmp_path):
    lines = [json.dumps({"text": text, "events": events}) for text, events in SENTENCES]
    (tmp_path / "gold.jsonl").write_text("\n".join(lines))
    (tmp_path / "gold.seeds.csv").write_text(SEEDS)
    return tmp_path / "gold.jsonl"


def test_events_by_hand(corpus, gold):
    rows = corpus.evaluate_events(gold, measures="weedsprec", details=True)

    # Both sentences with a seed go, though elope is no term. Of the two weddings left, one is
    # found second and the other never.
    assert rows.values.tolist() == [["Killing", 1, 1], ["Wedding", 2, (1 / 2 + 0) / 2]]


def test_the_filter_drops_events_that_no_measure_finds(corpus, gold, cli):
    options = ["--measure", "weedsprec", "--top", 1, "--db", corpus.path]

    result = cli("evaluate", "events", gold, *options)

    row = corpus.evaluate_events(gold, measures="weedsprec", top=1).iloc[0]
    assert (row.events, row["map"], row.filtered_events, row.filtered_map) == (2, 0.5, 1, 1)
    assert result.stdout.splitlines()[2].split()[:3] == ["weedsprec", "2", "0.5000"]


def test_events_need_enough_mentions(corpus, gold):
    with pytest.raises(ordersql.NoEvidenceError, match="--min-mentions"):
        corpus.evaluate_events(gold, min_mentions=3)


def test_categories_by_hand(corpus):
    texts = ["marry", "wed", "kill", "shoot", "nothing"]
    documents = pd.DataFrame({"text": texts, "labels": ["marry", "marry", "kill", "kill; x", ""]})

    plain, expanded = corpus.evaluate_categories(documents, measures="balapinc").itertuples()

    # The category x has no known seed, and finds nothing.
    assert (plain.map, plain.accuracy) == (pytest.approx(1 / 3), 0.5)
    assert (expanded.map, expanded.accuracy) == (pytest.approx(2 / 3), 1)


def test_the_evaluations_use_the_lists_of_expand(demo):
    database = demo._database
    names = dict(database.rows("select term_id, term from _osql.terms").values)
    seed = find_terms(database, ["food"])["food"].term_id

    found = retrieval.expansions(database, [seed], MEASURES, 7)

    for measure, matrix in found.items():
        listed = {
            names[term]: score for term, score in zip(matrix.indices, matrix.data, strict=True)
        }
        assert listed == dict(demo.expand("food", measure, 7).values)
