"""Compressed files, and archives that are read like folders."""

import bz2
import gzip
import io
import lzma
import random
import tarfile
import tracemalloc
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import ordersql
from ordersql.errors import InputError
from ordersql.read import archives, limits
from ordersql.read.archives import Shelf
from ordersql.read.documents import read_source
from ordersql.read.options import ReadOptions
from ordersql.read.sources import find_sources

PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}
NOISE = random.Random(0).randbytes(30_000).hex().encode()


def parquet(text):
    pq.write_table(pa.table({"text": [text]}), buffer := io.BytesIO())
    return buffer.getvalue()


def packed(suffix, files):
    buffer = io.BytesIO()
    if suffix == "zip":
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return buffer.getvalue()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in files.items():
            (entry := tarfile.TarInfo(name)).size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return PACKERS.get(suffix.replace("tgz", "gz").removeprefix("tar."), bytes)(buffer.getvalue())


@pytest.fixture
def read(tmp_path, monkeypatch, messages):
    """Writes the bytes as they are, and returns the source and text of each document."""
    monkeypatch.chdir(tmp_path)

    def texts(name, data, **options):
        (tmp_path / name).write_bytes(data)
        with Shelf() as shelf:
            return [
                (source.name, passage.text)
                for source in find_sources([name], messages.append, shelf=shelf, **options)
                for passage in read_source(source, ReadOptions(), messages.append)
            ]

    return texts


@pytest.mark.parametrize("suffix", PACKERS)
def test_each_compression_is_read_also_when_files_were_joined(read, suffix):
    data = PACKERS[suffix](b'{"text": "one"}\n') + PACKERS[suffix](b'{"text": "two"}\n')

    assert [text for _, text in read(f"a.JSONL.{suffix}", data)] == ["one", "two"]


@pytest.mark.parametrize("held_bytes", [0, 2**20])
@pytest.mark.parametrize("suffix", ["zip", "tar", "tgz", *(f"tar.{name}" for name in PACKERS)])
def test_an_archive_is_read_like_a_folder(read, tmp_path, monkeypatch, suffix, held_bytes):
    monkeypatch.setattr(archives, "_HELD_BYTES", held_bytes)
    files = {
        "./docs/a.txt": b"one",
        "docs/rows.parquet": parquet("two"),
        "docs/b.csv.gz": gzip.compress(b"text\nthree\n"),
        "docs/inner.zip": packed("zip", {"c.txt": b"four"}),
        "../../outside.txt": b"five",
        "docs/logo.png": b"\x89PNG",
        "docs/.git/x.txt": b"hidden",
        "__MACOSX/docs/a.txt": b"fork",
        "docs/old/d.txt": b"excluded",
    }

    found = read(name := f"all.{suffix}", packed(suffix, files), exclude=["old"])

    assert found == [
        (f"{name}/docs/a.txt", "one"),
        (f"{name}/docs/rows.parquet", "two"),
        (f"{name}/docs/b.csv.gz", "three"),
        (f"{name}/docs/inner.zip/c.txt", "four"),
        (f"{name}/outside.txt", "five"),
    ]
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("suffix", [*(f"txt.{name}" for name in PACKERS), "zip", "tar", "tar.gz"])
@pytest.mark.parametrize("kept", [0.3, 0.9])
def test_a_download_that_broke_off_is_refused(read, suffix, kept):
    if suffix.startswith("txt"):
        data = PACKERS[suffix[4:]](NOISE)
    else:
        data = packed(suffix, {"a.txt": NOISE, "b.txt": NOISE})

    with pytest.raises(InputError, match=rf"a\.{suffix} is damaged"):
        read(f"a.{suffix}", data[: int(kept * len(data))])


def test_a_tar_that_ends_between_two_members_is_refused(read):
    with pytest.raises(InputError, match="damaged"):
        read("a.tar", packed("tar", {"a.txt": b"one", "b.txt": b"two"})[:1024])


def test_links_in_a_tar_are_not_followed(read):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        (entry := tarfile.TarInfo("a.txt")).size = 3
        archive.addfile(entry, io.BytesIO(b"one"))
        for kind in (tarfile.SYMTYPE, tarfile.LNKTYPE):
            link = tarfile.TarInfo(f"{kind.decode()}.txt")
            link.type, link.linkname = kind, "a.txt"
            archive.addfile(link)

    assert read("a.tar", buffer.getvalue()) == [("a.tar/a.txt", "one")]


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.txt.bz2", bz2.compress),
        ("a.zip", lambda data: packed("zip", {"a.txt": data})),
        ("a.tar.xz", lambda data: packed("tar.xz", {"a.txt": data})),
        # No part is past the limit alone.
        (
            "a.zip",
            lambda data: packed(
                "zip", {f"{n}.txt.gz": gzip.compress(data[: len(data) // 4]) for n in range(4)}
            ),
        ),
        (
            "a.zip",
            lambda data: packed(
                "zip",
                {f"{n}.zip": packed("zip", {"a.txt": data[: len(data) // 4]}) for n in range(4)},
            ),
        ),
    ],
)
def test_a_bomb_is_refused_before_it_is_read(tmp_path, monkeypatch, name, make):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 4_000_000)
    (path := tmp_path / name).write_bytes(make(b"a " * 4_000_000))

    with pytest.raises(InputError, match="unpacks to over 4,000,000 bytes"):
        find_sources([path], print)


def test_large_text_is_no_bomb(read, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)

    assert read("a.tar.gz", packed("tar.gz", {"a.txt": NOISE})) == [
        ("a.tar.gz/a.txt", NOISE.decode())
    ]


def test_deep_nesting_and_endless_members_are_refused(read, monkeypatch):
    nested = packed("zip", {"b.zip": packed("zip", {"c.zip": packed("zip", {"a.txt": b"x"})})})
    with pytest.raises(InputError, match=r"a\.zip/b\.zip/c\.zip is an archive more than 2 deep"):
        read("a.zip", nested)

    monkeypatch.setattr(limits, "ARCHIVE_MEMBERS", 2)
    with pytest.raises(InputError, match="over 2 files"):
        read("a.tar", packed("tar", {f"{n}.txt": b"x" for n in range(3)}))


def test_memory_does_not_follow_an_archives_size(tmp_path):
    (path := tmp_path / "a.tar").write_bytes(packed("tar", {f"{n}.txt": NOISE for n in range(400)}))

    tracemalloc.start()
    with Shelf() as shelf:
        sources = find_sources([path], print, shelf=shelf)
        size = sum(len(p.text) for s in sources for p in read_source(s, ReadOptions(), print))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert size == 400 * len(NOISE)
    assert peak < size / 4


def test_a_new_edition_of_an_archive_changes_only_its_changed_members(tmp_path):
    def append(name, files):
        (tmp_path / name).write_bytes(packed("tar.gz", files))
        options = {"append": True, "features": "none", "language": "none"}
        with ordersql.load(tmp_path / name, tmp_path / "c.duckdb", **options) as corpus:
            return dict(corpus.sql("select document, text from documents").fetchall())

    append("a.tar.gz", {"a.txt": b"one", "b.txt": b"two"})

    assert append("a.tar.gz", {"b.txt": b"edited", "a.txt": b"one"}) == {0: "one", 1: "edited"}
    assert append("other.tar.gz", {"a.txt": b"one"}) == {0: "one", 1: "edited", 2: "one"}
