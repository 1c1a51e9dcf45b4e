"""The stored macros, with no ordersql in sight, in each supported DuckDB."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from ordersql.store import macros
from tests.conftest import ROOT

PUBLIC = [found for found in macros.definitions() if found.public]

RUNNER = """
import json, sys, duckdb
connection = duckdb.connect(config={"autoinstall_known_extensions": False})
connection.execute(f"attach '{sys.argv[1]}' as renamed (read_only); use renamed")
results = [connection.execute(query).fetchall() for query in json.load(sys.stdin)]
print(json.dumps([duckdb.__version__, results], default=str))
"""


def example(found):
    if found.kind == "view":
        return f"from {found.name} order by all limit 50"
    return re.search(r"^Example\s+(.*?);", found.help, re.M | re.S)[1]


def rounded(text):
    return json.loads(text, parse_float=lambda number: round(float(number), 9))


@pytest.fixture(scope="module")
def demo(loaded, tmp_path_factory):
    """With a list, so that every view has rows."""
    (steps := tmp_path_factory.mktemp("list") / "steps.md").write_text("1. wash\n2. cut\n")
    return loaded([ROOT / "data" / "demo.txt", steps], split="paragraph")


@pytest.mark.parametrize("version", ["2.", "1.5", "1.4"])
def test_every_example_in_the_help_gives_the_same_rows(demo, tmp_path, require, version):
    environment = dict(os.environ)
    if version != "2.":
        folder = Path(sys.prefix, f"duckdb-{version}")
        require(folder.is_dir(), f"DuckDB {version}")
        environment["PYTHONPATH"] = str(folder)
    queries = [example(found) for found in PUBLIC]
    renamed = shutil.copy(demo.path, tmp_path / "other name.duckdb")

    command = [sys.executable, "-c", RUNNER, renamed]
    run = subprocess.run(
        command, input=json.dumps(queries), env=environment, capture_output=True, text=True
    )

    assert run.returncode == 0, run.stderr
    used, results = rounded(run.stdout)
    assert used.startswith(version)
    for query, rows in zip(queries, results, strict=True):
        expected = rounded(json.dumps(demo.sql(query).fetchall(), default=str))
        assert sorted(rows, key=str) == sorted(expected, key=str), query
        assert rows or "thesaurus" in query, query


@pytest.fixture(scope="module")
def two_corpora(demo, corpus_of):
    with duckdb.connect() as connection:
        connection.execute(f"attach '{demo.path}' as demo (read_only)")
        connection.execute(f"attach '{corpus_of('food and juice').path}' as other (read_only)")
        yield connection


@pytest.mark.parametrize(
    "found",
    [found for found in PUBLIC if found.kind != "view" and found.name != "tokenize"],
    ids=lambda found: found.name,
)
def test_a_second_corpus_never_answers_for_the_first(two_corpora, found):
    query = re.sub(rf"\b{found.name}\(", f"demo.{found.name}(", example(found))
    two_corpora.execute("use other")

    with pytest.raises(duckdb.Error, match="another attached corpus"):
        two_corpora.execute(query).fetchall()


def test_a_users_tables_change_no_answer(demo):
    with duckdb.connect(demo.path, read_only=True) as connection:
        macro_examples = [example(found) for found in PUBLIC if found.kind != "view"]
        before = [sorted(connection.sql(query).fetchall(), key=str) for query in macro_examples]
        for (name,) in connection.sql(
            "select table_name from information_schema.tables"
        ).fetchall():
            connection.execute(f"create or replace temp table {name} as select 1 as term_id")

        after = [sorted(connection.sql(query).fetchall(), key=str) for query in macro_examples]

    assert after == before


def test_help_and_storage_version_are_in_the_file(two_corpora):
    stored = two_corpora.sql(
        "select function_name, comment from duckdb_functions() "
        "where database_name = 'demo' and schema_name = 'main' "
        "union select view_name, comment from duckdb_views() "
        "where database_name = 'demo' and schema_name = 'main'"
    ).fetchall()
    tags = two_corpora.sql("select tags from duckdb_databases() where database_name = 'demo'")

    assert dict(stored) == {found.name: found.help for found in PUBLIC}
    assert all(len(found.help) > 30 for found in PUBLIC)
    assert tags.fetchall()[0][0]["storage_version"].startswith("v1.4.0")
