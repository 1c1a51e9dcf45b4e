"""Each signal of `hybrid` moves the score its own way, while all the others stand still."""

import shutil

import duckdb
import pytest

EAST, NORTH = [127, *[0] * 63], [0, 127, *[0] * 62]
WEST = [-127, *[0] * 63]
UNKNOWN = [0] * 64

PROFILE = {
    "noun_share": 0,
    "verb_share": 0,
    "as_narrow": 0,
    "as_broad": 0,
    "own": UNKNOWN,
    "above": UNKNOWN,
    "below": UNKNOWN,
}
PLAIN = {
    **{f"{side}.{column}": value for side in "uv" for column, value in PROFILE.items()},
    "u.family_id": 0,
    "v.family_id": 1,
    "u.count": 100,
    "v.count": 100,
    "strength": 0,
    "share": 0,
    "apinc": 0.01,
    "cosine": 0.01,
}
# In each of these, one route has nearly all of the odds.
KIND = PLAIN | {"share": 1, "apinc": 0.0001}
LIKENESS = PLAIN | {"apinc": 0.4, "cosine": 0.5, "v.verb_share": 1}

RAISING = {
    "pattern matches": (KIND, {"strength": 5}),
    "smoothed pattern share": (KIND | {"share": 0.1}, {"share": 0.5}),
    "u like v's hyponyms": (KIND | {"u.own": EAST}, {"v.below": EAST}),
    "u's hypernyms like v's hyponyms": (KIND | {"u.above": EAST}, {"v.below": EAST}),
    "v as a hypernym": (KIND, {"v.as_broad": 10}),
    "v is a noun": (KIND, {"v.noun_share": 0.3}),
    "cosine, for a kind": (KIND, {"cosine": 0.1}),
    "cosine, for a likeness": (LIKENESS, {"cosine": 0.9}),
    "apinc, for a likeness": (LIKENESS, {"apinc": 0.5}),
    "u like v": (LIKENESS | {"u.own": EAST, "v.own": WEST}, {"v.own": NORTH}),
    "same word family": (LIKENESS, {"u.family_id": 1}),
    "v is a verb, for a likeness": (LIKENESS | {"v.verb_share": 0.1}, {"v.verb_share": 1}),
    "u is a verb": (LIKENESS, {"u.verb_share": 1}),
}
LOWERING = {
    "apinc, for a kind": (KIND | {"cosine": 0}, {"apinc": 0.4}),
    "u like v's hypernyms": (KIND | {"u.own": EAST}, {"v.above": EAST}),
    "u as a hyponym": (KIND, {"u.as_narrow": 10}),
    "v as a hyponym, for a kind": (KIND, {"v.as_narrow": 10}),
    "v as a hyponym, for a likeness": (LIKENESS, {"v.as_narrow": 10}),
    "u like v, squared": (KIND | {"u.own": EAST}, {"v.own": EAST}),
    "count of v": (LIKENESS, {"v.count": 10_000}),
    "v is a verb, for a kind": (KIND, {"v.verb_share": 1}),
}


@pytest.fixture(scope="module")
def scratch(demo, tmp_path_factory):
    with duckdb.connect(shutil.copy(demo.path, tmp_path_factory.mktemp("hybrid"))) as connection:
        yield connection


def odds(scratch, facts):
    """Of one term → another, once the tables say just these facts of them."""
    ids = scratch.execute("select min(term_id), max(term_id) from _osql.terms").fetchall()[0]
    scratch.execute("truncate _osql.profiles; truncate _osql.matches; truncate _osql.shares")
    columns = ["family_id", *PROFILE]
    for term_id, side in zip(ids, "uv", strict=True):
        scratch.execute(
            f"insert into _osql.profiles (term_id, {', '.join(columns)}) "
            f"values (?{', ?' * len(columns)})",
            [term_id, *(facts[f"{side}.{column}"] for column in columns)],
        )
        scratch.execute(
            "update _osql.terms set count = ? where term_id = ?", [facts[f"{side}.count"], term_id]
        )
    scratch.execute(
        "insert into _osql.matches values (?, ?, '', 1, ?, '')", [*ids, facts["strength"]]
    )
    scratch.execute("insert into _osql.shares values (?, ?, ?)", [*ids, facts["share"]])
    (score,) = scratch.execute(
        "with pair (narrow_id, broad_id, lin, balapinc, apinc, cosine) as "
        "(select ?::integer, ?::integer, 0.1, 0.1, ?::double, ?::double) "
        "select hybrid from _osql.with_hybrid('pair')",
        [*ids, facts["apinc"], facts["cosine"]],
    ).fetchall()[0]
    return score / (1 - score)


@pytest.mark.parametrize("signal", RAISING)
def test_a_signal_raises_the_score(scratch, signal):
    facts, change = RAISING[signal]

    assert odds(scratch, facts | change) > 1.05 * odds(scratch, facts)


@pytest.mark.parametrize("signal", LOWERING)
def test_a_signal_lowers_the_score(scratch, signal):
    facts, change = LOWERING[signal]

    assert odds(scratch, facts | change) < 0.95 * odds(scratch, facts)


@pytest.mark.parametrize(
    "evidence", [{"share": 0.01}, {"apinc": 0.2, "cosine": 0.3}], ids=["kind", "likeness"]
)
def test_the_constant_keeps_middling_evidence_unlikely(scratch, evidence):
    assert odds(scratch, PLAIN | evidence) < 0.02


def test_weights_are_found_by_name_not_by_position(scratch):
    facts = LIKENESS | {"strength": 2, "share": 0.5, "u.own": EAST, "v.below": EAST}
    before = odds(scratch, facts)

    scratch.execute(
        "begin; create table _osql.shuffled as from _osql.hybrid_weights() order by signal;"
        "create or replace macro _osql.hybrid_weights() as table from _osql.shuffled"
    )
    after = odds(scratch, facts)
    scratch.execute("rollback")

    assert after == before


def test_every_signal_has_one_weight_and_every_weight_a_signal(demo):
    weighed = demo.sql("select signal from _osql.hybrid_weights()").fetchall()

    computed = demo.sql(
        "with pair as (from _osql.typed_measures('juice', 'food')) "
        "select unnest(signals).signal from _osql.signals('pair')"
    ).fetchall()

    assert sorted(computed) == sorted(weighed) == sorted(set(weighed))
