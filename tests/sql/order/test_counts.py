import random
from itertools import combinations, permutations

import duckdb
import pandas as pd
import pytest

from tests.order import oracle

TERMS = ["a", "b", "c", "d", "a b", "b a", "a a", "a b c", "e", "unseen", "a unseen"]
GAPS = [None, 0, 1, 3]


@pytest.fixture(scope="module")
def documents():
    rng = random.Random(0)
    words, weights = "abcde.", [8, 6, 4, 3, 0.3, 2]
    return [" ".join(rng.choices(words, weights, k=rng.randint(1, 16))) for _ in range(80)]


@pytest.fixture(scope="module")
def corpus(corpus_of, documents):
    return corpus_of(*documents, features="none", language="none")


def test_df_and_probability_equal_brute_force_on_a_column(corpus, documents):
    rng = random.Random(1)
    queries = [(rng.choices(TERMS[:-1], k=rng.randint(1, 4)), gap) for gap in GAPS * 100]
    frame = pd.DataFrame(queries, columns=["terms", "gap"]).astype({"gap": "Int64"}).reset_index()

    rows = corpus.sql(
        "select df(terms, max_gap := gap), sequence_probability(terms, max_gap := gap) "
        "from queries order by index",
        queries=frame,
    ).fetchall()

    expected = [oracle.df(documents, *query) for query in queries]
    assert len(set(expected)) > 20
    assert rows == [(count, count / 80) for count in expected]


@pytest.mark.parametrize("gap", GAPS)
@pytest.mark.parametrize("terms", [["a", "a", "a"], ["a a", "a"], ["b", "a b", "c"]], ids=str)
def test_df_of_constants_equals_brute_force(corpus, documents, terms, gap):
    found = corpus.sql("select df($1, max_gap := $2)", [terms, gap]).fetchall()

    assert found == [(oracle.df(documents, terms, gap),)]


@pytest.mark.parametrize("gap", [*GAPS, 2, 10**12])
def test_precedence_has_every_ordered_pair(corpus, documents, gap):
    rows = corpus.sql("from precedence($1, max_gap := $2)", [TERMS, gap]).fetchall()

    counts = {pair: oracle.df(documents, pair, gap) for pair in permutations(TERMS, 2)}
    assert rows == [(*pair, count, count / 80) for pair, count in counts.items()]


def test_ngd_equals_the_formula(corpus, documents):
    pairs = [*permutations(TERMS, 2), ("a", "a")]
    frame = pd.DataFrame(pairs, columns=["x", "y"]).reset_index()

    rows = corpus.sql("select ngd(x, y) from pairs order by index", pairs=frame).fetchall()

    assert [ngd for (ngd,) in rows] == pytest.approx([oracle.ngd(documents, *p) for p in pairs])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("query_terms", "max_gap"),
        ("other_term", "one_term"),
        ("most_tokens", "spans"),
        ("word", "position"),
        ("doc_id", "n_documents"),
        ("_terms", "_text"),
        ("_term", "_doc"),
        ("_df", "_gap"),
    ],
)
def test_a_users_column_names_change_no_answer(corpus, documents, one, other):
    pairs = list(combinations(["a", "a b", "c", "d"], 2))
    terms = f"[{one}, {other}]"

    rows = corpus.sql(
        f"select df({terms}), sequence_probability({terms}, max_gap := 1), ngd({one}, {other}) "
        f"from mine order by {one}, {other}",
        mine=pd.DataFrame(pairs, columns=[one, other]),
    ).fetchall()

    assert rows == [
        pytest.approx(
            (oracle.df(documents, p), oracle.df(documents, p, 1) / 80, oracle.ngd(documents, *p))
        )
        for p in pairs
    ]


def test_null_gives_null(corpus):
    calls = "df(['a', null]), df(null), sequence_probability([null]), ngd('a', null)"

    assert corpus.sql(f"select {calls}").fetchall() == [(None,) * 4]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("select df([])", "list of terms is empty"),
        ("select df(['a', ' '])", "a term is empty"),
        ("select df(['a', 'b'], max_gap := -1)", "max_gap must be 0 or more"),
        ("from precedence(['a', 'b'], max_gap := -1)", "max_gap must be 0 or more"),
    ],
)
def test_sql_raises_its_own_errors(corpus, query, message):
    with pytest.raises(duckdb.Error, match=message):
        corpus.sql(query).fetchall()


# Document, terms, max_gap, df. No two documents share a word of a query.
CASES = [
    ("q", ["q", "q"], None, 0),
    ("q", ["q"], None, 1),
    ("k j l k", ["j", "k", "l"], None, 0),
    ("k j l k", ["k", "j", "k"], None, 1),
    ("new york", ["new york", "york"], None, 0),
    ("new york", ["NEW", "York"], None, 1),
    ("It is solar. System two", ["solar system"], None, 0),
    ("It is solar. System two", ["solar", "system"], None, 1),
    ("lunar\nmodule", ["lunar module"], None, 1),
    ("m x x n m n", ["m", "n"], 0, 1),
    ("C, then C++, then C#", ["c#", "c"], None, 0),
    ("C, then C++, then C#", ["c", "c++", "c#"], None, 1),
    ("I don’t know", ["don't"], None, 1),
    ("Monday's plan", ["monday"], None, 1),
    ("Monday's plan", ["plans"], None, 0),
    ("a semi-arid plain", ["semi arid"], None, 1),
    ("a semi-arid plain", ["semi-arid"], None, 1),
    ("1,000 or 3.14", ["000"], None, 0),
    ("1,000 or 3.14", ["3.14"], None, 1),
    ("cafe\u0301", ["café"], None, 1),
    ("ΟΔΟΣ", ["οδος"], None, 1),
    ("春夏秋冬", ["春", "秋"], None, 1),
    ("春夏秋冬", ["秋", "春"], None, 0),
    ("null, NA, nan, true", ["null", "NA", "nan", "true"], None, 1),
    ("o'clock 5% y;z [bold] $w$ <b>", ["o'clock", "5%", "y;z", "[bold]", "$w$", "<b>"], None, 1),
    ("o'clock 5% y;z [bold] $w$ <b>", ["o%"], None, 0),
]


def test_df_on_awkward_text(corpus_of):
    corpus = corpus_of(*dict.fromkeys(case[0] for case in CASES), features="none")
    frame = pd.DataFrame([case[1:3] for case in CASES], columns=["terms", "gap"]).reset_index()

    rows = corpus.sql("select df(terms, max_gap := gap) from t order by index", t=frame).fetchall()

    assert [(*case[:3], df) for case, (df,) in zip(CASES, rows, strict=True)] == CASES


def test_ngd_by_hand(corpus_of):
    corpus = corpus_of("x y a b", "x y b", "x y b c", "x y b", *["x y"] * 4, features="none")

    rows = corpus.sql("select ngd('a', 'b'), ngd('a', 'c'), ngd('x', 'y')").fetchall()

    # (log 4 - log 1) / (log 8 - log 1); no document in common; both in every document.
    assert rows == [(pytest.approx(2 / 3), None, None)]
