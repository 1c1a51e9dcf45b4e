"""Kept columns."""

import datetime
import json
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ordersql.errors import InputError
from ordersql.read.documents import read_memory, read_source
from ordersql.read.options import ReadOptions
from ordersql.read.passages import PASSAGE_CHARACTERS
from ordersql.read.sources import find_sources

RECORDS = [
    {"text": "a", "Year": 2020, "ok": True, "tags": ["x", "é"], "by": {"n": 1.5}},
    {"text": "b", "Year": None, "ok": False, "tags": [], "by": None},
]
KEEP = ("year", "ok", "tags", "by")
KEPT = [
    '{"year":2020,"ok":true,"tags":["x","é"],"by":{"n":1.5}}',
    '{"year":null,"ok":false,"tags":[],"by":null}',
]


def metadata(passages):
    return [passage.metadata for passage in passages]


def test_typed_sources_keep_their_values_under_the_names_given(write, passages, tmp_path):
    parquet = tmp_path / "a.parquet"
    pq.write_table(pa.Table.from_pylist(RECORDS), parquet)

    assert metadata(passages(write("a.json", json.dumps(RECORDS)), keep=KEEP)) == KEPT
    assert metadata(passages(parquet, keep=KEEP)) == KEPT
    assert metadata(read_memory(pd.read_parquet(parquet), ReadOptions(keep=KEEP), print)) == KEPT
    assert metadata(passages(parquet)) == [None, None]


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (pd.Timestamp("2024-03-01"), '"2024-03-01"'),
        (pd.Timestamp("2024-03-01 09:30", tz="UTC"), '"2024-03-01T09:30:00+00:00"'),
        (datetime.time(9, 30), '"09:30:00"'),
        ([np.nan, pd.NA, pd.NaT, np.inf], "[null,null,null,null]"),
        ({1: np.array([2, 3]), "b": np.bool_(True)}, '{"1":[2,3],"b":true}'),
        ([Decimal("1.25"), 2**70, 1e300], f"[1.25,{2**70},1e+300]"),
        ({"b", "a"}, '["a","b"]'),
        ([b"x", "\udc80"], '["x","\ufffd"]'),
    ],
)
def test_every_kind_of_value_becomes_json(value, written):
    frame = pd.DataFrame({"text": ["a"], "v": [value]})

    assert metadata(read_memory(frame, ReadOptions(keep=("v",)), print)) == [f'{{"v":{written}}}']


def test_a_workbook_keeps_its_types(write, passages):
    rows = [
        ["text", "n", "code", "on", "ok", "gap"],
        ["a", 7, "007", datetime.date(2024, 3, 1), True],
    ]

    assert metadata(passages(write("a.xlsx", {"s": rows}), keep=tuple(rows[0][1:]))) == [
        '{"n":7,"code":"007","on":"2024-03-01","ok":true,"gap":null}'
    ]


def test_delimited_cells_stay_text(write, passages):
    path = write("a.csv", "id,text,code\n1,a, 007 \n2,b,\n3,c\n")

    assert metadata(passages(path, keep=("code", "id"))) == [
        '{"code":"007","id":"1"}',
        '{"code":null,"id":"2"}',
        '{"code":null,"id":"3"}',
    ]


def test_keeping_the_last_column_does_not_let_cut_text_through(write, passages):
    with pytest.raises(InputError, match="line 3: expected 3 cells but found 4"):
        passages(write("a.csv", "id,text,tag\n1,a,\n2,b, c,\n"), keep=("tag",))


def test_a_kept_key_may_first_appear_in_a_later_record(write, passages):
    path = write("a.jsonl", '{"id": 1, "text": "a"}\n{"id": 2, "text": "b", "n": 3}\n')

    assert metadata(passages(path, keep=("n",))) == ['{"n":null}', '{"n":3}']


def test_each_document_has_it_on_its_first_passage_only(write, passages):
    path = write("a.jsonl", json.dumps({"text": "a" * (PASSAGE_CHARACTERS + 1) + "\nb", "n": 1}))

    found = passages(path, keep=("n",), split="line")

    assert [(p.id, p.metadata) for p in found] == [
        ("1#1", '{"n":1}'),
        ("1#1", None),
        ("1#2", '{"n":1}'),
    ]


def test_a_table_must_have_the_column_but_a_text_need_not(write, passages):
    assert metadata(passages(write("a.txt", "a"), keep=("lang",))) == [None]
    with pytest.raises(InputError, match=r"no column 'lang'; its columns are 'text', 'n'.*--keep"):
        passages(write("a.csv", "text,n\na,1\n"), keep=("lang",))


def test_the_columns_left_out_are_gathered(write):
    (source,) = find_sources([write("a.csv", "ID,text,Lang, url,\n1,a,en,u,\n")], print)
    frame = pd.DataFrame({"text": ["a"], "lang": ["en"], "year": [1]})
    left_out = set()

    list(read_source(source, ReadOptions(keep=("lang",)), print, left_out))
    list(read_memory(frame, ReadOptions(keep=("lang",)), print, left_out))

    assert left_out == {"url", "year"}
