import pickle
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from ordersql import DatabaseError, InputError, NoEvidenceError, OrdinalEncoder

STAGES = ["pupa", "egg", "larva"]
NAN = np.nan


@pytest.fixture(scope="module")
def db(corpus_of):
    texts = [*["seed, sprout, plant", "egg, larva, pupa"] * 8, "tea" + " and so on." * 40 + " jam"]
    return corpus_of(*texts, features="none").path


@pytest.fixture(autouse=True)
def no_default_corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ORDERSQL_DB", raising=False)


def column(*values):
    return pd.DataFrame({"x": values})


def test_it_passes_the_checks_of_scikit_learn():
    check_estimator(OrdinalEncoder(), on_skip=None)


def test_it_works_in_a_pipeline_with_names(db):
    frame = pd.DataFrame(
        {"n": [10, 9, 100], "crop": ["seed", "plant", "sprout"], "z": 0}, [4, 2, 7]
    )
    columns = make_column_transformer((OrdinalEncoder(db), ["crop", "n"]))
    model = make_pipeline(columns, LinearRegression()).set_output(transform="pandas")

    encoded = model.fit(frame, [0, 2, 1])[0].transform(frame)

    assert encoded.to_dict() == {
        "ordinalencoder__crop": {4: 0, 2: 2, 7: 1},
        "ordinalencoder__n": {4: 1, 2: 0, 7: 2},
    }


def test_a_pickle_needs_no_corpus_and_codes_turn_back(db, tmp_path):
    copy = shutil.copy(db, tmp_path / "copy.duckdb")
    saved = pickle.dumps(OrdinalEncoder(copy).fit([["plant", 2.5], ["seed", 10], ["sprout", 1]]))
    copy.unlink()
    encoder = pickle.loads(saved)

    codes = encoder.transform([[" PLANT", 10], [None, 1.0]])

    assert_array_equal(codes, [[2, 2], [NAN, 0]])
    assert encoder.inverse_transform(codes).tolist() == [["plant", 10], [None, 1]]
    with pytest.raises(InputError, match=r"code 0\.5"):
        encoder.inverse_transform([[0.5, 0]])
    with pytest.raises(DatabaseError):
        encoder.fit([[1]])


def test_without_a_corpus_labels_and_numbers_are_encoded():
    frame = pd.DataFrame({"age": ["45+", "5-17", "18-44"], "n": ["10", "9", "-1"]})

    assert OrdinalEncoder().fit_transform(frame).tolist() == [[2, 2], [0, 1], [1, 0]]


@pytest.mark.parametrize("name", ["x", 0])
def test_your_own_order_wins(db, name):
    encoder = OrdinalEncoder(db, orders={name: ["pupa", "moth", "larva", "egg"]})

    assert encoder.fit_transform(column(*STAGES)).tolist() == [[0], [3], [2]]


def test_an_ordered_categorical_keeps_its_order(db):
    frame = pd.DataFrame({"x": pd.Categorical(STAGES, STAGES, ordered=True)})

    assert OrdinalEncoder(db).fit_transform(frame).tolist() == [[0], [1], [2]]


def test_an_unsure_column_is_an_error_unless_allowed(db, caplog):
    with pytest.raises(NoEvidenceError, match=r"(?s)Column 'x'.*orders="):
        OrdinalEncoder(db).fit(column("tea", "jam"))
    with pytest.raises(NoEvidenceError, match="qzx"):
        OrdinalEncoder(db, unsure="guess").fit(column("tea", "qzx"))

    guessed = OrdinalEncoder(db, unsure="guess").fit(column("jam", "tea"))
    spelled = OrdinalEncoder(db, unsure="alphabetical", non_answers="missing")

    assert guessed.categories_[0].tolist() == ["tea", "jam"]
    assert "unsure='guess'" in caplog.text
    assert_array_equal(spelled.fit_transform(column("tea", "Refused", "qzx")), [[1], [NAN], [0]])


@pytest.mark.parametrize("orders", [None, {"x": ["egg", "larva", "pupa"]}])
@pytest.mark.parametrize("label", ["#N/A", "Don't know"])
def test_non_answers_are_missing_only_when_asked(db, orders, label):
    frame = column(label, *STAGES)
    with pytest.raises(InputError, match="non_answers='missing'"):
        OrdinalEncoder(db, orders=orders).fit(frame)

    encoder = OrdinalEncoder(db, orders=orders, non_answers="missing", encoded_missing_value=-1)

    assert encoder.fit_transform(frame).tolist() == [[-1], [2], [0], [1]]


def test_an_unknown_value_is_an_error_or_has_its_own_code(db):
    encoder = OrdinalEncoder(db).fit(column(*STAGES))
    with pytest.raises(InputError, match="'moth'"):
        encoder.transform(column("moth"))

    encoder.set_params(handle_unknown="use_encoded_value", unknown_value=-1)

    assert_array_equal(encoder.transform(column("moth", None, "pupa")), [[-1], [NAN], [2]])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"unsure": "yes"}, "`unsure` must be"),
        ({"unknown_value": 1}, "no category"),
        ({"orders": {"y": [1, 2]}}, "names the column 'y'"),
        ({"orders": {"x": [1, 1.0]}}, "twice"),
        ({"orders": {"x": [1]}}, "'2', which its order lacks"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(InputError, match=message):
        OrdinalEncoder(**options).fit(column(1, 2))


def test_scikit_learn_is_needed_only_by_the_encoder():
    code = "import sys; sys.modules['sklearn'] = None; from ordersql import *; import ordersql"

    result = subprocess.run(
        [sys.executable, "-c", f"{code}; ordersql.OrdinalEncoder"], capture_output=True, text=True
    )

    assert "needs the `sklearn` extra" in result.stderr
