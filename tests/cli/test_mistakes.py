"""Unusable paths and arguments of the wrong type, wherever a user can give one."""

import inspect
import os
from pathlib import Path

import pandas as pd
import pytest

import ordersql

BAD_PATHS = {"home": "~nobody1/x", "long": "x" * 5000, "loop": "loop/x", "null": "x\0y"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loop").symlink_to("loop")
    return tmp_path


@pytest.mark.parametrize("path", BAD_PATHS.values(), ids=BAD_PATHS)
def test_a_bad_path_is_an_input_error(demo, folder, path):
    calls = [
        lambda: ordersql.connect(path),
        lambda: ordersql.refresh(path),
        lambda: ordersql.load(pd.Series(["a"]), path),
        lambda: ordersql.load(path),
        lambda: ordersql.load(pd.Series(["a"]), parser=path),
        lambda: demo.order(["egg", "pupa"]).plot(f"{path}.svg"),
        lambda: demo.thesaurus(["food"], output=f"{path}.csv"),
        lambda: demo.synonyms(Path(path)),
        lambda: demo.score(path),
        lambda: demo.evaluate_order(path),
        lambda: demo.evaluate_pairs(path),
        lambda: demo.evaluate_events(path),
        lambda: demo.evaluate_categories(path),
    ]
    for call in calls:
        with pytest.raises(ordersql.InputError):
            call()


@pytest.mark.parametrize(
    "arguments",
    [
        ["info"],
        ["demo", "--db", "~nobody1/y"],
        ["order", "egg", "pupa", "--plot", "~nobody1/y.svg"],
    ],
    ids=" ".join,
)
def test_commands_name_a_mistyped_home_folder(cli, folder, arguments):
    result = cli(*arguments, env=os.environ | {"ORDERSQL_DB": "~nobody1/x"})

    assert result.returncode == 1
    assert f"home folder that '{arguments[-1] if arguments[1:] else '~nobody1/x'}'" in result.stderr


def public_calls(corpus):
    """Every public function and method, with right values for what it requires."""
    terms = ["egg", "pupa"]
    right = {"terms": terms, "series": terms, "seeds": ["food"], "pairs": [("juice", "food")]}
    right |= {"narrow": "juice", "broad": "food", "query": "select 1", "data": pd.Series(terms)}
    functions = inspect.getmembers(ordersql, inspect.isfunction)
    calls = [
        call
        for name, call in functions + inspect.getmembers(corpus, inspect.ismethod)
        if name[0] != "_"
    ]
    calls += [corpus.order(terms).plot, corpus.expand("food").plot]
    for call in calls:
        parameters = [
            p for p in inspect.signature(call).parameters.values() if p.kind != p.VAR_KEYWORD
        ]
        required = {p.name: right.get(p.name, "food") for p in parameters if p.default is p.empty}
        yield from ((call, required, parameter.name) for parameter in parameters)


@pytest.mark.parametrize("wrong", [object(), 3j, b"bytes"], ids=lambda value: type(value).__name__)
def test_every_parameter_refuses_a_value_of_the_wrong_type(demo, folder, wrong):
    tried = set()
    for call, required, name in public_calls(demo):
        with pytest.raises(ordersql.InputError, match=f"`{name}`|not a path|Cannot load"):
            call(**required | {name: wrong})
        tried.add((call.__name__, name))

    assert {("connect", "db"), ("load", "workers"), ("order", "first"), ("plot", "path")} <= tried


@pytest.mark.parametrize(
    "call",
    [
        lambda corpus: corpus.order([1, 2]),
        lambda corpus: corpus.expand([["food"]]),
        lambda corpus: corpus.score([3]),
        lambda corpus: corpus.score([("juice", "food")], "food"),
        lambda corpus: corpus.categorical([["egg"], ["pupa"]]),
        lambda corpus: corpus.synonyms([3]),
        lambda corpus: corpus.evaluate_pairs([3]),
        lambda corpus: corpus.evaluate_order("gold.csv", [["runs"]]),
        lambda corpus: ordersql.load([Path("a.txt"), 3]),
    ],
)
def test_items_of_the_wrong_type_are_refused(demo, folder, call):
    with pytest.raises(ordersql.InputError):
        call(demo)
