"""--max-words, --exclude, and the conversion of slow formats by workers."""

import os

import pytest

import ordersql
from ordersql import InputError
from ordersql.jobs.workers import processes
from ordersql.loader import converting
from ordersql.loader.word_limit import count_words, word_limit
from ordersql.read.pages import Markup, Page
from ordersql.read.passages import Passage


def texts(source, db, **options):
    with ordersql.load(source, db, features="none", language="none", **options) as corpus:
        return [
            row[0] for row in corpus.sql("select text from documents order by document").fetchall()
        ]


def test_max_words_stops_between_documents_and_an_append_goes_on(tmp_path):
    (folder := tmp_path / "shards").mkdir()
    (folder / "1.csv").write_text("text\na b\nc d\n")
    (folder / "2.csv").write_text("text\ne f\ng h\n")
    (folder / "3.csv").write_text("text\ni j\n")
    db, everything = tmp_path / "c.duckdb", ["a b", "c d", "e f", "g h", "i j"]

    assert texts(folder, db, max_words=1) == everything[:1]
    assert texts(folder, db, append=True, max_words=2) == everything[:2]
    assert texts(folder, db, append=True, max_words="2") == everything[:3]
    assert texts(folder, db, append=True) == everything


def test_max_words_opens_no_file_that_it_does_not_need(tmp_path):
    (folder := tmp_path / "shards").mkdir()
    (folder / "1.csv").write_text("text\na b\n")
    (folder / "2.parquet").write_text("broken")

    assert texts(folder, tmp_path / "c.duckdb", max_words=2) == ["a b"]


def test_max_words_cuts_one_long_file(tmp_path):
    (path := tmp_path / "a.txt").write_text("word " * 100_000)

    (text,) = texts(path, tmp_path / "c.duckdb", max_words="30k")

    assert 30_000 <= len(text.split()) < 50_000


@pytest.mark.parametrize(
    ("given", "limit"), [("500M", 5 * 10**8), ("1.5b", 15 * 10**8), ("20,000", 20_000), (7, 7)]
)
def test_a_limit_is_read_as_people_write_it(given, limit):
    assert word_limit(given) == limit


@pytest.mark.parametrize("given", ["0", "-5", "many", "1,5M", "5MB"])
def test_another_limit_is_refused(given):
    with pytest.raises(InputError, match="--max-words takes"):
        word_limit(given)


def test_text_without_spaces_has_words_too():
    assert count_words("春夏秋冬" * 50) == 100


@pytest.mark.parametrize(
    ("name", "content"),
    [("schema.json", '{"type": "object"}'), ("metadata.csv", "file,year\na,1\n")],
)
def test_a_stray_table_in_a_folder_names_exclude(tmp_path, name, content):
    (folder := tmp_path / "docs").mkdir()
    (folder / "a.txt").write_text("some words")
    (folder / name).write_text(content)

    with pytest.raises(InputError, match=f"--exclude {name}"):
        texts(folder, tmp_path / "c.duckdb")
    assert texts(folder, tmp_path / "c.duckdb", exclude=name) == ["some words"]


def test_workers_convert_in_order_and_read_only_a_little_ahead(monkeypatch):
    monkeypatch.setattr(converting, "BATCH_BYTES", 250)
    taken = []

    def items():
        for number in range(200):
            taken.append(number)
            markup = Markup(str(number), "a", lambda text: Page(f"{text} {os.getpid()}", []), "in")
            yield number, Passage(str(number), "plain") if number % 7 == 0 else markup

    with processes(2) as workers:
        found = [
            (tag, passage, len(taken) - tag)
            for tag, passage in converting.converted(items(), "file", lambda: workers, InputError)
        ]

    assert [(tag, passage.id) for tag, passage, _ in found] == [(n, str(n)) for n in range(200)]
    assert not any(passage.text == f"in {os.getpid()}" for _, passage, _ in found)
    assert max(ahead for _, _, ahead in found) < 30


def test_a_document_that_cannot_be_converted_is_named():
    def refuse(payload):
        raise InputError("It has a password.")

    items = [(0, Markup("a", "docs/a.pdf", refuse, b""))]
    with pytest.raises(InputError, match=r"docs/a\.pdf: It has a password"):
        list(converting.converted(items, "file", None, lambda tag, text: InputError(text)))
