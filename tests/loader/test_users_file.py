"""The file is the user's: what they put in it survives, and what is not ours is left alone."""

import os
import subprocess
import sys

import duckdb
import pytest

import ordersql

OWN_OBJECTS = """
create type mood as enum ('good', 'bad');
create sequence ids start 7;
create table mine (id integer primary key default nextval('ids'), word varchar, mood mood);
insert into mine (word, mood) values ('apple', 'good');
comment on table mine is 'my words';
create view counted as select word, df([word]) as df from mine;
create macro shout(text) as upper(text);
create schema other;
create table other.t as select 42 as answer;
"""
SELF_REFERENCE = """
create table tree (id integer primary key, parent integer references tree (id));
insert into tree values (1, null);
insert into tree values (2, 1);
"""


@pytest.fixture
def db(tmp_path):
    path = tmp_path / "c.duckdb"
    ordersql.load(db=path, texts=["an apple"], features="none").close()
    return path


def execute(db, sql):
    with duckdb.connect(db) as connection:
        return connection.execute(sql).fetchall()


@pytest.mark.parametrize(
    ("mode", "extra", "df"), [("append", "", 3), ("replace", "", 2), ("replace", SELF_REFERENCE, 2)]
)
def test_own_objects_survive(db, mode, extra, df):
    execute(db, OWN_OBJECTS + extra)
    db.chmod(0o600)

    ordersql.load(db=db, texts=["apple pie", "apple tart"], features="none", **{mode: True}).close()

    assert execute(db, "from counted") == [("apple", df)]
    assert execute(db, "select shout('a'), answer, nextval('ids') from other.t") == [("A", 42, 8)]
    assert ("my words",) in execute(db, "select comment from duckdb_tables()")
    assert not extra or execute(db, "from tree order by id") == [(1, None), (2, 1)]
    assert db.stat().st_mode & 0o777 == 0o600
    assert [path.name for path in db.parent.iterdir()] == [db.name]


def test_a_table_that_is_only_in_the_log_survives(db):
    write = f"open_file = duckdb.connect('{db}').execute('create table mine as select 1')"
    subprocess.run([sys.executable, "-c", f"import duckdb, os; {write}; os._exit(0)"], check=True)
    assert db.with_name("c.duckdb.wal").exists()

    ordersql.load(db=db, texts=["a pear"], replace=True, features="none").close()

    assert execute(db, "from mine") == [(1,)]


def test_an_own_macro_under_our_name_is_not_overwritten(db):
    execute(db, "create or replace macro tokenize(x) as 'mine'")

    with pytest.raises(ordersql.DatabaseError, match="your own `tokenize`"):
        ordersql.load(db=db, texts=["a pear"], replace=True)

    assert execute(db, "select tokenize(1)") == [("mine",)]


def test_a_corpus_is_not_overwritten_unasked(db):
    with pytest.raises(ordersql.DatabaseError, match=r"--append.*--replace"):
        ordersql.load(db=db, texts=["a pear"])


@pytest.mark.parametrize("kind", ["text", "empty", "duckdb", "csv", "newer"])
def test_a_foreign_or_newer_file_is_refused_untouched(db, kind):
    if kind == "newer":
        execute(db, "update _osql.meta set format_version = 99")
    elif kind == "duckdb":
        execute(db, "drop schema _osql cascade")
    else:
        db = db.with_name("notes.csv") if kind == "csv" else db
        db.write_text("" if kind == "empty" else "my,notes\n1,2\n")
    before = db.read_bytes()
    message = "format version 99" if kind == "newer" else "not an ordersql database"

    with pytest.raises(ordersql.DatabaseError, match=message):
        ordersql.load(db=db, texts=["a pear"], replace=True)
    with pytest.raises(ordersql.DatabaseError, match=message):
        ordersql.connect(db)

    assert db.read_bytes() == before


def test_a_writer_keeps_loads_and_queries_out(db, cli):
    with duckdb.connect(db) as writer:
        writer.execute("create table mine as select 1")
        result = cli("info", "--db", db)
        with pytest.raises(ordersql.DatabaseError, match="locked"):
            ordersql.load(db=db, texts=["a pear"], append=True)

    assert result.returncode == 1
    assert f"locked by process {os.getpid()}" in result.stderr
    assert execute(db, "from mine") == [(1,)]


def test_a_load_keeps_writers_and_other_loads_out_but_not_readers(db, cli):
    (other := db.with_name("other.txt")).write_text("a plum")
    results = []

    def texts():
        yield "a pear"
        results.append(cli("sql", "--write", "create table mine (x int)", "--db", db))
        results.append(cli("load", other, "--append", "--db", db))
        results.append(cli("sql", "select text from documents", "--db", db))

    with ordersql.load(texts(), db, append=True) as corpus:
        assert corpus.info()["documents"] == 2

    writer, loader, reader = results
    assert "locked" in writer.stderr
    assert "Another load" in loader.stderr
    assert "an apple" in reader.stdout


def test_reloading_while_a_corpus_is_open_shows_the_new_text(db):
    with ordersql.connect(db) as before:
        before.sql("select 1")
        with ordersql.load(db=db, texts=["a pear"], replace=True, features="none") as after:
            assert after.sql("select text from documents").fetchall() == [("a pear",)]
        assert before.sql("select text from documents").fetchall() == [("an apple",)]


def test_a_link_is_followed_not_replaced(db):
    (link := db.with_name("link.duckdb")).symlink_to(db)

    ordersql.load(db=link, texts=["a pear"], append=True).close()

    assert link.is_symlink()
    assert execute(db, "select count(*) from documents") == [(2,)]
