"""The real clients, against one server on the loopback address that plays web, S3 and hub."""

import gc
import gzip
import hashlib
import io
import json
import logging
import os
import random
import re
import sys
import tarfile
import tempfile
import threading
import zipfile
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, unquote, urlsplit

import openpyxl
import pandas as pd
import pytest

import ordersql
from ordersql.errors import InputError, OrderSQLError
from ordersql.read import remote
from ordersql.read.archives import Shelf
from ordersql.read.documents import read_source
from ordersql.read.options import ReadOptions
from ordersql.read.sources import find_sources
from ordersql.support.progress import stage

COMMIT = "c0ffee" * 6 + "0123"
WIKI = "wikimedia/wikipedia"
SECRET = "hunter2"
MODIFIED = "2024-01-01T00:00:00Z"


class Handler(BaseHTTPRequestHandler):
    """/web/ has `files` by path, /api/ and /datasets/ by repository, and the rest by bucket."""

    def do_GET(self):
        server, url = self.server, urlsplit(self.path)
        path, query = unquote(url.path)[1:], dict(parse_qsl(url.query))
        server.requests.append((self.command, self.path, self.headers))
        if server.stalls and re.search(server.stalls, self.path):
            return server.released.wait(10)
        if path.startswith("private") and "Authorization" not in self.headers:
            return self.send(403, b"<Error><Code>AccessDenied</Code></Error>")
        if match := re.fullmatch(r"api/datasets/([^/]+/[^/]+)(/tree/\w+/?(.*))?", path):
            return self.list_repository(match[1], match[3], query)
        if match := re.fullmatch(r"datasets/(.*)/resolve/(\w+)/(.*)", path):
            name = f"{match[1]}/{match[3]}"
            if name not in server.files or match[2] not in ("main", server.commit):
                return self.send(404, headers={"X-Error-Code": "RevisionNotFound"})
            data = server.files[name]
            moved = {"Location": f"http://127.0.0.1:{server.server_port}/cdn/{name}?sig={SECRET}"}
            linked = {"X-Linked-Etag": f'"{sha256(data)}"', "X-Linked-Size": len(data)}
            return self.send(302, headers=moved | linked | {"X-Repo-Commit": server.commit})
        if "list-type" in query:
            return self.list_bucket(path.rstrip("/"), query)
        if any(name.startswith(f"{path}/") for name in server.files) and "/" not in path:
            return self.send(200)
        return self.send_file(path.removeprefix("cdn/"), url.query)

    do_HEAD = do_GET

    def send(self, status, body=b"", headers=None, cut=None):
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **(headers or {})}.items():
                self.send_header(name, value)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body[:cut])

    def send_file(self, name, query):
        server = self.server
        data = server.files.get(f"{name}?{query}", server.files.get(name, 404))
        if isinstance(data, int):
            return self.send(data)
        if isinstance(data, str):  # the whole answer
            return self.wfile.write(data.encode())
        headers = {"ETag": f'"{sha256(data)}"', "X-Repo-Commit": server.commit, **server.headers}
        status, cut, size = 200, None, len(data)
        if match := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            first, last = int(match[1]), int(match[2] or size - 1)
            status, data = 206, data[first : last + 1]
            headers["Content-Range"] = f"bytes {first}-{last}/{size}"
        if self.command == "GET":
            server.sent.append((name, len(data)))
            if server.n_cuts:
                server.n_cuts, cut = server.n_cuts - 1, len(data) // 2
        return self.send(status, data[::-1] if server.garbles else data, headers, cut)

    def under(self, prefix):
        files = self.server.files.items()
        return {name.removeprefix(prefix): data for name, data in files if name.startswith(prefix)}

    def list_repository(self, repository, folder, query):
        files = self.under(f"{repository}/")
        if not files:
            return self.send(404, headers={"X-Error-Code": "RepoNotFound"})
        if folder is None:
            siblings = [
                {"rfilename": name, "lfs": {"size": len(d), "sha256": sha256(d), "pointerSize": 1}}
                for name, d in files.items()
            ]
            info = {"id": repository, "sha": self.server.commit, "siblings": siblings}
            return self.send(200, json.dumps(info).encode())
        prefix, entries = f"{folder}/".lstrip("/"), {}
        for name, data in self.under(f"{repository}/{prefix}").items():
            parts = name.split("/")
            for depth in range(1, len(parts) + 1 if query["recursive"] == "true" else 2):
                path = prefix + "/".join(parts[:depth])
                kind = "file" if depth == len(parts) else "directory"
                entries[path] = {"type": kind, "path": path, "size": len(data), "oid": sha256(data)}
        if not entries:
            return self.send(404, headers={"X-Error-Code": "EntryNotFound"})
        return self.send(200, json.dumps(list(entries.values())).encode())

    def list_bucket(self, bucket, query):
        prefix, parts = query.get("prefix", ""), set()
        for name, data in self.under(f"{bucket}/{prefix}").items():
            if query.get("delimiter") and "/" in name:
                folder = prefix + name.partition("/")[0]
                parts.add(f"<CommonPrefixes><Prefix>{folder}/</Prefix></CommonPrefixes>")
            else:
                parts.add(
                    f"<Contents><Key>{prefix}{name}</Key><Size>{len(data)}</Size><ETag>"
                    f'"{sha256(data)}"</ETag><LastModified>{MODIFIED}</LastModified></Contents>'
                )
        return self.send(200, f"<ListBucketResult>{''.join(parts)}</ListBucketResult>".encode())

    def log_message(self, *_):
        pass


def sha256(data):
    return hashlib.sha256(data).hexdigest()


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Every client is pointed at it, with no credentials, proxy or cache of the machine's."""
    served = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    vars(served).update(files={}, headers={}, requests=[], sent=[], commit=COMMIT, n_cuts=0)
    vars(served).update(stalls=None, garbles=False, released=threading.Event())
    served.url = f"http://127.0.0.1:{served.server_port}"
    served.temporary = tmp_path / "temporary"
    served.temporary.mkdir()
    for name in list(os.environ):
        if re.match(r"HF_|HUGGING|AWS_|FSSPEC_|\w+_PROXY$", name, re.I):
            monkeypatch.delenv(name)
    nothing, home = str(tmp_path / "nothing"), tmp_path / "hub"
    settings = {
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_ENDPOINT_URL": served.url,
        "HF_ENDPOINT": served.url,
        "HF_HOME": str(home),
        "TMPDIR": str(served.temporary),
        **dict.fromkeys(("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"), nothing),
        **dict.fromkeys(("BOTO_CONFIG", "NETRC"), nothing),
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(tempfile, "tempdir", str(served.temporary))

    # The hub's client reads the environment once, when it is first imported.
    from huggingface_hub import close_session, constants, file_download
    from huggingface_hub.utils import _http

    for name, value in {
        "ENDPOINT": served.url,
        "HUGGINGFACE_CO_URL_TEMPLATE": served.url + "/{repo_id}/resolve/{revision}/{filename}",
        "HF_HUB_CACHE": str(home / "hub"),
        "HF_ASSETS_CACHE": str(home / "assets"),
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
        "HF_HUB_DISABLE_TELEMETRY": False,
        "HF_HUB_OFFLINE": False,
        "DOWNLOAD_CHUNK_SIZE": 100,
    }.items():
        monkeypatch.setattr(constants, name, value)
    for retrying in (file_download, _http):
        monkeypatch.setattr(retrying, "time", SimpleNamespace(sleep=lambda seconds: None))
    close_session()

    threading.Thread(target=served.serve_forever, args=(0.01,), daemon=True).start()
    served.stop = lambda: (served.released.set(), served.shutdown(), served.server_close())
    yield served
    served.stop()


def parquet(*texts, first=0):
    ids = [str(first + number) for number in range(len(texts))]
    return pd.DataFrame({"id": ids, "url": "", "title": "", "text": texts}).to_parquet()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def tarred(name, data):
    buffer, entry = io.BytesIO(), tarfile.TarInfo(name)
    entry.size = len(data)
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def workbook(*rows):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(buffer)
    return buffer.getvalue()


def texts(*given):
    with Shelf() as shelf:
        sources = find_sources(given, print, shelf=shelf)
        return [p.text for source in sources for p in read_source(source, ReadOptions(), print)]


def refusal(given):
    with pytest.raises(InputError) as raised:
        texts(given)
    assert SECRET not in str(raised.value)
    return str(raised.value)


def shard(code, number, of):
    return f"{WIKI}/20231101.{code}/train-{number:05}-of-{of:05}.parquet"


@pytest.fixture
def wiki(server):
    for number in (2, 0, 1):
        server.files[shard("no", number, 3)] = parquet(f"hundene løper {number}", first=number)
    for code in ("simple", "zh-yue", "nn"):
        server.files[shard(code, 0, 1)] = parquet("low then high")
    server.files[f"{WIKI}/README.md"] = b"About"
    return server


def fetched(server):
    return [name.rpartition("/")[2] for name, _ in server.sent]


def test_wikipedia_fetches_only_the_shards_that_are_read(wiki, cli, tmp_path):
    db = tmp_path / "corpus.duckdb"
    size = sum(len(wiki.files[shard("no", number, 3)]) for number in range(3)) / 1000

    result = cli("load", "wikipedia:no", "--max-words", 2, "--db", db)

    assert f"wikipedia:no is {size:.1f} kB in 3 files; {size:.1f} kB to download" in result.stderr
    assert fetched(wiki) == ["train-00000-of-00003.parquet"], result.stderr
    # No telemetry: nothing else is asked for, and nothing is said about this machine.
    assert all(WIKI in path for _, path, _ in wiki.requests)
    assert not any(re.search("agent/|torch", h["User-Agent"]) for *_, h in wiki.requests)
    with ordersql.load("wikipedia:no", db, append=True) as corpus:
        assert corpus.sql("select id from documents order by id").fetchall() == [*zip("012")]
        assert corpus.sql("select language from corpus_info").fetchall() == [("nb",)]
    assert len(fetched(wiki)) == 3


def test_a_cached_wikipedia_needs_no_server(wiki, messages):
    online = texts("wikipedia:no")
    wiki.stop()

    assert texts("Wikipedia:NO") == online == [f"hundene løper {n}" for n in range(3)]
    remote.remote_files("wikipedia:no", messages.append)
    assert messages[0].endswith("in 3 files, all in the cache.")
    assert "wikipedia:nn: the server cannot be reached" in refusal("wikipedia:nn")


def test_a_shard_that_is_not_cached_is_named_when_offline(wiki, monkeypatch):
    remote.remote_files("wikipedia:nn", print)
    wiki.stop()

    assert "00001.parquet: the server cannot be reached" in refusal("wikipedia:nn")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert "HF_HUB_OFFLINE is set" in refusal("wikipedia:nn")


def test_a_dropped_shard_goes_on_where_it_stopped(wiki):
    wiki.n_cuts = 1

    assert texts("wikipedia:simple") == ["low then high"]
    (_, whole), (_, rest) = wiki.sent
    assert rest <= whole / 2 + 101


@pytest.mark.parametrize("fault", [{"garbles": True}, {"n_cuts": 99}])
def test_a_broken_shard_is_not_cached(wiki, fault, caplog):
    vars(wiki).update(fault)
    assert "incomplete or damaged" in refusal("wikipedia:simple")
    assert SECRET not in caplog.text

    vars(wiki).update(garbles=False, n_cuts=0)
    assert texts("wikipedia:simple") == ["low then high"]


def test_a_listing_that_the_hub_has_dropped_is_made_again(wiki):
    remote.remote_files("wikipedia:simple", print)
    wiki.commit = "a" * 40

    assert "it has moved. Try again" in refusal("wikipedia:simple")
    assert texts("wikipedia:simple") == ["low then high"]


def test_the_hubs_client_is_left_as_it_was(wiki):
    from huggingface_hub import constants

    level = logging.getLogger("huggingface_hub").level
    texts("wikipedia:simple")

    assert not constants.HF_HUB_DISABLE_TELEMETRY
    assert logging.getLogger("huggingface_hub").level == level


@pytest.mark.parametrize(
    ("code", "hint"), [("simpel", "simple"), ("nb", "no"), ("yue", "zh-yue"), ("no-no", "no")]
)
def test_an_unknown_language_gets_a_suggestion(wiki, code, hint):
    message = refusal(f"wikipedia:{code}")

    assert message.endswith(f"Did you mean '{hint}'? The codes are: nn, no, simple, zh-yue.")


@pytest.mark.parametrize(
    ("given", "language"),
    [
        ("wikipedia:simple", "en"),
        ("wikipedia:no", "nb"),
        ("wikipedia:hr", "hbs"),
        ("Wikipedia:DE", "de"),
        ("wikipedia:zh_yue", "zh-yue"),
        ("wikipedia:roa-rup", "roa-rup"),
        ("wikipedia", None),
        ("https://127.0.0.1/wikipedia:en", None),
    ],
)
def test_language_of(given, language):
    assert remote.language_of(given) == language


@pytest.fixture(params=["web", "s3", "hf"])
def place(request, server):
    """Where files are put on the server, and the URL at which they then are."""
    folder, url = {
        "web": ("web/", f"{server.url}/web/"),
        "s3": ("bucket/", "s3://bucket/"),
        "hf": ("me/set/", "hf://datasets/me/set/"),
    }[request.param]

    def put(files):
        server.files |= {folder + name: data for name, data in files.items()}
        return url

    return put


in_folders = pytest.mark.parametrize("place", ["s3", "hf"], indirect=True)


def test_a_file_is_fetched_once_and_then_removed(server, place):
    files = {"my notes.txt.gz": gzip.compress(b"one"), "b.zip": zipped({"c.txt": "two"})}
    url = place(files)

    assert texts(*(url + name for name in files)) == ["one", "two"]
    assert sorted(fetched(server)) == sorted(files)
    gc.collect()
    assert not list(server.temporary.iterdir())


def test_downloads_go_when_their_owner_closes(server, place):
    with ExitStack() as cleanup:
        (source,) = remote.remote_files(place({"a.txt": b"one two"}) + "a.txt", print, cleanup)
        with source.path.open("rb") as file:
            assert (file.peek(3)[:3], file.seek(4), file.read()) == (b"one", 4, b"two")
        assert source.size == 7
    assert not list(server.temporary.iterdir())


@pytest.mark.parametrize(
    ("data", "content_type"),
    [
        (b"one", "text/plain"),
        (gzip.compress(b"one"), "application/gzip"),
        (parquet("one"), "application/octet-stream"),
        (zipped({"a.txt": "one"}), "application/octet-stream"),
        (tarred("a.txt", b"one"), "application/octet-stream"),
        (workbook(["id", "text"], [1, "one"]), "application/octet-stream"),
        (b'[\n {"text": "one"}]', "text/plain"),
        (b'{"text": "one"}\n{"text": ""}\n', "text/plain"),
        (b"id,text\n1,one\n", "text/csv; charset=utf-8"),
    ],
    ids="text gzip parquet zip tar xlsx json jsonl csv".split(),
)
@pytest.mark.parametrize("name", ["", "get.php"])
def test_without_an_extension_the_content_gives_the_format(server, name, data, content_type):
    server.files[f"web/{name}"], server.headers["Content-Type"] = data, content_type

    assert "".join(texts(f"{server.url}/web/{name}?file=a.pdf")) == "one"


@in_folders
@pytest.mark.parametrize(
    ("path", "found"),
    [
        ("", ["a", "b", "c", "d"]),
        ("data", ["b", "c", "d"]),
        ("data/*.txt", ["b", "c"]),
        ("**/?.txt", ["a", "b", "d"]),
        ("da*", ["b", "c", "d"]),
        ("data/c[1].txt", ["c"]),
    ],
)
def test_folders_and_patterns_leave_hidden_files_out(place, path, found):
    shown = {"data/c[1].txt": b"c", "a.txt": b"a", "data/b.txt": b"b", "data/deep/d.txt": b"d"}
    url = place(shown | {".gitattributes": b"x", "data/.e.txt": b"x", "data/.git/f.txt": b"x"})

    assert texts(url + path) == found
    is_named = {source.is_named for source in remote.remote_files(url + path, print)}
    assert is_named == {"[" in path}


def test_the_mark_of_an_s3_folder_is_no_file(server):
    server.files |= {"bucket/data/": b"", "bucket/data/in/": b"", "bucket/data/in/a.txt": b"a"}

    sources = remote.remote_files("s3://bucket/data/", print)

    assert [source.name for source in sources] == ["s3://bucket/data/in/a.txt"]


@in_folders
def test_a_fingerprint_follows_the_contents_without_a_download(server, place):
    def fingerprints(data):
        url = place({"a.csv": data})
        return {remote.remote_files(url + path, print)[0].fingerprint for path in ("", "a.csv")}

    before, after = fingerprints(b"one"), fingerprints(b"two")

    assert len(before) == len(after) == 1 and before != after
    assert not server.sent


@in_folders
def test_looking_into_a_large_file_fetches_only_its_start(server, place, monkeypatch):
    from ordersql.read.remote.downloads import LARGE_BYTES, START_BYTES

    data = gzip.compress(random.Random(0).randbytes(LARGE_BYTES), 0)
    monkeypatch.setattr("huggingface_hub.constants.DOWNLOAD_CHUNK_SIZE", 10**6)
    (source,) = find_sources([place({"a.jsonl.gz": data})], print)

    assert [size for _, size in server.sent] == [START_BYTES]
    with source.path.open("rb") as first, source.path.open("rb") as second:
        assert first.read() == data
        assert (second.seek(-9, os.SEEK_END), second.read()) == (len(data) - 9, data[-9:])
    assert [size for _, size in server.sent] == [START_BYTES, len(data)]


def test_s3_uses_credentials_only_where_it_must(server, monkeypatch):
    server.files |= {"bucket/a.txt": b"public", "private/a.txt": b"private"}
    assert "refused (HTTP 403). Check the address, and your AWS" in refusal("s3://private/a.txt")

    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "me")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", SECRET)
    assert texts("s3://bucket/a.txt") == ["public"]
    assert not any("Authorization" in headers for *_, headers in server.requests)
    assert texts("s3://private/a.txt") == texts("s3://private/*.txt") == ["private"]


def test_secrets_reach_the_server_and_nothing_else(server, cli, tmp_path):
    queries = [f"key={SECRET}%2F%3d&page={page}" for page in "12"]
    server.files |= {f"private/a.txt?{query}": b"page " + query[-1:].encode() for query in queries}
    url = server.url.replace("//", f"//me:{SECRET}@") + "/private/a.txt"
    db = tmp_path / "corpus.duckdb"

    result = cli("load", *(f"{url}?{query}#{SECRET}" for query in queries), "--db", db)

    assert result.returncode == 0, result.stderr
    assert SECRET not in result.stdout + result.stderr
    assert SECRET.encode() not in db.read_bytes()
    assert not list(server.temporary.iterdir())
    with ordersql.load(f"{url}?{queries[1]}", db, append=True) as corpus:
        rows = corpus.sql("select source, text from documents order by text").fetchall()
    assert rows == [(f"{server.url}/private/a.txt", f"page {page}") for page in "12"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (f"ftp://me:{SECRET}@127.0.0.1/a.txt", "Cannot read ftp:// URLs"),
        ("file:///a.txt", "Cannot read file:// URLs"),
        (f"simplecache::https://127.0.0.1/a?{SECRET}", "chained"),
        (f"zip://a.txt::https://127.0.0.1/a.zip?{SECRET}", "chained"),
        ("https://127.0.0.1/a::s3://bucket/a", "chained"),
        (f"https://me:{SECRET}/x@127.0.0.1/a", "no valid host"),
        ("https://", "no valid host"),
        (f"s3://me:{SECRET}/x@bucket/a", "AWS_ACCESS_KEY_ID"),
        (f"hf://datasets/me/set/a.txt?token={SECRET}", "HF_TOKEN"),
        ("s3://", "a bucket and a path"),
        ("wikipedia:", "wikipedia:simple"),
        ("wikipedia:../en", "wikipedia:simple"),
    ],
)
def test_other_addresses_are_refused_without_a_request(server, given, message):
    assert message in refusal(given)
    assert not server.requests


def test_a_missing_file_is_named(place):
    url = place({"a.txt": b"one"})

    assert refusal(f"{url}b.txt").startswith(f"Cannot fetch {url}b.txt: there is no such file")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (401, "the server refused (HTTP 401)"),
        (503, "the server answered HTTP 503"),
        ("HTTP/1.0 302 Found\r\nLocation: a.txt\r\n\r\n", "the server redirects without end"),
        ("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n", "the download is inc"),
        ("220 This is no web server\r\n\r\n", "it failed"),
    ],
)
def test_a_bad_answer_is_put_plainly(server, answer, reason):
    server.files["web/a.txt"] = answer

    assert f"/web/a.txt: {reason}" in refusal(f"{server.url}/web/a.txt?key={SECRET}")


def test_a_server_that_is_down_is_reported(server, place):
    url = place({"a.txt": b"one"})
    server.stop()

    assert "a.txt: the server cannot be reached" in refusal(f"{url}a.txt")


def test_a_stalled_server_is_given_up(server, place, monkeypatch):
    monkeypatch.setattr("ordersql.read.remote.transfers.STALL_SECONDS", 0.2)
    server.stalls = r"a\.txt|/tree/"

    assert "the server stopped answering" in refusal(place({"a.txt": b"one"}) + "a.txt")


def test_a_truncated_download_leaves_the_old_corpus(server, place, demo, tmp_path):
    db, old = tmp_path / "corpus.duckdb", demo.path.read_bytes()
    db.write_bytes(old)
    url = place({"a.csv": b"text\n" + b"word\n" * 20})
    server.n_cuts = 99

    with pytest.raises(InputError, match=r"a\.csv: the download is incomplete"):
        ordersql.load(f"{url}a.csv", db, replace=True)

    assert db.read_bytes() == old


def test_a_folder_that_cannot_take_the_download_is_named(server, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(server.temporary / "gone"))

    assert re.search("gone.* cannot be written .* TMPDIR", refusal(f"{server.url}/web/a.txt"))


@pytest.mark.parametrize(
    ("given", "library"), [("wikipedia:en", "huggingface_hub"), ("s3://bucket/a", "s3fs")]
)
def test_a_missing_library_names_the_extra(server, monkeypatch, given, library):
    monkeypatch.setitem(sys.modules, library, None)

    with pytest.raises(OrderSQLError, match="needs the `remote` extra"):
        texts(given)


def test_a_large_download_reports_its_progress(server, place, caplog, monkeypatch):
    monkeypatch.setattr("ordersql.support.progress._SECONDS_BETWEEN_LINES", -1)
    monkeypatch.setattr("huggingface_hub.constants.DOWNLOAD_CHUNK_SIZE", 10**6)
    caplog.set_level(logging.INFO, "ordersql")

    find_sources([place({"a.txt": b"word " * 300_000}) + "a.txt"], print)

    assert "Downloading a.txt: 100%" in caplog.text


def test_a_download_shares_the_bar_of_the_load(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")

    with stage("Reading"), stage("Downloading", 10):
        pass

    assert re.search(r"Reading[^\n]*\nDownloading", capsys.readouterr().err)


def test_an_archive_with_nothing_to_read_is_named_without_its_query(server):
    server.files["web/a.zip"] = zipped({"a.png": "\0" * 99})

    assert "nothing to read" in refusal(f"{server.url}/web/a.zip?key={SECRET}")


def test_downloads_go_as_soon_as_the_shelf_closes(server, place):
    with Shelf() as shelf:
        sources = find_sources([place({"a.txt": b"one"}) + "a.txt"], print, shelf=shelf)
        assert list(server.temporary.iterdir())
    assert sources and not list(server.temporary.iterdir())
