"""Turns the paths, folders, patterns, archives and URLs that a user names into a list of files."""

# Paths stay strings here: pathlib is slower over 100,000 files, and respells what was typed.
# ruff: noqa: PTH110, PTH111, PTH112, PTH113, PTH116, PTH118, PTH119, PTH207

import glob
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatch
from operator import attrgetter
from pathlib import Path

from ordersql.errors import InputError
from ordersql.read import formats, remote
from ordersql.read.archives import Archive, Member, Shelf
from ordersql.read.files import Source
from ordersql.read.options import Notify
from ordersql.read.streams import (
    content_digest,
    encodable,
    extension,
    first_bytes,
    shown,
    unreadable,
)
from ordersql.support.wording import counted

_NAMED_FILES = 3  # in a message about many
_DATABASES = (".duckdb", ".duckdb.wal", ".duckdb.work")
# What lies beside the text in a site, a repository or a data set.
_HOUSEKEEPING = re.compile(
    r"CNAME|LICEN[CS]E|COPYING|NOTICE|OWNERS|CODEOWNERS|(Make|Docker|Gem|Rake)file|_SUCCESS"
    r"|_headers|_redirects|robots\.txt|(MD5|SHA\d+)SUMS"
)
_README = re.compile(r"README(\.\w+)?", re.I)
# With fewer files to read than this, a folder's pictures and scripts do not look like a site's.
_FEWEST_PAGES = 3


def find_sources(
    paths: Sequence[str | os.PathLike[str]],
    notify: Notify,
    exclude: Sequence[str] = (),
    shelf: Shelf | None = None,
) -> list[Source]:
    """The files that `paths` name, each once, in the order given; folders are sorted.

    Archives are opened on the `shelf`, which the caller closes after reading.
    """
    sources: dict[object, Source] = {}
    skipped: list[str] = []
    repeated: list[str] = []
    for path in paths:
        search = _Search(exclude, shelf or Shelf(), notify)
        for identity, source in search.run(os.fspath(path), is_path=not isinstance(path, str)):
            if sources.setdefault(identity, source) is not source:
                repeated.append(source.name)
        skipped += search.skipped
    if not sources:
        besides = (
            f" besides {_some(skipped)}" if skipped else " that --exclude leaves" * bool(paths)
        )
        raise InputError(f"No input was given{besides}. Name a file or folder; {formats.READABLE}.")
    if skipped:
        files = counted(len(skipped), "file")
        notify(f"Skipped {files} (hidden, or not text in a known format): {_some(skipped)}.")
    if repeated:
        files = counted(len(repeated), "file")
        notify(f"Counting once {files} given more than once: {_some(repeated)}.")
    return list(sources.values())


def names_files(given: str) -> bool:
    name = os.path.expanduser(given)
    if remote.is_remote(given) or os.path.exists(name):
        return True
    return "\0" not in name and any(glob.iglob(name, recursive=True))


class _Search:
    """Finds the files of one argument."""

    def __init__(self, exclude: Sequence[str], shelf: Shelf, notify: Notify) -> None:
        self._exclude = [pattern.removeprefix("./").rstrip("/") for pattern in exclude]
        self._shelf, self._notify = shelf, notify
        self._found: dict[str, tuple[object, Source]] = {}  # by name, with what identifies it
        self.skipped: dict[str, int] = {}  # the bytes that each may hold of text that we miss

    def run(self, given: str, *, is_path: bool) -> list[tuple[object, Source]]:
        name = os.path.expanduser(given)
        if remote.is_remote(given) and not is_path:
            for file in remote.remote_files(given, self._notify, self._shelf):
                self._consider(file, str(file.path), any_extension=file.is_named)
            given = remote.public_name(given)
        elif not os.path.exists(name):
            self._add_pattern(given, name)
        elif _is_clutter(os.path.basename(name.rstrip(os.sep))):
            self.skipped[name] = 0  # the shell expands * to these as well
            return []
        # A file that exists wins over a pattern, so that `notes[1].txt` is read as named.
        elif os.path.isfile(name) or os.path.isdir(name):
            if self._is_excluded(name):
                return []
            self._add(os.path.realpath(name), name, set(), is_named=True, any_extension=True)
        else:
            raise InputError(f"{given} is a pipe or a device. Save its contents to a file first.")
        self._drop_readmes_of_data()
        self._require_most(given)
        return list(self._found.values())

    def _add_pattern(self, given: str, pattern: str) -> None:
        matches = [] if "\0" in pattern else sorted(glob.glob(pattern, recursive=True))
        if not matches:
            raise InputError(f"No file or folder matches {given or shown(given)}. Check the path.")
        seen: set[str] = set()
        for name in matches:
            if not any(map(_is_clutter, Path(name).parts)):
                self._add(os.path.realpath(name), name, seen, any_extension=True)

    def _add(
        self,
        path: str,
        name: str,
        seen: set[str],
        *,
        is_named: bool = False,
        any_extension: bool = False,
    ) -> None:
        if self._is_excluded(name):
            return
        try:
            if os.path.isdir(path):
                self._add_folder(path, name, seen)
            elif os.path.isfile(path):
                status = os.stat(path)
                file = Source(Path(path), encodable(name), size=status.st_size, is_named=is_named)
                # Hard links share an inode. Some file systems number none.
                identity = (status.st_dev, status.st_ino or path)
                self._consider(file, identity, any_extension=any_extension)
            else:
                self.skipped[name] = 0
        except OSError as error:
            raise unreadable(name, error) from None

    def _add_folder(self, folder: str, folder_name: str, seen: set[str]) -> None:
        if folder in seen:  # a link back to a folder already read
            return
        seen.add(folder)
        for entry in sorted(os.scandir(folder), key=attrgetter("name")):
            name = os.path.join(folder_name, entry.name)
            if entry.name.startswith("."):
                self.skipped[name] = 0
            elif not _is_clutter(entry.name):
                path = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
                self._add(path, name, seen)

    def _consider(self, file: Source, identity: object, *, any_extension: bool) -> None:
        if self._is_excluded(file.name):
            return
        if not file.is_named and _HOUSEKEEPING.fullmatch(file.id):
            self.skipped[file.name] = 0
            return
        head, n_unpacked = first_bytes(file, formats.needs_head(file.name))
        if isinstance(file.path, Member):
            file.path.archive.count(0, n_unpacked)
        kind = formats.kind_of(file.name, head, named=any_extension)
        if kind == "archive":
            self._add_archive(file, identity)
        elif kind:
            self.skipped.pop(file.name, None)  # `**` matches a folder, and then its files
            self._found[file.name] = identity, _fingerprinted(replace(file, kind=kind))
        elif file.is_named:
            raise formats.refusal(file.name)
        elif file.name not in self._found:
            self.skipped[file.name] = file.size

    def _add_archive(self, file: Source, identity: object) -> None:
        for member in Archive(file, self._shelf).members():
            parts = member.name.removeprefix(file.name).split("/")
            if any(part.startswith(".") or part == "__MACOSX" for part in parts):
                self.skipped[member.name] = 0
            elif not any(map(_is_clutter, parts)):
                self._consider(member, (identity, *parts), any_extension=False)

    def _is_excluded(self, name: str) -> bool:
        """A pattern may match any part of the path, so naming a folder leaves out all in it."""
        return any(
            fnmatch(f"/{name}/", f"*/{spelling}/*")
            for pattern in self._exclude
            for spelling in (pattern.lstrip("/"), pattern.removeprefix("**/"))
        )

    def _drop_readmes_of_data(self) -> None:
        """Among pages a README is one more; beside tables or dumps it only describes them."""
        sources = [source for _, source in self._found.values()]
        others = [source.kind for source in sources if not _README.fullmatch(source.id)]
        if others and not any(map(formats.is_page, others)):
            for source in sources:
                if _README.fullmatch(source.id):
                    del self._found[source.name]
                    self.skipped[source.name] = 0

    def _require_most(self, given: str) -> None:
        if not self._found:
            holds = f", only {_some(self.skipped)}" if self.skipped else ""
            raise InputError(f"There is nothing to read in {given}{holds}; {formats.READABLE}.")
        is_site = len(self._found) >= _FEWEST_PAGES
        missed = {
            name: size
            for name, size in self.skipped.items()
            if size and not (is_site and extension(name) in formats.ASSETS)
        }
        if sum(missed.values()) > sum(source.size for _, source in self._found.values()):
            largest = sorted(missed, key=missed.__getitem__, reverse=True)
            pattern = (
                f"*{extension(largest[0])}" if extension(largest[0]) else Path(largest[0]).name
            )
            raise InputError(
                f"Most of {given} is in files that cannot be read there, such as {_some(largest)}. "
                f"If they are plain text, name them, as in '{given.rstrip('/')}/**/{pattern}'. "
                f"Otherwise convert them, or leave them out with --exclude '{pattern}'."
            )


def _fingerprinted(file: Source) -> Source:
    """A member is hashed now, while its archive is open at that place."""
    if not isinstance(file.path, Member):
        return file
    return replace(file, fingerprint=content_digest(file).hexdigest())


def _is_clutter(name: str) -> bool:
    """Whether a file is a database or an Office lock file, which lie beside corpora."""
    return name.startswith("~$") or name.lower().endswith(_DATABASES)


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    more = " and more" if len(listed) > _NAMED_FILES else ""
    return encodable(", ".join(listed[:_NAMED_FILES])) + more
