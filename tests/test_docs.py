"""The manual's examples run on the demo corpus, and it names everything that users can call.

In a page, `console`, `python` and `sql` blocks are run. Examples that need other data go in `sh`
and `text` blocks.
"""

import inspect
import re
import shlex
import shutil
from pathlib import Path

import duckdb
import pandas as pd
import pytest
import typer

import ordersql
from ordersql.cli.main import app
from ordersql.store import macros

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")


def blocks(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
        )
    ]


def commands(command=None, name="ordersql"):
    command = command or typer.main.get_command(app)
    yield name, command
    for word, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{name} {word}")


COMMANDS = dict(commands())


@pytest.fixture
def folder(demo, tmp_path, monkeypatch):
    """A working folder with the demo as its corpus, and the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ORDERSQL_DB", raising=False)
    shutil.copy(demo.path, "corpus.duckdb")
    shutil.copytree(ROOT / "data", "data")
    Path("notes.txt").write_text("Wash it.\n\nCut it.\n")
    Path("pairs.csv").write_text("narrow,broad,label\njuice,food,1\nfood,juice,0\n")
    Path("queries.tsv").write_text("1\tfruit\n")
    Path("qrels.txt").write_text("1 0 demo.txt#1 1\n")
    Path("seeds.csv").write_text("event,seed\nmeal,food\n")
    texts = {"text": ["We had soup.", "It rained."]}
    for name, column, label in (("sentences", "events", "meal"), ("documents", "labels", "food")):
        frame = pd.DataFrame(texts | {column: [[label], []]})
        frame.to_json(f"{name}.jsonl", orient="records", lines=True)


@pytest.mark.parametrize("transcript", blocks("console"))
def test_commands_print_what_the_page_shows(folder, cli, transcript):
    for step in re.split(r"^\$ ordersql ", transcript, flags=re.M)[1:]:
        arguments, _, shown = step.partition("\n")
        result = cli(*shlex.split(arguments))

        assert (result.returncode, result.stdout) == (0, shown), result.stderr


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(folder, code):
    exec(code, {})


@pytest.mark.parametrize("script", blocks("sql"))
def test_sql_examples_give_rows_in_a_plain_client(folder, script):
    with duckdb.connect() as connection:
        if not script.startswith("attach"):
            connection.execute("attach 'corpus.duckdb' (read_only); use corpus")
        for statement in connection.extract_statements(script):
            rows = connection.execute(statement).fetchall()
            assert rows or statement.type != duckdb.StatementType.SELECT, statement.query


@pytest.mark.parametrize("name", COMMANDS)
def test_the_example_in_each_help_works(folder, cli, name):
    (example,) = re.findall(r"Example: ordersql (.*)", COMMANDS[name].help)

    result = cli(*shlex.split(example))

    assert result.returncode == 0, result.stderr


def section(title):
    return re.search(rf"^#+ {title}\n(.*?)(?=^#|\Z)", REFERENCE, re.M | re.S)[1]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_in_the_reference(name):
    text = section("Common to all") + ("" if name == "ordersql" else section(name))
    options = [parameter.opts[0] for parameter in COMMANDS[name].params]

    assert {option for option in options if option[0] == "-"} <= set(re.findall(r"--[\w-]+", text))


def test_every_python_name_is_in_the_reference():
    methods = [name for name, _ in inspect.getmembers(ordersql.Corpus, inspect.isfunction)]
    public = {name for name in [*ordersql.__all__, *methods] if not name.startswith("_")}

    assert public <= set(re.findall(r"(\w+)[(`]", REFERENCE))


def test_every_macro_and_view_is_on_the_sql_page():
    page = (ROOT / "docs" / "sql.md").read_text(encoding="utf-8")
    public = {found.name for found in macros.definitions() if found.public}

    assert public <= set(re.findall(r"`(\w+)[(`]", page))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            assert anchor in slugs, (path, anchor)
