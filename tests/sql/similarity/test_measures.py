import itertools
import re

import duckdb
import pandas as pd
import pytest
import scipy.stats
from hypothesis import given, settings
from hypothesis import strategies as st

from ordersql.expansion.measures import MEASURES
from ordersql.support.resources import sql_text
from tests.expansion import oracle

INCLUSION = [measure for measure in MEASURES if measure != "hybrid"]


def close(expected):
    return pytest.approx(expected, abs=1e-7)


@pytest.fixture(scope="module", params=[(1, 30, 12, 10, 1, 1), (2, 40, 90, 40, 10, 12)])
def world(request, loaded):
    *shape, min_term_count, min_feature_count = request.param
    counts = oracle.random_counts(*shape)
    limits = {"min_term_count": min_term_count, "min_feature_count": min_feature_count}
    return loaded(counts, counts=True, **limits), oracle.vectors(counts, **limits)


@pytest.fixture(scope="module")
def crowd(loaded):
    """More terms share a feature with `hub` than a balanced measure ranks."""
    hub = pd.DataFrame({"term": "hub", "feature": [f"f{n}" for n in range(20)], "count": 5})
    by_hand = [("u", "g1", 1), *(("v", f"g{n}", 1) for n in (1, 2, 3, 4))]
    by_hand += [("w", "g2", 1), ("w", "g3", 2), ("w", "g4", 3), ("V", "g9", 1)]
    parts = [oracle.random_counts(3, 1500, 40, 14), hub, pd.DataFrame(by_hand, columns=hub.columns)]
    counts = pd.concat(parts)
    return loaded(counts, counts=True, min_term_count=1, min_feature_count=1), oracle.vectors(
        counts
    )


def test_weights_and_ranks_match_the_oracle(world):
    corpus, vectors = world

    rows = corpus.sql("select term, feature, weight, rank from terms, features(term)").fetchall()

    assert {(term, feature, rank): weight for term, feature, weight, rank in rows} == close(
        {
            (term, feature, rank): weight
            for term, vector in vectors.items()
            for rank, (feature, weight) in enumerate(vector.items(), 1)
        }
    )


def test_every_pair_matches_the_oracle_in_a_batch_and_on_columns(world):
    corpus, vectors = world
    pairs = pd.DataFrame(itertools.product(vectors, repeat=2), columns=["narrow", "broad"])
    calls = ", ".join(f"{name}(narrow, broad) as {name}" for name in MEASURES)

    batch = corpus.sql("from score_pairs('my')", my=pairs).df()
    columns = corpus.sql(f"select narrow, broad, {calls} from my", my=pairs).df()

    assert batch[["narrow", "broad"]].values.tolist() == pairs.values.tolist()
    assert pairs.merge(columns).values.tolist() == batch.values.tolist()
    for row in batch.to_dict("records"):
        expected = oracle.measures(vectors[row["narrow"]], vectors[row["broad"]])
        assert {name: row[name] for name in INCLUSION} == close(expected)
        assert row["hybrid"] == row["balapinc"]


@settings(max_examples=8)
@given(data=st.data())
def test_the_shares_of_the_features_add_up_to_each_score(world, data):
    corpus, vectors = world
    u, v = (data.draw(st.sampled_from(sorted(vectors))) for _ in "uv")

    shares = corpus.sql("from shared_features(?, ?)", [u, v]).df()

    assert list(shares.feature) == [feature for feature in vectors[u] if feature in vectors[v]]
    assert shares[INCLUSION].sum().to_dict() == close(oracle.measures(vectors[u], vectors[v]))


@settings(max_examples=15)
@given(data=st.data(), measure=st.sampled_from(INCLUSION), broader=st.booleans())
def test_expansion_adds_up_the_scores_of_its_seeds(world, data, measure, broader):
    corpus, vectors = world
    seeds = data.draw(st.lists(st.sampled_from(sorted(vectors)), min_size=1, max_size=3))

    rows = corpus.sql("from expand(?, ?, null, ?)", [seeds, measure, broader]).fetchall()

    def score(term, seed):
        u, v = (seed, term) if broader else (term, seed)
        return oracle.measures(vectors[u], vectors[v])[measure]

    totals = {term: sum(score(term, seed) for seed in set(seeds)) for term in vectors}
    assert dict(rows) == close({t: s for t, s in totals.items() if s and t not in seeds})
    assert rows == sorted(rows, key=lambda row: (-row[1], row[0]))


def test_only_balanced_measures_stop_at_the_thousand_nearest_by_lin(crowd):
    corpus, vectors = crowd
    lin = {term: oracle.measures(vector, vectors["hub"])["lin"] for term, vector in vectors.items()}
    near = sorted((t for t in lin if lin[t] and t != "hub"), key=lambda t: (-round(lin[t], 12), t))

    def expanded(measure):
        return set(corpus.sql(f"from expand('hub', '{measure}', null)").df().term)

    assert len(near) > 1000
    assert expanded("balapinc") == set(near[:1000])
    assert expanded("apinc") == set(near)
    assert corpus.sql("select balapinc(?, 'hub') > 0", [near[-1]]).fetchall() == [(True,)]


def test_apinc_by_hand(crowd):
    query = "select apinc('u', 'v'), apinc('v', 'v'), apinc('u', 'hub'), apinc('u', 'zzz')"

    assert crowd[0].sql(query).fetchall() == [(close(0.8), close(0.5), 0, None)]


def test_an_exact_spelling_wins_over_another_case(crowd):
    query = "select lin('V', 'v'), lin('U', 'u'), lin(null, 'u')"

    assert crowd[0].sql(query).fetchall() == [(0, 1, None)]


def test_a_batch_keeps_repeats_and_unknown_terms(crowd):
    pairs = pd.DataFrame({"narrow": ["u", "zzz", None, "u"], "broad": "v"})

    rows = crowd[0].sql("select narrow, apinc from score_pairs('my')", my=pairs).fetchall()

    assert rows == [("u", close(0.8)), ("zzz", None), (None, None), ("u", close(0.8))]


@pytest.mark.parametrize("measure", MEASURES)
def test_each_listed_measure_ranks_by_the_macro_of_its_name(demo, measure):
    query = f"select score, {measure}(term, 'food') from expand('food', '{measure}', 1)"

    ((ranked_by, scored),) = demo.sql(query).fetchall()

    assert ranked_by == scored > 0
    assert re.search(rf"\b{measure}\b", sql_text("similarity/expand").partition("-- top")[0])


def test_slqs_compares_the_median_entropies_of_typical_features(world):
    corpus, vectors = world
    rows = corpus.sql("select term, f.* from terms, features(term) as f order by rank").df()
    entropy = rows.groupby("feature")["count"].agg(scipy.stats.entropy)
    typical = rows.assign(lmi=rows["count"] * rows.weight).sort_values(
        "lmi", ascending=False, kind="stable"
    )
    median = typical.groupby("term").feature.agg(lambda names: entropy[names[:3]].median())
    pairs = pd.DataFrame(itertools.product(median.index[:4], repeat=2), columns=["term", "count"])

    found = corpus.sql("select *, slqs(term, count, 3) from my", my=pairs).fetchall()

    assert [score for *_, score in found] == close([1 - median[u] / median[v] for u, v, _ in found])
    assert corpus.sql("select slqs(?, 'unheard')", [next(iter(vectors))]).fetchall() == [(None,)]


def test_an_unknown_measure_is_an_error(crowd):
    with pytest.raises(duckdb.Error, match="There is no measure 'lynn'"):
        crowd[0].sql("from expand('v', measure := 'lynn')").fetchall()


@pytest.fixture
def plain(demo):
    with duckdb.connect() as connection:
        connection.execute(f"attach '{demo.path}' as corpus (read_only); use corpus")
        yield connection


def test_the_number_of_threads_changes_no_score(plain):
    query = (
        "with pairs (narrow, broad) as (select a.term, b.term from terms a, terms b order by all)"
        " from score_pairs('pairs')"
    )
    answers = []
    for threads in (1, 4):
        plain.execute(f"set threads = {threads}")
        answers.append(plain.execute(query).fetchall())

    assert answers[0] == answers[1]


@pytest.mark.parametrize("names", [("term", "key"), ("narrow_id", "term_id"), ("broad", "narrow")])
def test_the_callers_names_are_not_captured(plain, names):
    first, second = names
    plain.execute("create temp table terms as select 1 as term_id")
    plain.execute(f"create temp table my as select 'juice' as {first}, 'food' as {second}")
    for call in (
        "(select hybrid({}, {}))",
        "similarity({}, {})",
        "shared_features({}, {})",
        "hybrid_signals({}, {})",
        "expand([{}, {}], 'hybrid')",
    ):
        constant = plain.execute(f"from {call} order by all".format("'juice'", "'food'")).fetchall()
        lateral = f"select x.* from my, {call} as x order by all".format(first, second)
        assert constant
        assert plain.execute(lateral).fetchall() == constant
