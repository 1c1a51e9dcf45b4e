"""Whatever stops a load, the old corpus or the new one is there, whole."""

import os
import resource
import signal
import subprocess
import sys

import duckdb
import psutil
import pytest

import ordersql
from ordersql.loader import prepare, tokens

# Loads in a forked child, which kills itself at the nth statement or rename. One start serves all.
KILLER = """
import os, pathlib, signal, sys
import pandas, ordersql, ordersql.loader.build
from ordersql.store.engine import Engine

def arm(owner, name):
    original = getattr(owner, name)
    def counted(*arguments):
        global left
        left -= 1
        if left == 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return original(*arguments)
    setattr(owner, name, counted)

arm(Engine, "_call")
arm(pathlib.Path, "replace")
db, source, mode = sys.argv[1:]
for line in sys.stdin:
    left = start = int(line)
    if os.fork() == 0:
        ordersql.load(source, db, language="none", **{mode: True})
        print(start - left, flush=True)
        os._exit(0)
    if os.wait()[1]:
        print(0, flush=True)
"""


@pytest.fixture
def db(tmp_path):
    path = tmp_path / "c.duckdb"
    ordersql.load(db=path, texts=["old " * 20], language="none").close()
    with duckdb.connect(path) as connection:
        connection.execute("create table mine as select 1")
    return path


def state(db):
    with ordersql.connect(db) as corpus:
        assert corpus.sql("from mine").fetchall() == [(1,)]
        parts = ("select text[:3] from documents", "select term from positions", "from terms")
        seen = [{row[0] for row in corpus.sql(part).fetchall()} for part in parts]
    assert seen[0] == seen[1] == seen[2]
    return seen[0]


@pytest.mark.parametrize(("mode", "new"), [("append", {"old", "new"}), ("replace", {"new"})])
def test_killed_at_many_points(db, mode, new):
    (source := db.with_name("new.txt")).write_text("new " * 20)
    original = db.read_bytes()
    command = [sys.executable, "-c", KILLER, db, source, mode]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as killer:

        def load(kill_at):
            db.write_bytes(original)
            print(kill_at, file=killer.stdin, flush=True)
            return int(killer.stdout.readline())

        steps = load(-1)
        states = []
        for kill_at in [*range(1, steps - 12, steps // 9), *range(steps - 12, steps + 1, 4)]:
            load(kill_at)
            states.append(state(db))
        assert load(-1)

    assert {frozenset(found) for found in states} == {frozenset({"old"}), frozenset(new)}
    assert state(db) == new
    assert sorted(path.name for path in db.parent.iterdir()) == ["c.duckdb", "new.txt"]


def test_a_bad_row_changes_nothing(db):
    (source := db.with_name("bad.jsonl")).write_text('{"text": "new"}\n{"text": \n')

    with pytest.raises(ordersql.InputError, match=r"bad\.jsonl"):
        ordersql.load(source, db, append=True)

    assert state(db) == {"old"}
    assert sorted(path.name for path in db.parent.iterdir()) == ["bad.jsonl", "c.duckdb"]


@pytest.mark.parametrize("room", [1000, 800_000])
def test_a_full_disk_changes_nothing(tmp_path, cli, db, room):
    (source := tmp_path / "new.txt").write_text("new " * 2000)

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    result = cli("load", source, "--append", "--db", db, preexec_fn=limit_file_size)

    assert result.returncode == 1
    assert "too large" in result.stderr
    assert state(db) == {"old"}


@pytest.mark.parametrize(("changed", "redone"), [(None, 1), (1, 2)])
def test_an_interrupted_load_resumes_from_the_shards_that_still_match(
    tmp_path, monkeypatch, changed, redone
):
    monkeypatch.setattr(prepare, "SHARD_BYTES", 1)
    tokenize, calls = tokens._fold, []

    def counted(engine, texts):
        calls.append(texts)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return tokenize(engine, texts)

    monkeypatch.setattr(tokens, "_fold", counted)
    db, texts = tmp_path / "c.duckdb", ["a b", "c d", "e f", "g h"]
    with pytest.raises(KeyboardInterrupt):
        ordersql.load(db=db, texts=texts, workers=1, features="none")
    assert not db.exists()
    if changed:
        texts[changed] = "x y"

    with ordersql.load(db=db, texts=texts, workers=1, features="none") as corpus:
        indexed = corpus.sql("select term from positions order by document, position").fetchall()

    assert len(calls) == 4 + redone
    assert [term for (term,) in indexed] == " ".join(texts).split()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_workers_end_with_their_parent(tmp_path, spacy_model, stop):
    (source := tmp_path / "long.txt").write_text("The quick brown fox jumps.\n\n" * 100_000)
    db = tmp_path / "c.duckdb"
    command = [
        sys.executable,
        "-m",
        "ordersql",
        "load",
        source,
        "--parser",
        spacy_model,
        "--db",
        db,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as load:
        assert any(line.startswith("Parsing") for line in load.stderr)
        children = psutil.Process(load.pid).children(recursive=True)
        os.kill(load.pid, stop)
        # The pipe closes only when every process that holds it has ended.
        rest = load.communicate(timeout=60)[1]

    assert children
    assert load.returncode in (130, -signal.SIGKILL)
    assert "Traceback" not in rest
    assert not db.exists()
