"""A file of each released format version must keep opening, whole. Never remake these files."""

import gzip
from pathlib import Path

import pytest

import ordersql
from ordersql.version import FORMAT_VERSION

STAGES = ["egg", "larva", "pupa", "adult"]


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def released(request, tmp_path):
    """The demo corpus, with a stored thesaurus, and a table and a cue word of the user's."""
    packed = Path(__file__).with_name(f"version-{request.param}.duckdb.gz")
    (path := tmp_path / "old.duckdb").write_bytes(gzip.decompress(packed.read_bytes()))
    return path


def test_it_answers(released):
    with ordersql.connect(released) as corpus:
        assert corpus.order(sorted(STAGES)).order == STAGES
        assert set(corpus.expand("fruit", "hybrid", 3)["term"]) == {"apple", "pear", "plum"}
        assert corpus.sql("select distinct seed from thesaurus").fetchall() == [("food",)]


def test_it_grows_and_keeps_what_is_the_users(released):
    with ordersql.load(["One more document."], released, append=True) as corpus:
        assert corpus.info()["documents"] == 114
        assert corpus.sql("from notes").fetchall() == [("mine",)]
        assert corpus.sql("select cue from order_cues where not built_in").fetchall() == [("anon",)]
