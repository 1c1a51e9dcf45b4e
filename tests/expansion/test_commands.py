import json
import os
import subprocess
import sys

import pandas as pd
import pytest

import ordersql
from ordersql.expansion.measures import MEASURES


def test_expand_prints_what_the_method_returns(cli, demo):
    arguments = ["pears", "juice", "--measure", "lin", "--top", 3, "--broader", "--format", "json"]

    result = cli("expand", *arguments, "--db", demo.path)

    expected = demo.expand(["pear", "juice"], "lin", 3, broader=True)
    assert json.loads(result.stdout) == expected.to_dict("records")
    assert "Reading 'pears' as 'pear'" in result.stderr


def test_score_reads_pairs_from_a_pipe(cli, demo):
    pairs = "narrow,broad\njuice,food\nnull,food\n"

    result = cli("score", "--pairs", "-", "--format", "json", "--db", demo.path, input=pairs)

    known, unknown = json.loads(result.stdout)
    assert known == demo.score("juice", "food").to_dict("records")[0]
    assert unknown == {"narrow": "null", "broad": "food", **dict.fromkeys(MEASURES)}
    assert "1 of 2" in result.stderr


def test_explain_shows_features_and_signals(cli, demo):
    result = cli("score", "juice", "food", "--explain", "--top", 2, "--db", demo.path)

    assert demo.explain_score("juice", "food").features.feature[0] in result.stdout
    assert "smoothed pattern share" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "status"),
    [("score juice", 2), ("expand food --measure x", 2), ("score juice zzz", 1)],
)
def test_exit_status(cli, demo, arguments, status):
    assert cli(*arguments.split(), "--db", demo.path).returncode == status


@pytest.mark.parametrize("arguments", ["expand food --measure hybrid", "score juice food"])
def test_plain_commands_import_no_heavy_library(demo, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "ordersql", *arguments.split()]
    environment = os.environ | {"ORDERSQL_DB": str(demo.path)}

    result = subprocess.run(command, capture_output=True, text=True, env=environment, check=True)

    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert not imported & {"numpy", "pandas", "pyarrow", "scipy"}


def test_a_frame_of_pairs_scores_like_a_list(demo):
    pairs = [("juice", "food"), ("it's; 100%", "food"), ("food", "juice")]

    scores = demo.score(pd.DataFrame(pairs, columns=["narrow", "broad"]))

    assert scores.equals(demo.score(pairs))
    assert list(scores.balapinc.isna()) == [False, True, False]
    assert list(demo.score([], measures="lin").columns) == ["narrow", "broad", "lin"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda corpus: corpus.expand("foood"), "Did you mean 'food'"),
        (lambda corpus: corpus.expand("pupa-like thing"), "one by one"),
        (lambda corpus: corpus.expand([]), "at least one seed"),
        (lambda corpus: corpus.expand(" "), "empty"),
        (lambda corpus: corpus.expand(3), "must be text"),
        (lambda corpus: corpus.expand("food", "lynn"), "Choose from lin"),
        (lambda corpus: corpus.expand("food", top=0), "from 1"),
        (lambda corpus: corpus.score(("juice", "food")), "two terms"),
    ],
)
def test_mistakes_get_advice(demo, call, message):
    with pytest.raises(ordersql.InputError, match=message):
        call(demo)


def test_a_corpus_without_features_says_how_to_get_them(corpus_of):
    corpus = corpus_of("juice is a food", features="none")

    for call in (lambda: corpus.expand("food"), lambda: corpus.score([("juice", "food")])):
        with pytest.raises(ordersql.NoEvidenceError, match="refresh --features window"):
            call()
