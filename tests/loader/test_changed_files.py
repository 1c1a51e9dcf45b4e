"""What an append makes of a file that the corpus has read before."""

from pathlib import Path

import pytest

import ordersql
from ordersql import InputError


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (folder := tmp_path / "project" / "docs").mkdir(parents=True)
    monkeypatch.chdir(folder.parent)
    monkeypatch.delenv("ORDERSQL_DB", raising=False)
    return folder.parent


def load(source, files=None, **options):
    """Writes the files, appends the source, and returns the text under each key."""
    for name, text in (files or {}).items():
        Path(name).write_text(text)
    options = {"append": True, "features": "none", "language": "none"} | options
    with ordersql.load(source, **options) as corpus:
        texts = dict(corpus.sql("select document, text from documents").fetchall())
        indexed = corpus.sql("select document, term from positions").fetchall()
    assert sorted(indexed) == sorted((key, w) for key, t in texts.items() for w in t.split())
    return texts


def test_an_edited_file_replaces_itself_and_all_keys_stay():
    load("docs", {"docs/b.txt": "secretword", "docs/c.txt": "two"})

    texts = load("docs", {"docs/a.txt": "new", "docs/b.txt": "edited"})

    assert texts == {0: "edited", 1: "two", 2: "new"}
    assert b"secretword" not in Path("corpus.duckdb").read_bytes()


def test_an_unchanged_file_counts_once_and_a_copy_again(caplog):
    load("docs", {"docs/a.txt": "one"})
    before = Path("corpus.duckdb").stat()

    assert load("docs") == {0: "one"}
    assert Path("corpus.duckdb").stat().st_ino == before.st_ino
    assert "unchanged" in caplog.text
    assert load("a.txt", {"a.txt": "one"}) == {0: "one", 1: "one"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("text\nwash\ncut\n", "text\nwash\ncut\nbake\n"),
        ("text\nwash\ncut\n", "text\nbake\nwash\ncut\n"),
        ("id,text\n7,wash\n8,cut\n", "id,text\n9,bake\n8,cut\n7,wash\n"),
    ],
)
def test_a_table_that_only_grew_adds_its_new_rows(first, second):
    load("export.csv", {"export.csv": first})

    assert load("export.csv", {"export.csv": second}) == {0: "wash", 1: "cut", 2: "bake"}


def test_a_log_that_only_grew_adds_its_new_lines():
    load("a.txt", {"a.txt": "ok\nok\n"}, split="line")

    assert load("a.txt", {"a.txt": "ok\nok\nok\n"}) == {0: "ok", 1: "ok", 2: "ok"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("text\nwash\ncut\n", "text\ncut\nbake\n"),
        ("text\nwash\n", "text\nbake\n"),
        ("text\nwash\n", "text\n"),
        ("id,text\n1,bug\n2,yes\n", "id,text\n1,bug\n3,yes\n"),
        ("id,text\n7,yes\n", "id,text\n8,yes\n9,no\n"),
    ],
)
def test_a_table_that_lost_rows_needs_to_be_told_what_to_do(first, second):
    before = load("export.csv", {"export.csv": first})

    with pytest.raises(InputError, match=r"no longer holds 1 document .*--changed add"):
        load("export.csv", {"export.csv": second})

    assert load("export.csv", {"export.csv": first}) == before


def test_add_keeps_the_old_rows_for_good_and_replace_drops_the_rest():
    load("export.csv", {"export.csv": "text\njan\nboth\n"})

    added = load("export.csv", {"export.csv": "text\nboth\nfeb\n"}, changed="add")
    replaced = load("export.csv", {"export.csv": "text\nboth\n"}, changed="replace")
    grown = load("export.csv", {"export.csv": "text\nboth\nmar\n"})

    assert added == {0: "jan", 1: "both", 2: "feb"}
    assert replaced == {0: "jan", 1: "both"}
    assert grown == {0: "jan", 1: "both", 3: "mar"}


def test_other_metadata_is_a_change_but_more_is_not():
    def metadata():
        with ordersql.connect() as corpus:
            query = "select document, metadata ->> 'state', metadata ->> 'team' from documents"
            return corpus.sql(query).fetchall()

    load("t.csv", {"t.csv": "text,state,team\nbug,open,web\n"}, keep="state")
    load("t.csv", keep="team")
    assert metadata() == [(0, "open", "web")]

    with pytest.raises(InputError, match="--changed"):
        load("t.csv", {"t.csv": "text,state,team\nbug,closed,web\n"}, keep="state")
    load("t.csv", keep="state", changed="replace")
    assert metadata() == [(0, "closed", "web")]


@pytest.mark.parametrize("absolute", [False, True])
def test_a_renamed_project_counts_once_and_is_known_from_then_on(project, monkeypatch, absolute):
    def docs():
        return Path("docs").resolve() if absolute else "docs"

    load(docs(), {"docs/a.txt": "one", "docs/b.txt": "two"})
    monkeypatch.chdir(project.rename(project.with_name("renamed")))

    assert load(docs()) == {0: "one", 1: "two"}
    assert load(docs(), {"docs/a.txt": "edited"}) == {0: "edited", 1: "two"}


def test_a_file_that_both_moved_and_changed_is_not_guessed_at(project, monkeypatch):
    load("docs", {"docs/a.txt": "one"})
    monkeypatch.chdir(project.rename(project.with_name("renamed")))

    with pytest.raises(InputError, match="--changed"):
        load("docs", {"docs/a.txt": "edited"})
    assert load("docs", changed="replace") == {0: "edited"}


def test_another_folders_file_of_the_same_name_is_another_file(project, monkeypatch):
    load("export.csv", {"export.csv": "text\njan\n"})
    monkeypatch.chdir("docs")

    texts = load("export.csv", {"export.csv": "text\nfeb\n"}, db=project / "corpus.duckdb")

    assert texts == {0: "jan", 1: "feb"}


@pytest.mark.parametrize(
    ("rows", "changed", "expected"),
    [
        ("u,f,10\nv,g,20\n", None, {"u": 10, "v": 20}),
        ("u,f,30\n", "add", {"u": 40}),
        ("u,f,30\n", "replace", {"u": 30}),
        ("u,f,30\n", None, None),
    ],
)
def test_a_changed_file_of_counts(rows, changed, expected):
    (file := Path("counts.csv")).write_text("term,feature,count\nu,f,10\n")
    ordersql.load(file, counts=True).close()
    file.write_text("term,feature,count\n" + rows)

    if expected is None:
        with pytest.raises(InputError, match=r"no longer holds 1 row .*--changed"):
            ordersql.load(file, append=True)
    else:
        with ordersql.load(file, append=True, changed=changed) as corpus:
            assert dict(corpus.sql("select term, count from terms").fetchall()) == expected


def test_a_column_option_applies_to_its_own_command():
    load("b.csv", {"b.csv": "title,text\nbtitle,btext\n"}, text_column="title")

    texts = load("c.csv", {"c.csv": "title,text\nctitle,ctext\n"})

    assert texts == {0: "btitle", 1: "ctext"}


def test_replacing_keeps_the_keys_of_what_stays_and_reuses_no_other():
    load("t.csv", {"t.csv": "id,text\na,one\nb,two\nb,two\n"})

    rows = "id,text\nc,three\nb,two\nb,two\nb,two\n"
    texts = load("t.csv", {"t.csv": rows}, append=False, replace=True)

    assert texts == {1: "two", 2: "two", 3: "three", 4: "two"}


def test_replacing_says_which_settings_it_has_reset(caplog):
    load("a.txt", {"a.txt": "eins\nzwei"}, language="de", split="line", min_term_count=3)

    ordersql.load("a.txt", replace=True, features="none").close()

    assert "--language en (was --language de)" in caplog.text
    assert "--split file (was --split line)" in caplog.text
    assert "--min-term-count 10 (was --min-term-count 3)" in caplog.text


def test_strings_are_sources_unless_given_as_texts():
    Path("docs/a.txt").write_text("one")

    with pytest.raises(InputError, match=r"matches 'data'.*texts="):
        load(["docs", "data"])
    assert load(None, texts=["docs", "data"]) == {0: "docs", 1: "data"}


def test_a_file_that_moved_and_grew_adds_its_new_rows():
    load("docs", {"docs/t.csv": "text\nwash\n"})
    Path("docs").rename("texts")

    assert load("texts", {"texts/t.csv": "text\nwash\ncut\n"}) == {0: "wash", 1: "cut"}


def test_replacing_gives_no_key_to_another_files_like_row():
    load(["a.csv", "b.csv"], {"a.csv": "text\nok\n", "b.csv": "text\nok\n"})

    assert load("b.csv", append=False, replace=True) == {1: "ok"}
