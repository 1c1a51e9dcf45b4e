"""No write that any program has committed is lost, whatever the loading process does."""

import os
import subprocess
import sys
import threading

import duckdb
import pytest

import ordersql
from ordersql.store import database, locks

WRITER = "import duckdb, sys; duckdb.connect(sys.argv[1]).execute(sys.argv[2]).close()"
HAMMER = """
import duckdb, os, sys, time
done = 0
while not os.path.exists(sys.argv[2]):
    try:
        with duckdb.connect(sys.argv[1]) as connection:
            connection.execute("insert into mine values (1)")
            done += 1
    except duckdb.IOException:
        pass
    time.sleep(0.02)
print(done)
"""


@pytest.fixture
def db(tmp_path):
    path = tmp_path / "c.duckdb"
    append(path, ["an apple"])
    (tmp_path / "more.txt").write_text("a plum")
    assert written(path, "create table mine (x integer)")
    return path


def append(db, texts):
    ordersql.load(texts=texts, db=db, append=True, features="none", language="none").close()


def written(db, statement):
    """Whether another process could commit it."""
    command = [sys.executable, "-c", WRITER, db, statement]
    return subprocess.run(command, capture_output=True).returncode == 0


def count(db, table):
    with duckdb.connect(db, read_only=True) as connection:
        return connection.sql(f"select count(*) from {table}").fetchall()[0][0]


@pytest.mark.parametrize(
    "drop_locks", [lambda db: ordersql.connect(db).close(), lambda db: db.read_bytes()]
)
def test_closing_a_handle_during_a_load_lets_no_writer_in(db, drop_locks):
    outcomes = []

    def texts():
        yield "a pear"
        drop_locks(db)
        outcomes.append(written(db, "insert into mine values (1)"))

    append(db, texts())

    assert outcomes == [False]
    assert count(db, "documents") == 2


@pytest.mark.parametrize("meddle", [lambda db: append(db, ["a pear"]), ordersql.connect])
def test_a_notebooks_connection_keeps_its_lock(db, cli, meddle):
    with duckdb.connect(db) as notebook:
        with pytest.raises(ordersql.DatabaseError, match="locked"):
            meddle(db)
        assert not written(db, "insert into mine values (1)")
        assert "locked" in cli("load", db.with_name("more.txt"), "--append", "--db", db).stderr
        notebook.execute("insert into mine values (2)")

    assert count(db, "mine") == 1


def test_a_connection_that_lost_its_own_lock_still_keeps_our_writers_out(db, cli):
    with duckdb.connect(db) as notebook:
        db.read_bytes()
        load = cli("load", db.with_name("more.txt"), "--append", "--db", db)
        write = cli("sql", "--write", "insert into mine values (1)", "--db", db)
        notebook.execute("insert into mine values (2)")

    assert f"locked by process {os.getpid()}" in load.stderr
    assert "locked" in write.stderr
    assert count(db, "mine") == 1


def test_closing_one_corpus_leaves_anothers_lock(db):
    with ordersql.connect(db):
        ordersql.connect(db).close()

        assert not written(db, "insert into mine values (1)")


def test_a_file_that_was_copied_over_during_a_load_stands(db):
    (other := db.with_name("other.duckdb")).write_bytes(db.read_bytes())
    assert written(other, "insert into mine values (1)")

    def texts():
        yield "a pear"
        other.replace(db)

    with pytest.raises(ordersql.DatabaseError, match="Another program changed"):
        append(db, texts())
    assert count(db, "mine") == 1


def test_the_new_file_is_locked_while_a_writer_may_still_have_the_old_header(db, monkeypatch):
    outcomes = []
    monkeypatch.setattr(
        "ordersql.store.locks.outlast_writers",
        lambda path: outcomes.append(written(path, "insert into mine values (1)")),
    )

    append(db, ["a pear"])

    assert outcomes == [False]
    assert written(db, "insert into mine values (1)")


def test_a_writer_that_keeps_trying_loses_nothing(db):
    stop, loads = db.with_name("stop"), 0
    command = [sys.executable, "-c", HAMMER, db, stop]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
        try:
            for _ in range(300):
                try:
                    append(db, ["a pear"])
                    loads += 1
                except ordersql.DatabaseError as error:
                    assert "locked" in str(error) or "Another program" in str(error)
                if loads == 4:
                    break
        finally:
            stop.touch()
        committed = int(writer.communicate()[0])

    assert count(db, "mine") == committed
    assert count(db, "documents") > loads > 0


def test_the_lock_outlasts_a_writer_that_opened_the_old_file(db):
    with locks.shared_lock(db):
        late = db.open("r+b")
        db.with_name("more.txt").replace(db)
        threading.Timer(0.6, late.close).start()
        locks.outlast_writers(db)

        assert late.closed


def test_windows_words_for_a_lock_are_recognised(db):
    message = f'IO Error: Cannot open file "{db}": File is already open in \nduckdb.exe (PID 4242)'

    assert "locked by process 4242" in str(database._in_use(db, message))


def test_a_load_keeps_the_owner(db):
    if os.geteuid():
        pytest.skip("only root can give a file away")
    os.chown(db, 4321, 8765)

    append(db, ["a pear"])

    assert (db.stat().st_uid, db.stat().st_gid) == (4321, 8765)


def test_a_read_only_database_is_not_replaced(db):
    db.chmod(0o444)

    with pytest.raises(ordersql.OrderSQLError, match="read-only"):
        append(db, ["a pear"])
