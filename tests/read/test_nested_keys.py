"""Keys inside JSON objects, and fields of Parquet structs."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ordersql.errors import InputError
from ordersql.read.documents import read_source
from ordersql.read.options import ReadOptions
from ordersql.read.sources import find_sources

TWEETS = [
    {"tweet": {"full_text": "a", "id": 7, "user": {"name": "al"}}, "place": {"x": 1}},
    {"tweet": {"full_text": "b", "id": 8, "user": {"name": "al"}}, "place": None},
]


@pytest.fixture(params=["jsonl", "parquet"])
def saved(request, tmp_path):
    def save(records):
        path = tmp_path / f"a.{request.param}"
        if request.param == "parquet":
            pq.write_table(pa.Table.from_pylist(records), path)
        else:
            path.write_text("\n".join(map(json.dumps, records)))
        return path

    return save


def test_every_column_option_takes_a_nested_key(saved, passages, documents):
    path, text = saved([*TWEETS, {"tweet": None}]), {"text_column": "Tweet.Full Text"}

    found = passages(path, id_column="tweet.id", keep=("place.x", "place"), **text)

    assert [(p.id, p.text, json.loads(p.metadata)) for p in found] == [
        ("7", "a", {"place.x": 1, "place": {"x": 1}}),
        ("8", "b", {"place.x": None, "place": None}),
        ("3", "", {"place.x": None, "place": None}),
    ]
    by = {"group_by": "tweet.user.name", "sort_by": "tweet.id"}
    assert documents(saved(TWEETS[::-1]), **by, **text) == [("al", "a\nb\n")]


def test_a_key_with_a_dot_wins(saved, documents):
    path = saved([{"a": {"b": "nested"}, "a.b": "literal"}])

    assert documents(path, text_column="a.b") == [("1", "literal")]


def test_a_missing_column_lists_the_nested_ones(saved, documents):
    wide = {f"key{i}": i for i in range(40)}

    with pytest.raises(InputError, match=r"'tweet', 'place', 'tweet\.full_text', 'tweet\.id'"):
        documents(saved(TWEETS))
    with pytest.raises(InputError, match=r"its columns are 'tweet\.full_text', 'key0'"):
        documents(saved([wide | TWEETS[0]]))


def test_an_unused_object_is_left_out_as_a_whole(saved):
    (source,), left_out = find_sources([saved(TWEETS)], print), set()

    list(read_source(source, ReadOptions("tweet.full_text"), print, left_out))

    assert left_out == {"place", "tweet.id", "tweet.user"}
