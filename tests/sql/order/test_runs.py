import shutil

import duckdb
import pytest

import ordersql

NEAR = {"phrase", "sentence", "passage", "document"}  # the kinds of a gap of up to 8 tokens


@pytest.fixture(scope="module")
def corpus(corpus_of):
    return corpus_of(
        "red, green and blue",
        "major general, then general",
        "egg",
        "larva",
        "eggs hatch larvae",
        "walk and walked",
        "dinner comes after lunch",
        "stir, then pour",
        "warm, even hot",
        "huge, or at least big",
        "ohio lies between indiana and pennsylvania",
        "tick tock. tick tock.",
        "tick tock",
        "ping pong " + "x " * 2100 + "ping pong",
        *(f"from{gap} {'x ' * gap}to{gap}" for gap in (8, 9, 25, 26, 100, 101)),
        *["March April May"] * 3,
        "April or may",
        "paint subsequent to sand",
        features="none",
    )


def runs(corpus, *terms):
    return corpus.sql("from runs(?)", [list(terms)]).fetchall()


def kinds(corpus, *terms):
    """The kinds of the runs that hold exactly these terms in this order."""
    return {kind for kind, found, *_ in runs(corpus, *sorted(terms)) if found == list(terms)}


def test_a_list_gives_a_row_for_each_kind_that_it_fits(corpus):
    whole = ["document", "list", "passage", "phrase", "sentence", "series"]

    assert runs(corpus, "Blue", "green", "red") == [
        ("topic", ["red", "green", "Blue"], 1, 3**2),
        *((kind, ["red", "green", "Blue"], 1, 1) for kind in whole),
        ("commas", ["red", "green"], 1, 1),
    ]


@pytest.mark.parametrize(
    ("gap", "lost"),
    [(8, 0), (9, 1), (25, 1), (26, 2), (100, 2), (101, 3)],
)
def test_the_gap_decides_the_kind(corpus, gap, lost):
    expected = ["phrase", "sentence", "passage", "document"][lost:]

    assert kinds(corpus, f"from{gap}", f"to{gap}") == set(expected)


def test_a_longer_term_consumes_the_one_inside_it(corpus):
    assert kinds(corpus, "major general", "general") >= NEAR | {"list"}
    assert runs(corpus, "major general", "major") == []


def test_each_inflected_mention_halves_the_weight(corpus):
    assert runs(corpus, "larva", "egg") == [(k, ["egg", "larva"], 1, 0.25) for k in sorted(NEAR)]


def test_two_forms_of_a_word_stay_apart_when_both_are_terms(corpus):
    assert ("list", ["walk", "walked"], 1, 1) in runs(corpus, "walked", "walk")
    assert kinds(corpus, "walked", "walk") == set()


def test_among_names_a_mention_in_lower_case_counts_a_quarter(corpus):
    assert ("list", ["april", "may"], 1, 0.25) in runs(corpus, "march", "april", "may")


def test_a_run_counts_once_in_a_document_or_in_2000_tokens(corpus):
    assert ("phrase", ["tick", "tock"], 2, 2) in runs(corpus, "tick", "tock")
    assert ("phrase", ["ping", "pong"], 2, 2) in runs(corpus, "ping", "pong")


@pytest.mark.parametrize(
    ("terms", "kind"),
    [
        (("stir", "pour"), "sequence"),
        (("lunch", "dinner"), "sequence"),
        (("warm", "hot"), "intensity"),
        (("big", "huge"), "intensity"),
        (("indiana", "ohio", "pennsylvania"), "between"),
    ],
)
def test_cues_give_the_direction(corpus, terms, kind):
    assert kind in kinds(corpus, *terms)
    assert kind not in kinds(corpus, *reversed(terms))


def test_terms_that_never_meet_have_no_runs(corpus):
    assert runs(corpus, "red", "warm", "unseen") == []


@pytest.mark.parametrize(("language", "applies"), [("en", True), (None, True), ("de", False)])
def test_a_users_cue_applies_in_its_language(corpus, tmp_path, language, applies):
    path = shutil.copy(corpus.path, tmp_path / "mine.duckdb")
    with duckdb.connect(path) as connection:
        connection.execute(
            "insert into osql_user.order_cues values ('Subsequent to', 'backward', ?)", [language]
        )

    with ordersql.connect(path) as mine:
        found = kinds(mine, "sand", "paint")
    assert found == (NEAR | {"sequence", "range"} if applies else set())
