import codecs
import gzip
import subprocess
import sys
import tracemalloc

import pytest

from ordersql.errors import InputError
from ordersql.read.documents import read_source
from ordersql.read.options import ReadOptions
from ordersql.read.sources import find_sources

TEXT = "Le café\nest prêt.\n\n“Bon”"


@pytest.mark.parametrize("name", ["a.txt", "A.TXT.GZ"])
@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.replace("\n", "\r\n").encode(),
        "Le café\rest prêt.\r\n\n“Bon”".encode(),
    ],
)
def test_marks_and_line_ends_change_nothing(write, documents, name, data):
    assert documents(write(name, data)) == [(name, TEXT)]


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "utf-16-le", "utf-16-be"])
def test_other_encodings_need_the_option(write, documents, encoding):
    path = write("old.txt", TEXT.encode(encoding))

    assert documents(path, encoding=encoding) == [("old.txt", TEXT)]
    with pytest.raises(InputError, match=r"old\.txt.*--encoding"):
        documents(path)


def test_a_byte_order_mark_wins_over_the_option(write, documents):
    assert documents(write("a.txt", TEXT.encode("utf-8-sig")), encoding="cp1252")[0][1] == TEXT


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        ("plain".encode("utf-16-le"), None),
        ("привет".encode("utf-16-le"), None),
        (bytes(range(256)), "latin-1"),
        (b"%PDF-1.4\n1 0 obj", None),
        (b"fine " * 100_000 + b"\xff", None),
        (b"fine", "klingon"),
        (b"fine", "base64"),
    ],
    ids=range(7),
)
def test_what_is_not_text_is_refused(write, documents, data, encoding):
    with pytest.raises(InputError, match=r"a\.txt.*--encoding"):
        documents(write("a.txt", data), encoding=encoding)


def test_a_stray_nul_does_not_make_text_binary(write, documents):
    assert documents(write("a.txt", "one\0 two")) == [("a.txt", "one\0 two")]


@pytest.mark.parametrize("suffix", ["txt", "csv", "jsonl", "conllu", "parquet", "xlsx"])
def test_a_truncated_gzip_file_is_refused(tmp_path, documents, suffix):
    path = tmp_path / f"a.{suffix}.gz"
    content = {"csv": "text\n", "jsonl": '"a"\n', "conllu": "# c\n"}.get(suffix, "word ") * 5000
    path.write_bytes(gzip.compress(content.encode())[:-12])

    with pytest.raises(InputError, match=rf"a\.{suffix}\.gz is .*damaged"):
        documents(path)


def test_split_makes_a_document_of_each_paragraph_or_line(write, documents):
    path = write("a.txt", "\none\r\ntwo\n \t\n\nthree\n")

    assert documents(path, split="paragraph") == [("a.txt#1", "one\ntwo"), ("a.txt#2", "three")]
    assert [text for _, text in documents(path, split="line")] == ["one", "two", "three"]
    with pytest.raises(InputError, match="file, paragraph, line"):
        documents(path, split="sentence")


@pytest.mark.parametrize("split", ["file", "line"])
def test_an_empty_file_is_an_empty_document(write, documents, split):
    assert documents(write("a.txt", ""), split=split) == [("a.txt", "")]


@pytest.mark.parametrize("split", ["file", "paragraph", "line"])
def test_a_huge_line_is_not_held_whole(write, split):
    (source,) = find_sources([write("a.txt", "word " * 2_000_000 + "end")], print)

    tracemalloc.start()
    size = sum(len(p.text) for p in read_source(source, ReadOptions(split=split), print))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert size == 10_000_003
    assert peak < 4_000_000


@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz"])
def test_a_document_past_the_limit_is_refused_unless_split(write, documents, monkeypatch, name):
    monkeypatch.setattr("ordersql.read.documents.DOCUMENT_BYTES", 100)
    path = write(name, "line\n" * 30)

    assert len(documents(path, split="line")) == 30
    with pytest.raises(InputError, match=r"over 100 bytes.*--split"):
        documents(path)


def test_the_readers_import_no_heavy_library():
    code = (
        "import sys, ordersql.read.documents, ordersql.read.terms;"
        "sys.exit(bool({'pandas', 'pyarrow', 'openpyxl'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("name", ["a.txt", "a.csv.gz"])
def test_a_legacy_encoding_never_garbles_utf8(write, documents, name):
    text = "text\n" + "plain " * 300_000 + "naïve\n"

    with pytest.raises(InputError, match=f"{name} is UTF-8"):
        documents(write(name, text), encoding="cp1252")
    assert "naïve" in documents(write(name, text.encode("cp1252")), encoding="cp1252")[0][1]
