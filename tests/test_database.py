import shutil

import duckdb
import pytest

import ordersql
from ordersql.store.database import Database


@pytest.fixture
def edited(demo, tmp_path):
    def copy_with(sql):
        path = shutil.copy(demo.path, tmp_path / "edited.duckdb")
        with duckdb.connect(path) as connection:
            connection.execute(sql)
        return path

    return copy_with


def test_a_missing_database_gets_the_next_step(tmp_path, cli):
    result = cli("expand", "food", "--db", tmp_path / "none.duckdb")

    assert result.returncode == 1
    assert "ordersql load" in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_truncated_database_gets_a_plain_error(demo, tmp_path):
    (path := tmp_path / "cut.duckdb").write_bytes(demo.path.read_bytes()[:300_000])

    with pytest.raises(ordersql.DatabaseError, match=r"cut\.duckdb"):
        ordersql.connect(path)


def test_a_files_macros_cannot_read_other_files_except_in_sql(edited, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("hidden")
    path = edited(f"create or replace view corpus_info as from read_text('{secret}')")

    with ordersql.connect(path) as corpus:
        with pytest.raises(ordersql.DatabaseError, match="Permission"):
            corpus.info()
        assert corpus.sql("select content from corpus_info").fetchall() == [("hidden",)]


@pytest.mark.parametrize("trusted", [False, True])
def test_no_extension_is_fetched_unasked(demo, trusted):
    with Database(demo.path, trusted=trusted) as database:
        for setting in ("autoinstall_known_extensions", "autoload_known_extensions"):
            assert database.value("select current_setting(?)", [setting]) is False


def test_a_corrected_macro_reaches_an_existing_file(edited, demo):
    path = edited(
        "create or replace macro _osql.gap_limit(most_tokens) as 0;"
        "update _osql.meta set macros_digest = 'of an earlier release'"
    )
    query = "select df(['Egg', 'larva'], 20)"
    right = demo.sql(query).fetchall()

    def in_plain_client():
        with duckdb.connect(path, read_only=True) as connection:
            return connection.sql(query).fetchall()

    assert in_plain_client() != right
    with ordersql.connect(path) as corpus:
        assert corpus.sql(query).fetchall() == right
        assert not corpus.info().macros_are_current

    ordersql.refresh(path).close()

    assert in_plain_client() == right


def test_queries_write_nothing(demo, tmp_path, cli):
    path = shutil.copy(demo.path, tmp_path / "c.duckdb")
    before = [entry.stat().st_mtime_ns for entry in (tmp_path, path)]

    with ordersql.connect(path) as corpus:
        assert corpus.order(["pupa", "egg", "larva"]).order == ["egg", "larva", "pupa"]
        assert cli("expand", "food", "--db", path, cwd=tmp_path).returncode == 0

    assert [entry.stat().st_mtime_ns for entry in (tmp_path, path)] == before


def test_a_closed_corpus_says_so(demo):
    corpus = ordersql.connect(demo.path)
    corpus.close()

    with pytest.raises(ordersql.DatabaseError, match="closed"):
        corpus.sql("select 1")
