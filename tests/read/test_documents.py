"""Corpora in tables and in memory."""

import csv
import io
import json
import re
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ordersql.errors import InputError
from ordersql.read.documents import read_memory
from ordersql.read.options import ReadOptions

ROWS = [("1", "#1, a; b #tag"), ("2", 'She said "hi"\nand left'), ("3", ""), ("4", "null")]
HEADER = ("id", "text")


def delimited(rows, delimiter=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    return buffer.getvalue()


def parquet(columns, **options):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer, **options)
    return buffer.getvalue()


def in_memory(data, **options):
    return [(p.id, p.text) for p in read_memory(data, ReadOptions(**options), print)]


@pytest.mark.parametrize("form", [",", ";", "\t", "|", "xlsx"])
@pytest.mark.parametrize(
    "rows",
    [
        [HEADER, *ROWS],
        [("ID", " Text "), *ROWS],
        [("My export",), HEADER, *ROWS],
        [("Export, 2024; final", ""), ("By:", "me"), ("", ""), HEADER, *ROWS],
        [(), HEADER, ROWS[0], (), ("", ""), *ROWS[1:], (" ", "")],
        [("", text, key, "") for key, text in [HEADER, *ROWS]],
    ],
    ids=["clean", "header case", "title", "notes", "blank rows", "margins"],
)
def test_a_sheet_reads_the_same_however_it_is_saved(write, documents, rows, form):
    path = write("a.xlsx", {"s": rows}) if form == "xlsx" else write("a.csv", delimited(rows, form))

    assert documents(path) == ROWS


RECORDS = [{"id": int(key), "text": text or None} for key, text in ROWS]


@pytest.mark.parametrize("gz", ["", ".gz"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", delimited([HEADER, *ROWS], "\t").encode("utf-16")),
        ("a.csv", "\ufeffsep=;\r\n" + delimited([HEADER, *ROWS], ";")),
        ("a.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
        ("a.json", json.dumps(RECORDS)),
        ("a.json", "\ufeff" + json.dumps(RECORDS, indent=2)),
        ("a.parquet", parquet(pa.Table.from_pylist(RECORDS), row_group_size=3)),
        ("a.xlsx", {"s": [HEADER, *((float(key), text) for key, text in ROWS)]}),
    ],
    ids=["tsv", "sep line", "jsonl", "array", "indented", "parquet", "xlsx"],
)
def test_every_format_gives_the_same_documents(write, documents, name, content, gz):
    assert documents(write(name + gz, content)) == ROWS


def test_a_5_mb_text_is_cut_alike_in_every_format(write, passages):
    text = 'A "long", long line.\r\n' * 240_000
    files = {
        "a.txt": text,
        "a.csv": delimited([("text",), (text,)]),
        "a.jsonl": json.dumps({"text": text}),
        "a.parquet": parquet({"text": [text]}),
    }

    cuts = [[p.text for p in passages(write(name, data))] for name, data in files.items()]

    assert "".join(cuts[0]) == text.replace("\r\n", "\n")
    assert all(other == cuts[0] for other in cuts)


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.csv", "text\nWash, cut; bake\nThen, serve\n", ["Wash, cut; bake", "Then, serve"]),
        ("a.csv", 'text\n"Hi," he said\n"a, ""b""\nc"\n""\n\n', ['"Hi," he said', 'a, "b"\nc', ""]),
        ("a.csv", "review\nGood, cheap\nBad\n", ["Good, cheap", "Bad"]),
        ("a.csv", "id;text\n1;a, b, c\n2;d, e, f\n", ["a, b, c", "d, e, f"]),
        ("a.csv", 'id, text\n1, "a, b"\n', ["a, b"]),
        ("a.csv", 'id,text\n1,a 5" nail\n2,b\n', ['a 5" nail', "b"]),
        ("a.csv", "id,text,tag\n1,a,x,\n2,b,y,\n", ["a", "b"]),
        ("a.csv", "id,text,tag\n1,a\n2,b,y\n", ["a", "b"]),
        ("a.tsv", 'id\ttext\n1\t"Hi," he said\n2\t"open\n3\tc\n', ['"Hi," he said', '"open', "c"]),
        ("a.tsv", 'id\ttext\n1\t"open\n2\tsaid "b" twice\n', ['"open', 'said "b" twice']),
        ("a.tsv", 'id\ttext\n1\t"code\n\tindented"\n', ["code\n\tindented"]),
        ("a.jsonl", '{"id": 1}\n{"Text": "a"}\n{"text": NaN}\n{"text": "b"}', ["", "a", "", "b"]),
        ("a.jsonl", '{"text": "a\\ud83d b \\ud83d\\ude00"}', ["a\ufffd b 😀"]),
        ("a.json", '["a", null, "b"]', ["a", "", "b"]),
        (
            "a.xlsx",
            {"s": [["text"], ["=1 is text"], [True], ["a_x000D_\nb"]]},
            ["=1 is text", "true", "a\nb"],
        ),
    ],
)
def test_untidy_tables_lose_no_text(write, documents, name, content, texts):
    assert [text for _, text in documents(write(name, content))] == texts


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "name,body\nx,text\n", "columns are 'name', 'body'.*--text-column"),
        ("a.csv", "Report\nname,body\nx,y\n", "columns are 'name', 'body'"),
        ("a.csv", "It has no header.\nNor this.\n", "add a header row"),
        ("a.csv", "", "it is empty"),
        ("a.csv", "text,text\na,b\n", "2 columns named 'text'"),
        ("a.csv", "id,text\n1,a\n2,b, c\n", "line 3: expected 2 cells but found 3"),
        ("a.csv", "id,text,tag\n1,a,\n2,b, c,\n", "line 3: expected 3 cells but found 4"),
        ("a.csv", "id,text\n1,broken\nline\n", "line 3: expected 2 cells but found 1"),
        ("a.csv", "id,text,tag\n1,broken\nline,x\n", "line 2: expected 3 cells but found 2"),
        ("a.csv", 'id,text\n1,"open\n2,b\n', "line 2: a quoted cell"),
        ("a.csv", 'id,text\n1,"open\n2,"b"\n', "line 2: a quoted cell"),
        ("a.csv", 'text\n"open\nb\n', "line 2: a quoted cell"),
        ("a.tsv", 'id\ttext\n1\t"open\n2\tb"\n', "lines 2 to 3 could be separate rows"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": b}\n', "line 3: .* valid JSON"),
        ("a.jsonl", '{"text": "a"}\n{"text": "cut', "line 2: .* valid JSON"),
        ("a.jsonl", '{"text": ["a", "b"]}', "line 1: .* is a list"),
        ("a.jsonl", '["a", "b"]\n["c"]\n', "line 2: more follows"),
        ("a.json", '[{"text": "a"},', "ends inside a JSON array"),
        pytest.param("a.json", "[" * 100_000, "nested too deeply", id="deep"),
        ("a.parquet", "text\na\n", "not a Parquet file"),
        pytest.param("a.parquet", parquet({"text": [b"\xff"]}), "row 1: .* not UTF-8", id="bytes"),
        ("a.xlsx", "text\na\n", "not an .xlsx workbook"),
        ("a.xlsx", {"A": [HEADER, ROWS[0]], "B": [["text"], ["b"]]}, "several sheets.*'A', 'B'"),
    ],
)
def test_a_table_that_cannot_be_read_safely_is_refused(write, documents, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        documents(write(name, content))


def test_the_sheet_with_the_text_is_chosen_aloud(write, documents, messages):
    path = write("a.xlsx", {"Notes": [["id"], ["a key"]], "Data": [HEADER, *ROWS], "Empty": []})

    assert documents(path) == ROWS
    assert messages == [f"{path}: reading the sheet 'Data', and not 'Notes'."]


def test_columns_can_be_named_and_cells_split(write, documents):
    path = write("a.parquet", parquet({"Key": ["k", "k", None], "Body": ["a\nb", "c", "d"]}))

    assert documents(path, text_column="body") == [("1", "a\nb"), ("2", "c"), ("3", "d")]
    assert documents(path, text_column="body", id_column="body")[1] == ("c", "c")
    split = documents(path, text_column="body", id_column="key", split="line")
    assert split == [("k#1", "a"), ("k#2", "b"), ("k#1", "c"), ("3#1", "d")]
    with pytest.raises(InputError, match=r"no column 'url'.*--id-column"):
        documents(path, text_column="body", id_column="url")


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("cells.CELL_CHARACTERS", "a.csv"),
        ("streams.LINE_CHARACTERS", "a.csv"),
        ("records.LINE_CHARACTERS", "a.jsonl"),
    ],
)
def test_a_cell_past_the_limit_is_refused(write, documents, monkeypatch, limit, name):
    monkeypatch.setattr(f"ordersql.read.{limit}", 1000)
    text = "a" * 3_000_000
    content = f"text\n{text}" if name == "a.csv" else json.dumps({"text": text})

    with pytest.raises(InputError, match=r"over 1,000 characters.*\.txt file"):
        documents(write(name, content))


@settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.text('a,;\t"\n #', max_size=8), max_size=5), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_is_never_misread(write, documents, texts, delimiter):
    rows = [(str(i), text) for i, text in enumerate(texts)]
    try:
        assert documents(write("a.csv", delimited([HEADER, *rows], delimiter))) == rows
    except InputError as error:
        assert delimiter == "\t"
        assert "could be separate rows" in str(error)


def test_a_dataframe_gives_ids_or_index_labels():
    frame = pd.DataFrame({"Text": ["a\r\nb", None, "nan"]}, index=["x", "y", "z"])

    assert in_memory(frame) == [("x", "a\nb"), ("y", ""), ("z", "nan")]
    assert in_memory(frame["Text"].astype("category")) == in_memory(frame)
    assert [key for key, _ in in_memory(frame.assign(id=[7, 8, None]))] == ["7", "8", "z"]
    assert in_memory(pd.DataFrame(["a"])) == [("0", "a")]


def test_strings_are_numbered_and_missing_ones_keep_their_place():
    texts = iter(["a", None, np.nan, pd.NA, "\udc80"])

    assert in_memory(texts) == [("1", "a"), ("2", ""), ("3", ""), ("4", ""), ("5", "\ufffd")]
    assert in_memory(["a\n\nb"], split="paragraph") == [("1#1", "a"), ("1#2", "b")]


@pytest.mark.parametrize("data", [3, b"bytes", {"text": "a"}, [["a", "b"]], [{"text": "a"}]])
def test_other_objects_are_refused(data):
    with pytest.raises(InputError, match="Pass "):
        in_memory(data)


@pytest.mark.parametrize("size", [1, 7])
def test_json_records_may_straddle_chunks(write, documents, monkeypatch, size):
    monkeypatch.setattr("ordersql.read.records._CHUNK_CHARACTERS", size)

    assert documents(write("a.json", json.dumps(RECORDS, indent=1))) == ROWS


def test_a_formula_gives_its_stored_result(write, documents):
    plain = zipfile.ZipFile(write("plain.xlsx", {"s": [HEADER, ["=1+1", "a"], [3, "b"]]}))
    buffer = io.BytesIO()
    with plain, zipfile.ZipFile(buffer, "w") as computed:
        for name in plain.namelist():
            computed.writestr(
                name, re.sub(rb"</f><v ?(/>|></v>)", b"</f><v>2</v>", plain.read(name))
            )

    assert documents(write("a.xlsx", buffer.getvalue())) == [("2", "a"), ("3", "b")]


@pytest.mark.parametrize(
    "content",
    [
        "label,text,,\nx,wash it, then cut it, then bake it\n",
        "label,text,tag,\nx,wash it, then cut it,y\n",
        "text,\nwash it, then cut it\n",
    ],
)
def test_text_that_runs_into_unnamed_columns_is_refused(write, documents, content):
    with pytest.raises(InputError, match=r"a\.csv, line 2: .*past the last named column"):
        documents(write("a.csv", content))


@pytest.mark.parametrize(
    "rows", [["email me", "text", "letter"], ["text", "fax"], ["a", "", "text"], ["a", "id", "b"]]
)
def test_an_answer_that_spells_a_header_drops_no_rows(write, documents, rows):
    lines = ["answer", *rows]

    for path in write("a.csv", "\n".join(lines)), write("a.xlsx", {"s": [[x] for x in lines]}):
        assert [text for _, text in documents(path)] == [row for row in rows if row]


@pytest.mark.parametrize("title", ["My export\n", "Export\n\n", "My export\nBy me\n\n"])
def test_a_title_above_one_column_is_skipped_aloud(write, documents, messages, title):
    assert documents(write("a.csv", f"{title}text\na\n")) == [("1", "a")]
    assert f"as a title: '{title.split()[0]}" in messages[0]
