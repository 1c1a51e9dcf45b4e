import csv
import datetime
import json

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import ordersql
from ordersql import DatabaseError, InputError, NoEvidenceError
from ordersql.order.table_columns import order_columns

STAGES = ["egg", "larva", "pupa"]


@pytest.fixture(scope="module")
def corpus(corpus_of):
    return corpus_of(
        *["egg, larva, pupa"] * 8,
        *["oak, elm, ash", "ash, elm, oak"] * 5,
        (" and so on." * 40).join(["tea", "rice", "salt", "jam"]),
        features="none",
    )


@pytest.fixture
def no_corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ORDERSQL_DB", raising=False)


def test_each_text_column_has_an_order_or_a_reason(corpus):
    frame = pd.DataFrame(
        {
            "stage": ["pupa", "Egg ", "larva", "NA", "egg", "egg"],
            "food": ["tea", "rice", "salt", "jam", None, None],
            "tree": ["oak", "elm", "ash"] * 2,
            "odd": ["egg", "qzx"] * 3,
            "same": ["egg"] * 6,
            "count": range(6),
            "lists": [[1]] * 6,
        }
    )

    found = corpus.columns(frame).set_index("column")

    assert found["order"].to_dict() == {"stage": STAGES} | dict.fromkeys(frame.columns[1:5])
    assert found.loc["stage", ["basis", "non_answers", "reason"]].tolist() == [
        ["prose"],
        ["NA"],
        None,
    ]
    assert found.loc["food", "confidence"] < 0.8 <= found.loc["stage", "confidence"]
    assert "best guess is" in found.loc["food", "reason"]
    assert "which end" in found.loc["tree", "reason"]
    assert "'qzx'" in found.loc["odd", "reason"]


def test_a_label_with_and_without_a_full_stop_is_not_ranked_twice(corpus):
    (found,) = corpus.columns(pd.DataFrame({"stage": [*STAGES, "pupa."]})).to_dict("records")

    assert (found["order"], "full stop" in found["reason"]) == (None, True)


def test_only_scales_are_asked_about_and_each_once(corpus):
    asked = []

    def order(terms):
        asked.append(terms)
        return corpus.order(terms)

    frame = pd.DataFrame(
        {
            "a": STAGES * 4,
            "b": [*STAGES[::-1] * 3, "-", None, "egg"],
            "case": [f"R{number}" for number in range(12)],
            "userId": ["u1", "u2"] * 6,
            "note": [f"I saw it {number} times today" for number in range(12)],
            "price": ["1.5", "-2", "NA"] * 4,
        }
    )
    names = pd.DataFrame({"name": [f"{'ab' * (number % 60)} c" for number in range(5000)]})

    found = order_columns(frame, order) + order_columns(names, order)

    assert asked == [STAGES]
    assert [column.verdict.order for column in found[:2]] == [STAGES, STAGES]
    for column, words in zip(
        found[2:], ["ids", "name", "free text", "numbers", "over 50"], strict=True
    ):
        assert words in column.verdict.reason


def test_named_columns_alone_are_reported(corpus):
    frame = pd.DataFrame({"Life stage": STAGES, "tree": ["oak", "elm", "ash"], "n": [1, 2, 3]})

    found = corpus.columns(frame, ["n", "life_stage"])

    assert found[["column", "order"]].to_numpy().tolist() == [["n", None], ["Life stage", STAGES]]
    with pytest.raises(InputError, match="no column 'age'"):
        corpus.columns(frame, "age")


SAVERS = {
    "t.csv": lambda frame, path: frame.to_csv(path, index=False),
    "indexed.csv": lambda frame, path: frame[["stage"]].to_csv(path),
    "semicolons.csv": lambda frame, path: frame.to_csv(path, sep=";", encoding="utf-8-sig"),
    "notes.csv": lambda frame, path: path.write_text(f"# Made: today\n# By: me\n{frame.to_csv()}"),
    "title.csv": lambda frame, path: path.write_text(f"Moths,,\n,,\n{frame.to_csv()}"),
    "t.tsv.gz": lambda frame, path: frame.to_csv(path, sep="\t"),
    "t.xlsx": lambda frame, path: frame.to_excel(path, index=False),
    "t.parquet": lambda frame, path: frame.to_parquet(path),
    "coded.parquet": lambda frame, path: frame.astype({"stage": "category"}).to_parquet(path),
    "t.jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "columns.json": lambda frame, path: frame.to_json(path),
    "split.json": lambda frame, path: frame.to_json(path, orient="split"),
    "table.json": lambda frame, path: frame.to_json(path, orient="table"),
}


@pytest.mark.parametrize("name", SAVERS)
def test_every_format_gives_the_same_report_and_ranks(corpus, tmp_path, name):
    frame = pd.DataFrame({"n": range(6), "stage": ["pupa", "NA", "egg", None, "larva", " "]})
    SAVERS[name](frame, tmp_path / name)

    found = corpus.columns(tmp_path / name, output=tmp_path / "out.parquet")

    assert found[["column", "order", "non_answers"]].to_numpy().tolist() == [
        ["stage", STAGES, ["NA"]]
    ]
    assert pq.read_table(tmp_path / "out.parquet")["stage_rank"].to_pylist() == [
        3,
        None,
        1,
        None,
        2,
        None,
    ]


def test_a_key_that_first_comes_late_is_kept(corpus, tmp_path):
    records = [{"n": 1}] * 20_000 + [{"stage": stage} for stage in STAGES]
    (tmp_path / "t.json").write_text(json.dumps(records))

    assert corpus.columns(tmp_path / "t.json")["order"].tolist() == [STAGES]


AWKWARD = """\
stage,stage_rank,code,amount,note
pupa,x,007,-1.5,=1+1
egg ,None,1.10,2.25,-1e-3
NA,,12345678901234567890,,"a
b"
larva,@x,1e5,-4,-
"""


def test_csv_output_changes_nothing_but_formulas(corpus, tmp_path):
    (tmp_path / "t.csv").write_text(AWKWARD)

    corpus.columns(tmp_path / "t.csv", output=tmp_path / "out.csv")

    with (tmp_path / "out.csv").open(newline="") as file:
        assert list(csv.reader(file)) == [
            ["stage", "stage_rank_2", "stage_rank", "code", "amount", "note"],
            ["pupa", "3", "x", "007", "-1.5", "'=1+1"],
            ["egg ", "1", "None", "1.10", "2.25", "-1e-3"],
            ["NA", "", "", "12345678901234567890", "", "a\nb"],
            ["larva", "2", "'@x", "1e5", "-4", "-"],
        ]


def test_excel_output_has_numbers_and_no_formula(corpus, tmp_path):
    (tmp_path / "t.csv").write_text(AWKWARD)

    corpus.columns(tmp_path / "t.csv", output=tmp_path / "out.xlsx")

    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value for cell in sheet[2]] == ["pupa", 3, "x", "007", -1.5, "=1+1"]
    assert (sheet["F2"].data_type, sheet["D4"].value) == ("s", "12345678901234567890")


def test_typed_values_survive(corpus, tmp_path):
    day = datetime.datetime(2020, 1, 2)
    table = pa.table(
        {
            "big": [2**62 + 1, None, 1],
            "day": [day] * 3,
            "share": [0.1 + 0.2, None, -1e-9],
            "tags": [["a"], [], None],
            "stage": STAGES,
        }
    )
    pq.write_table(table, tmp_path / "t.parquet")

    for name in ("out.parquet", "out.xlsx"):
        corpus.columns(tmp_path / "t.parquet", output=tmp_path / name)

    assert pq.read_table(tmp_path / "out.parquet").drop_columns("stage_rank") == table
    row = [cell.value for cell in openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]]
    assert row == [str(2**62 + 1), day, 0.1 + 0.2, '["a"]', "egg", 1]


@pytest.mark.parametrize(
    ("name", "message"),
    [("t.csv", "table itself"), ("link.csv", "table itself"), ("t.txt", "End its name")],
)
def test_output_is_refused_over_the_input_or_in_another_format(corpus, tmp_path, name, message):
    (tmp_path / "t.csv").write_text(AWKWARD)
    (tmp_path / "link.csv").symlink_to("t.csv")

    with pytest.raises(InputError, match=message):
        corpus.columns(tmp_path / "t.csv", output=tmp_path / name)

    assert (tmp_path / "t.csv").read_text() == AWKWARD


def test_the_command_prints_json_and_takes_a_direction(corpus, cli):
    arguments = ["columns", "-", "--db", corpus.path, "--format", "json", "--first", "tree=oak"]

    result = cli(*arguments, input="tree,same\nash,a\noak,a\nelm,a\n")

    tree, same = json.loads(result.stdout)
    assert (tree["order"], tree["reason"]) == (["oak", "elm", "ash"], None)
    assert (same["order"], same["confidence"]) == (None, None)


def test_without_a_corpus_labels_alone_decide(no_corpus, cli, tmp_path):
    ages = ["18-29", "30-44", "45+"]

    found = ordersql.columns(pd.DataFrame({"age": ages[::-1], "stage": STAGES}))

    assert found["order"].tolist() == [ages, None]
    assert "ordersql load wikipedia:simple" in found["reason"][1]
    assert ordersql.categorical(ages[::-1]).cat.codes.tolist() == [2, 1, 0]
    assert cli("order", *ages[::-1]).stdout.startswith("18-29 < 30-44 < 45+")
    assert not list(tmp_path.iterdir())


def test_without_a_corpus_words_are_refused_with_advice(no_corpus, cli):
    with pytest.raises(NoEvidenceError, match="ordersql load wikipedia:simple"):
        ordersql.categorical(STAGES)

    result = cli("order", *STAGES)

    assert (result.returncode, "ordersql load wikipedia:simple" in result.stderr) == (1, True)


def test_a_named_database_must_exist(no_corpus, monkeypatch):
    frame = pd.DataFrame({"age": ["18-29", "30+"]})
    with pytest.raises(DatabaseError, match="no database"):
        ordersql.columns(frame, "corpus.duckdb")
    monkeypatch.setenv("ORDERSQL_DB", "corpus.duckdb")
    with pytest.raises(DatabaseError, match="no database"):
        ordersql.columns(frame)
