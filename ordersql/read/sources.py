"""Turn the paths, folders and patterns that a user names into a list of files."""

# Paths stay strings here: pathlib is slower over 100,000 files, and respells what was typed.
# ruff: noqa: PTH110, PTH111, PTH112, PTH113, PTH118, PTH119, PTH123, PTH207

import glob
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Literal

from ordersql.errors import InputError
from ordersql.read.streams import HEAD_BYTES, encodable, extension, is_binary, shown, unreadable

Kind = Literal["text", "table", "conllu"]

KINDS: dict[str, Kind] = {
    **dict.fromkeys((".txt", ".text", ".md", ".markdown", ".rst"), "text"),
    **dict.fromkeys((".csv", ".tsv", ".tab", ".jsonl", ".ndjson", ".json"), "table"),
    **dict.fromkeys((".parquet", ".pq", ".xlsx", ".xlsm"), "table"),
    **dict.fromkeys((".conllu", ".conll"), "conllu"),
}
_FORMATS = "ordersql reads .txt, .md, .csv, .tsv, .jsonl, .json, .parquet, .xlsx and .conllu files"
_NAMED_FILES = 3  # in a message about many
_DATABASES = (".duckdb", ".duckdb.wal", ".duckdb.work")

# Files that hold text, but not as plain text.
_CONVERSIONS = {
    **dict.fromkeys((".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub"), "Export it as .txt"),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), "Save it as .xlsx or .csv"),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".bz2", ".xz", ".zst", ".7z"), "Unpack it first"),
}


@dataclass(frozen=True)
class Source:
    """A file to read."""

    path: Path  # absolute, with links resolved
    name: str  # as the user would recognise it; its extension gives the format
    kind: str
    size: int = 0  # in bytes, as stored

    @property
    def id(self) -> str:
        """Of the document that the whole file is."""
        return self.name.rpartition("/")[2]


def find_sources(
    paths: Sequence[str | os.PathLike[str]], notify: Callable[[str], None]
) -> list[Source]:
    """The files that `paths` name, each once, in the order given; folders are sorted."""
    sources: dict[Path, Source] = {}
    skipped: list[str] = []
    repeated: list[str] = []
    for path in paths:
        for source in _expand(os.fspath(path), skipped):
            if sources.setdefault(source.path, source) is not source:
                repeated.append(source.name)
    if not sources:
        besides = f" besides {_some(skipped)}" if skipped else ""
        raise InputError(f"No input was given{besides}. Name a file or folder; {_FORMATS}.")
    if skipped:
        notify(f"Skipped {_files(skipped)} (hidden, or not in a known format): {_some(skipped)}.")
    if repeated:
        notify(f"Counting once {_files(repeated)} given more than once: {_some(repeated)}.")
    return list(sources.values())


def names_files(given: str) -> bool:
    name = os.path.expanduser(given)
    return os.path.exists(name) or ("\0" not in name and any(glob.iglob(name, recursive=True)))


def refuse_unsupported(name: str) -> None:
    if advice := _CONVERSIONS.get(extension(name)):
        raise InputError(f"Cannot read {name}. {advice}; {_FORMATS}.")


def _expand(given: str, skipped: list[str]) -> list[Source]:
    name = os.path.expanduser(given)
    # A file that exists wins over a pattern, so that `notes[1].txt` is read as named.
    if os.path.exists(name):
        if _is_clutter(os.path.basename(name.rstrip(os.sep))):
            skipped.append(name)  # the shell expands * to these as well
            return []
        if os.path.isfile(name):
            refuse_unsupported(name)
            return [_source(os.path.realpath(name), name)]
        if not os.path.isdir(name):
            raise InputError(f"{given} is a pipe or a device. Save its contents to a file first.")
        matches = [name]
    else:
        matches = [] if "\0" in name else sorted(glob.glob(name, recursive=True))
        if not matches:
            raise InputError(f"No file or folder matches {given or shown(given)}. Check the path.")
    passed_over: list[str] = []
    # `**` matches a folder and also the files in it, which the user did not name twice.
    found = {source.name: source for match in matches for source in _match(match, passed_over)}
    passed_over = [name for name in dict.fromkeys(passed_over) if name not in found]
    if not found:
        holds = f", only {_some(passed_over)}" if passed_over else ""
        raise InputError(f"There is nothing to read in {given}{holds}; {_FORMATS}.")
    skipped += passed_over
    return list(found.values())


def _match(name: str, skipped: list[str]) -> Iterator[Source]:
    path = os.path.realpath(name)
    if any(_is_clutter(part) for part in Path(name).parts):
        return
    if os.path.isdir(path):
        yield from _walk(path, name, skipped, set())
    elif os.path.isfile(path) and (extension(name) in KINDS or _is_text(path, name)):
        yield _source(path, name)
    else:
        skipped.append(name)


def _walk(folder: str, folder_name: str, skipped: list[str], seen: set[str]) -> Iterator[Source]:
    if folder in seen:  # a link back to a folder already read
        return
    seen.add(folder)
    try:
        entries = sorted(os.scandir(folder), key=attrgetter("name"))
    except OSError as error:
        raise unreadable(folder_name, error) from None
    for entry in entries:
        if _is_clutter(entry.name):
            continue
        name = os.path.join(folder_name, entry.name)
        path = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
        is_file = entry.is_file(follow_symlinks=False) or os.path.isfile(path)
        suffix = extension(entry.name)
        if entry.name.startswith("."):
            skipped.append(name)
        elif is_file and (suffix in KINDS if suffix else _is_text(path, name)):
            yield _source(path, name)
        elif os.path.isdir(path):
            yield from _walk(path, name, skipped, seen)
        else:
            skipped.append(name)


def _source(path: str, name: str) -> Source:
    return Source(Path(path), encodable(name), KINDS.get(extension(name), "text"))


def _is_clutter(name: str) -> bool:
    """Whether a file is a database or an Office lock file, which lie beside corpora."""
    return name.startswith("~$") or name.lower().endswith(_DATABASES)


def _is_text(path: str, name: str) -> bool:
    if extension(name) in _CONVERSIONS:
        return False
    try:
        with open(path, "rb") as file:
            return name.lower().endswith(".gz") or not is_binary(file.read(HEAD_BYTES))
    except OSError as error:
        raise unreadable(name, error) from None


def _files(names: Sequence[str]) -> str:
    return "1 file" if len(names) == 1 else f"{len(names):,} files"


def _some(names: Sequence[str]) -> str:
    more = " and more" if len(names) > _NAMED_FILES else ""
    return encodable(", ".join(names[:_NAMED_FILES])) + more
