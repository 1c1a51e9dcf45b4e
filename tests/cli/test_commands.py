import csv
import gzip
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ordersql.cli.options import Format
from ordersql.cli.output import print_rows
from ordersql.support.rows import Rows

AWKWARD = "select unnest(['=1+1', '@x', '-5', '[bold]b[/bold]', chr(27) || '[2J', chr(155)]) as t"


def test_demo_can_be_rerun_and_leaves_other_corpora_alone(cli, tmp_path, corpus_of):
    for _ in range(2):
        result = cli("demo", cwd=tmp_path)

    assert result.returncode == 0
    assert result.stdout.index("egg <") < result.stdout.index("bread")
    assert [path.name for path in tmp_path.iterdir()] == ["ordersql-demo.duckdb"]
    assert "another corpus" in cli("demo", "--db", corpus_of("mine").path).stderr


def test_load_reads_awkward_paths_and_reports_surprises(cli, tmp_path):
    folder = tmp_path / "text=x é's [1]"
    folder.mkdir()
    (folder / "notes[1].TXT.gz").write_bytes(gzip.compress(b"one two"))
    (folder / "rows.csv").write_text("id;text\n1;three\n1;\n")
    db = folder / "my corpus's[1].duckdb"

    result = cli("load", folder, "--db", db)

    assert (result.returncode, result.stdout) == (0, "")
    assert "empty text: 1 of 3" in result.stderr
    assert "3 documents, 3 tokens" in result.stderr
    texts = cli("sql", "select text from documents order by 1", "--db", db, "--format", "json")
    assert [row["text"] for row in json.loads(texts.stdout)] == ["", "one two", "three"]


def test_one_long_file_gets_advice(cli, tmp_path):
    (tmp_path / "book.txt").write_text("a b c")

    assert "--split" in cli("load", "book.txt", "--features", "none", cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["load", "missing.txt", "--replace"], 1, "missing.txt"),
        (["load", "x", "--append", "--replace"], 2, "not both"),
        (["load", "x", "--replace", "--language", "xx"], 1, "--language xx"),
        (["load", "x", "--memory-limit", "lots"], 1, "such as 4GB"),
        (["sql", "selec 1"], 1, "syntax error"),
        (["sql", "create table mine as select 1"], 1, "--write"),
        (["info", "nothing"], 1, "no macro or view"),
        (["synonyms"], 2, "either seeds or --terms"),
        (["thesaurus", "--output", "t.xls"], 1, ".parquet or .csv"),
    ],
)
def test_mistakes_get_a_message_and_a_status(cli, demo, arguments, status, message):
    result = cli(*arguments, "--db", demo.path)

    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr


def test_text_stays_text_in_every_format(cli, demo):
    table, as_csv, as_json = (
        cli("sql", AWKWARD, "--format", output, "--db", demo.path).stdout
        for output in ("table", "csv", "json")
    )

    assert "[bold]b[/bold]" in table
    assert not {"\x1b", "\x9b"} & set(table + as_json)
    assert [row[0] for row in csv.reader(io.StringIO(as_csv))][1:4] == ["'=1+1", "'@x", "-5"]
    assert [row["t"] for row in json.loads(as_json)][3:] == ["[bold]b[/bold]", "\x1b[2J", "\x9b"]


def test_a_closed_pipe_is_quiet(demo):
    command = [sys.executable, "-m", "ordersql", "sql", "from range(100000)", "--db", demo.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()

        assert process.stderr.read() == b""


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
@pytest.mark.parametrize(
    "arguments",
    [
        ["sql", "from range(100000)"],
        ["sql", "from range(100000)", "--format", "json"],
        ["sql", "select 1", "--format", "csv"],
        ["order", "egg", "pupa"],
        ["synonyms", "food"],
        ["order", "--help"],
    ],
    ids=" ".join,
)
def test_output_to_a_full_disk_is_one_plain_error(demo, arguments):
    command = [sys.executable, "-m", "ordersql", *arguments, "--db", demo.path]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, env=buffered)

    assert result.returncode == 1
    assert result.stderr == b"Error: The output is incomplete: No space left on device.\n"


def test_wide_and_combining_characters_keep_columns_in_line(capsys):
    print_rows(Rows(["term", "n"], [("日本語", 1), ("cafe\u0301", 20)]), Format.TABLE)

    lines = ["term     n", "------  --", "日本語   1", "cafe\u0301    20"]
    assert capsys.readouterr().out.splitlines() == lines


def test_info_lists_settings_and_macros(cli, demo):
    (info,) = json.loads(cli("info", "--format", "json", "--db", demo.path).stdout)

    assert (info["features"], info["split"]) == ("window", "paragraph")
    assert "balapinc" in [macro["name"] for macro in info["macros"]]
    assert "Example" in cli("info", "df", "--db", demo.path).stdout


@pytest.mark.parametrize("arguments", [["order", "egg", "pupa"], ["expand", "food"]])
def test_queries_start_without_the_heavy_libraries(demo, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "ordersql", *arguments, "--db", demo.path]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()

    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "duckdb" in imported
    assert not imported & {"pandas", "pyarrow", "scipy", "simplemma"}


def test_text_in_another_language_is_pointed_out(corpus_of, caplog):
    corpus_of("The dog sleeps in the garden. " * 400, features="none")
    assert "English" not in caplog.text

    corpus_of("Der Hund schläft im Garten. " * 400, features="none")
    assert "--language" in caplog.text
