import os

import pytest

from ordersql.errors import InputError
from ordersql.read.sources import find_sources


@pytest.fixture
def names(tmp_path, monkeypatch, messages):
    monkeypatch.chdir(tmp_path)
    return lambda *paths: [source.name for source in find_sources(paths, messages.append)]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("notes[1].txt", "text"),
        ("server.log", "text"),
        (".named.txt", "text"),
        ("text=x/a.CSV", "table"),
        ("mes données/été 1.JSONL.GZ", "table"),
        ("a.conllu.gz", "conllu"),
    ],
)
def test_a_file_is_read_as_named(write, name, kind):
    write("notes1.txt", "what the brackets would match")
    path = write(name, "x")

    (found,) = find_sources([path], print)

    assert (found.path, found.name, found.kind) == (path.resolve(), str(path), kind)


def test_a_folder_is_sorted_and_skipped_files_are_counted(write, names, messages):
    for name in ["b.txt", "a/z.md", "a/10001", "c.csv", "logo.png", ".hidden.txt", ".git/x.txt"]:
        write(f"docs/{name}", "some more words")
    for name in ["~$c.xlsx", "c.duckdb", "c.duckdb.wal", "c.duckdb.work/0.parquet"]:
        write(f"docs/{name}", "words")
    write("docs/program", bytes(range(32)))

    assert names("docs") == ["docs/a/10001", "docs/a/z.md", "docs/b.txt", "docs/c.csv"]
    assert len(messages) == 1
    assert messages[0].startswith("Skipped 4 files")


def test_patterns_take_text_of_any_extension(write, names, messages):
    for name in ["a.log", "sub/b.txt", "c.duckdb.work/c.txt"]:
        write(name, "words")

    assert names("**") == ["a.log", "sub/b.txt"]
    assert messages == []


def test_a_database_that_the_shell_matched_is_skipped(write, names, messages):
    write("a.txt", "words")
    write("corpus.duckdb", "x")

    assert names("a.txt", "corpus.duckdb") == ["a.txt"]
    assert "corpus.duckdb" in messages[0]


def test_tilde_is_the_home_folder(write, names, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    path = write("a.txt", "words")

    assert names("~/*.txt") == [str(path)]


def test_a_path_counts_once_but_a_copy_counts_again(write, names, messages, tmp_path):
    (tmp_path / "link.txt").symlink_to(write("d/a.txt", "same"))
    write("copy.txt", "same")

    assert names("d/a.txt", "./d/a.txt", "d", "link.txt", "copy.txt") == ["d/a.txt", "copy.txt"]
    assert "3 files given more than once" in messages[0]


def test_links_that_loop_or_dangle_do_no_harm(write, names, tmp_path):
    write("d/a.txt", "words")
    (tmp_path / "d/up").symlink_to(tmp_path / "d")
    (tmp_path / "d/self.txt").symlink_to("self.txt")

    assert names("d") == ["d/a.txt"]


def test_the_name_of_a_link_gives_the_format(write, documents, tmp_path):
    (tmp_path / "a.csv").symlink_to(write("blobs/3f9a", "text\nhello\n"))

    assert documents(tmp_path / "a.csv") == [("1", "hello")]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("missing.txt", "No file or folder matches missing.txt"),
        ("*.none", r"No file or folder matches \*.none"),
        ("", "No file or folder matches ''"),
        ("images", "nothing to read in images, only images/a.png"),
        ("paper.doc", "paper.doc. Export it as .docx"),
        ("old.xls", "old.xls. Save it as .xlsx"),
        ("pipe", "pipe is a pipe"),
    ],
)
def test_a_path_with_nothing_readable_is_named(write, names, tmp_path, path, message):
    for name in ["images/a.png", "paper.doc", "old.xls", "good.txt"]:
        write(name, "x")
    os.mkfifo(tmp_path / "pipe")

    with pytest.raises(InputError, match=message):
        names("good.txt", path)


def test_a_hard_link_counts_once(write, names, tmp_path):
    (tmp_path / "d" / "b.txt").hardlink_to(write("d/a.txt", "words"))

    assert names("d") == ["d/a.txt"]


@pytest.mark.parametrize(
    ("pattern", "left"),
    [
        ("*.csv", "a.txt old/b.txt old/deep/c.txt"),
        ("old", "a.txt t.csv"),
        ("./d/old/", "a.txt t.csv"),
        ("**/deep/**", "a.txt old/b.txt t.csv"),
        ("old/*.txt", "a.txt t.csv"),
        ("b.txt", "a.txt old/deep/c.txt t.csv"),
        ("ol", "a.txt old/b.txt old/deep/c.txt t.csv"),
    ],
)
def test_exclude_leaves_out_files_and_folders(write, names, pattern, left):
    for name in ("a.txt", "old/b.txt", "old/deep/c.txt", "t.csv"):
        write(f"d/{name}", "words")

    found = find_sources(["d"], print, [pattern])

    assert [source.name for source in found] == [f"d/{name}" for name in left.split()]


def test_a_data_sets_readme_and_a_sites_cname_are_no_documents(write, names):
    write("set/README.md", "A data set. " * 20)
    write("set/shard.jsonl.gz", '{"text": "words"}')
    for name in ("README.md", "a.html", "b.html", "CNAME", "robots.txt"):
        write(f"site/{name}", "words")
    write("site/photo.jpg", bytes(1000))

    assert names("set") == ["set/shard.jsonl.gz"]
    assert names("site") == ["site/README.md", "site/a.html", "site/b.html"]


@pytest.mark.parametrize("name", ["shard.7z", "report.doc", "data.xml", "photo.jpg", "a.log"])
def test_a_folder_that_is_mostly_unread_is_refused(write, names, name):
    write("d/README.md", "A data set.")
    write(f"d/{name}", "<a>more than the README</a>")

    with pytest.raises(InputError, match=rf"Most of d .*d/{name}.*--exclude '\*\.\w+'"):
        names("d")
    assert len(find_sources(["d"], print, [name])) == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("tweets.js", 'window.YTD.tweets.part0 = [\n  {\n    "tweet": {"full_text": "hi"}}]'),
        ("tweets.dat", 'window.YTD.tweets.part0 = [\n  {\n    "tweet": {"full_text": "hi"}}]'),
        ("feed.xml", "<rss><channel><title>News</title></channel></rss>"),
        ("feed.rss", '<?xml version="1.0"?>\n<rss/>'),
        ("export", "<records>\n<record>one</record>\n</records>"),
        ("book.ipynb", '{\n "cells": []}'),
        ("main.py", "import os\nprint(os.sep)\n"),
        ("crawl.warc.gz", "WARC/1.0\r\n"),
        ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(100)),
    ],
)
def test_a_file_that_is_no_prose_is_refused_by_name(write, names, name, content):
    write(name, content)

    with pytest.raises(InputError, match=f"Cannot read {name}"):
        names(name)


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("page.txt", "\ufeff<!DOCTYPE html>\n<p>x", "markup.html"),
        ("index.php", "<!-- saved -->\n<HTML>x", "markup.html"),
        ("wiki_00", '<doc id="1" url="u" title="A">\nA\n</doc>', "dumps.wikiextractor"),
        ("wiki_01", '{"id": "1", "title": "A", "text": "x"}', "table"),
        (
            "wiki_02",
            '{"id": "1", "revid": "7", "url": "x?curid=1", "text": ""}',
            "dumps.wikiextractor",
        ),
        ("en-pages1.xml-p1p9.gz", '<mediawiki xmlns="x">', "dumps.mediawiki"),
        ("Inbox", "From a@b.org Mon Jan  4 10:00:00 2021\nSubject: x\n", "dumps.mail"),
        ("letter", "From Monday on, at 10:00\nNote: we rest.", "text"),
        ("chat.log", "<ann> hello\n<bob> hi", "text"),
    ],
)
def test_the_first_bytes_tell_what_the_name_does_not(write, name, content, kind):
    assert [source.kind for source in find_sources([write(name, content)], print)] == [kind]
