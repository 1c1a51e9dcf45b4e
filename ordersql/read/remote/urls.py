"""The files that a URL names: one on the web, or any number in a bucket or a repository."""

import re
import zipfile
from contextlib import ExitStack, suppress
from dataclasses import replace
from tempfile import TemporaryDirectory
from typing import Any

from ordersql.read import formats
from ordersql.read.files import Source
from ordersql.read.remote import downloads, transfers
from ordersql.read.remote.addresses import Address
from ordersql.read.remote.downloads import Download
from ordersql.read.remote.servers import S3, Hub, Web
from ordersql.read.streams import HEAD_BYTES, extension, open_bytes

Entry = dict[str, Any]  # as fsspec lists it

_WILDCARD = re.compile(r"[*?\[]")
# The formats that `formats.kind_of` knows only by their extensions.
_SIGNS = {
    ".parquet": rb"PAR1",
    ".pdf": rb"%PDF-",
    ".zip": rb"PK\x03\x04",
    ".tar": rb"(?s).{257}ustar(\x00|  \x00)",
    ".json": rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"',
}
_OFFICE_PARTS = {"word/document.xml": ".docx", "xl/workbook.xml": ".xlsx"}
# Only the server can tell these from plain text.
_TYPES = {
    "text/csv": ".csv",
    "text/tab-separated-values": ".tsv",
    "text/markdown": ".md",
}


def url_files(address: Address, cleanup: ExitStack | None) -> list[Source]:
    with transfers.plain_failures(address.name):
        folder = TemporaryDirectory(prefix="ordersql-", ignore_cleanup_errors=True)
        if cleanup is not None:
            cleanup.callback(folder.cleanup)
        if address.scheme in ("s3", "hf"):
            return _listed_files(address, folder)
        # A web server need not say what size a file is, or whether it has changed.
        web = Web()
        download = Download(address, web, folder)
        file = Source(download, address.name, size=download.whole().stat().st_size)
        return [_with_extension(file, web.content_type)]


def _listed_files(address: Address, folder: TemporaryDirectory[str]) -> list[Source]:
    server = S3() if address.scheme == "s3" else Hub()
    entries, is_named = server.call(lambda files: _entries(files, address.target))
    sources = []
    for entry in entries:
        name, size = f"{address.scheme}://{entry['name']}", entry["size"]
        is_large = not is_named and size > downloads.LARGE_BYTES
        download = Download(
            Address(address.scheme, name, name, entry["name"]), server, folder, size, is_large
        )
        version = entry.get("ETag") or entry.get("blob_id") or entry.get("xet_hash")
        file = Source(download, name, size=size, fingerprint=version, is_named=is_named)
        sources.append(_with_extension(file) if is_named else file)
    return sources


def _entries(files: Any, path: str) -> tuple[list[Entry], bool]:
    """The files at a path, in order, and whether the path is that of the one file itself."""
    root = _WILDCARD.split(path)[0]
    found = list(files.glob(path, detail=True).values()) if root != path else []
    if not found:  # a file may be named like a pattern
        found, root = [files.info(path)], f"{path}/"
        if found[0]["type"] == "file":
            return found, True
    entries: dict[str, Entry] = {}
    for entry in found:
        if entry["type"] == "file":
            entries[entry["name"]] = entry
        elif entry["name"].rpartition("/")[0] not in entries:
            entries |= files.find(entry["name"], detail=True, withdirs=True)
    depth = root.count("/")
    return [
        entry
        for name, entry in sorted(entries.items())
        # S3's console marks a folder with an empty file whose name ends in a slash.
        if entry["type"] == "file"
        and all(part and not part.startswith(".") for part in name.split("/")[depth:])
    ], False


def _with_extension(file: Source, content_type: str = "") -> Source:
    """Readers go by a file's name, so one that does not give its format gets an extension."""
    if extension(file.name) in formats.KINDS or not formats.needs_head(file.name):
        return file
    with open_bytes(file.path, file.name) as stream:
        head = stream.read(HEAD_BYTES)
        signed = (suffix for suffix, sign in _SIGNS.items() if re.match(sign, head))
        suffix = next(signed, _TYPES.get(content_type, ""))
        if suffix == ".zip":
            with suppress(zipfile.BadZipFile):  # reading it as an archive will say so
                parts = _OFFICE_PARTS.keys() & zipfile.ZipFile(stream).namelist()
                suffix = _OFFICE_PARTS[min(parts)] if parts else suffix
    return replace(file, name=file.name + suffix)
