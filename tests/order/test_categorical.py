import numpy as np
import pandas as pd
import pytest

from ordersql import InputError, NoEvidenceError, UnknownTermError

SCALE = ["low", "medium", "very high"]


@pytest.fixture(scope="module")
def corpus(corpus_of):
    return corpus_of(
        *["low, medium, very high"] * 5,
        *["left, centre, right", "right, centre, left"] * 3,
        *["start, tea, coffee, stop", "start, coffee, tea, stop"] * 3,
        *["null, NA, nan"] * 5,
        "hermit",
        features="none",
    )


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_values_index_name_and_missing_values_are_kept(corpus, dtype):
    series = pd.Series(["very high", None, "low", "medium", np.nan], [7, 7, 3, 1, 0], dtype, "risk")

    result = corpus.categorical(series)

    assert result.cat.ordered
    assert list(result.cat.categories) == SCALE
    assert result.cat.codes.tolist() == [2, -1, 0, 1, -1]
    assert (result.name, list(result.index)) == ("risk", [7, 7, 3, 1, 0])


def test_a_wrong_order_and_unused_categories_are_replaced(corpus):
    series = pd.Series(SCALE, dtype=pd.CategoricalDtype(["unused", *SCALE[::-1]], ordered=True))

    assert list(corpus.categorical(series).cat.categories) == SCALE


def test_words_that_look_missing_are_values(corpus):
    assert corpus.categorical(["nan", "null", "NA"]).cat.codes.tolist() == [2, 0, 1]


def test_spellings_of_one_value_become_its_commonest(corpus, caplog):
    series = pd.Series(["low ", "Low", "very  high", "Low", None, "medium", "LOW", "very high"])

    result = corpus.categorical(series, first="low")

    assert list(result.cat.categories) == ["Low", "medium", "very high"]
    assert result.cat.codes.tolist() == [0, 0, 2, 0, -1, 1, 0, 2]
    assert "'low '" in caplog.text
    assert series[0] == "low "


@pytest.mark.parametrize(
    ("values", "codes"), [([], []), ([None], [-1]), (["Odd", "odd", None], [0, 0, -1])]
)
def test_fewer_than_two_values_need_no_evidence(corpus, values, codes):
    result = corpus.categorical(values)

    assert result.cat.ordered
    assert result.cat.codes.tolist() == codes


@pytest.mark.parametrize("line", [["left", "centre", "right"], ["right", "centre", "left"]])
def test_a_doubtful_direction_needs_first(corpus, line):
    with pytest.raises(NoEvidenceError, match="Pass first='left' or first='right'"):
        corpus.categorical(line)

    assert list(corpus.categorical(sorted(line), first=line[0]).cat.categories) == line


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        ([*SCALE, "meduim"], UnknownTermError, r"Did you mean 'medium'\?.*series.replace"),
        ([*SCALE, "hermit"], NoEvidenceError, "'hermit'.*series.replace"),
        (["start", "tea", "coffee", "stop"], NoEvidenceError, "not separate 'coffee' and 'tea'"),
        ([*SCALE, " "], InputError, "blank.*non_answers='missing'"),
        ([*SCALE, 3], InputError, "holds 3, which is not text"),
        ("low", InputError, "Pass a DataFrame or one column"),
    ],
)
def test_a_value_that_cannot_be_placed_is_an_error(corpus, values, error, message):
    with pytest.raises(error, match=message):
        corpus.categorical(values)


def test_categories_are_trimmed(corpus):
    assert list(corpus.categorical([f" {value} " for value in SCALE]).cat.categories) == SCALE


@pytest.mark.parametrize("first", [None, "ash"])
def test_an_unsure_order_is_an_error_even_with_first(corpus_of, first):
    words = ["ash", "elm", "oak", "yew"]
    corpus = corpus_of((" and so on." * 40).join(words), features="none")

    with pytest.raises(NoEvidenceError, match="does not settle the order"):
        corpus.categorical(words, first=first)


def test_first_turns_a_sure_order_round_and_must_be_an_end(corpus):
    assert list(corpus.categorical(SCALE, first="Very High").cat.categories) == SCALE[::-1]
    with pytest.raises(InputError, match="Name 'low' or 'very high'"):
        corpus.categorical(SCALE, first="medium")


@pytest.mark.parametrize("label", ["NA", "NaN", "null", "#N/A", "-", "", "Don't know"])
def test_a_non_answer_becomes_missing_only_when_asked(corpus, label):
    with pytest.raises(InputError, match=f"'{label or '.blank.'}'.*non_answers='missing'"):
        corpus.categorical([label, *SCALE])

    result = corpus.categorical([label, *SCALE], non_answers="missing")

    assert result.cat.codes.tolist() == [-1, 0, 1, 2]


def test_a_frame_has_its_sure_columns_converted_and_the_rest_named(corpus, caplog):
    frame = pd.DataFrame(
        {
            "risk": ["medium", "very high", "low", None],
            "side": ["left", "right", "centre", "left"],
            "gaps": [*SCALE, "NA"],
            "mine": pd.Categorical([*SCALE, "low"], SCALE[::-1], ordered=True),
            "count": [1, 2, 3, 4],
        },
        index=[5, 5, 1, 0],
    )
    before = frame.copy()

    result = corpus.categorical(frame)

    assert result["risk"].cat.codes.tolist() == [1, 2, 0, -1]
    pd.testing.assert_frame_equal(result.drop(columns="risk"), before.drop(columns="risk"))
    pd.testing.assert_frame_equal(frame, before)
    assert [name for name in frame if f"'{name}':" in caplog.text] == ["side", "gaps", "mine"]

    asked = corpus.categorical(frame, first={"side": "right"}, non_answers="missing")

    assert asked["side"].cat.codes.tolist() == [2, 0, 1, 2]
    assert asked["gaps"].cat.codes.tolist() == [0, 1, 2, -1]


@pytest.mark.parametrize(
    ("values", "options", "message"),
    [
        (pd.DataFrame({"risk": SCALE}), {"first": "low"}, "name the column"),
        (pd.DataFrame({"risk": SCALE}), {"first": {"rsk": "low"}}, "no column 'rsk'"),
        (SCALE, {"first": {"risk": "low"}}, "must be a label"),
        (SCALE, {"non_answers": "drop"}, "'error' or 'missing'"),
    ],
)
def test_a_wrong_option_is_named(corpus, values, options, message):
    with pytest.raises(InputError, match=message):
        corpus.categorical(values, **options)
