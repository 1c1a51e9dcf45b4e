"""Decides which inputs a load reads, and what becomes of the stored ones."""

from __future__ import annotations

import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from ordersql.errors import InputError
from ordersql.jobs.workers import Workers
from ordersql.loader.changes import Comparison
from ordersql.loader.converting import Item, converted
from ordersql.loader.hyphens import rejoined
from ordersql.loader.identity import earlier_selves, identify
from ordersql.loader.word_limit import count_words
from ordersql.read import remote
from ordersql.read.archives import Shelf
from ordersql.read.documents import read_memory, read_source
from ordersql.read.files import Source
from ordersql.read.options import ReadOptions
from ordersql.read.passages import Passage
from ordersql.read.sources import find_sources, names_files
from ordersql.store.lemmas import NO_LANGUAGE, known_language
from ordersql.store.previous import Previous, SourceRow
from ordersql.support.progress import notify
from ordersql.support.wording import counted, listed

CHANGED = ("add", "replace")


class Texts(NamedTuple):
    """Strings that are text, whatever they look like."""

    values: Any


class Input(NamedTuple):
    source: SourceRow
    data: Any  # a Source, or data in memory
    before: SourceRow | None = None  # if the corpus holds an earlier version

    @property
    def shares_only_its_name(self) -> bool:
        """With `before`. The two are one file only if they also share documents."""
        places = (self.source.path_digest, self.source.route_digest)
        return bool(self.before) and not set(places) & set(self.before or ())

    @property
    def data_id(self) -> str | None:
        return self.data.id if isinstance(self.data, Source) else None


class Inputs:
    """Reading `passages` to the end completes the fields that say what became of stored ones."""

    def __init__(
        self,
        options: ReadOptions,
        changed: str | None,
        kept: Previous | None,
        max_words: int | None,
    ) -> None:
        if changed not in (*CHANGED, None):
            raise InputError(f"--changed cannot be {changed!r}. Choose add or replace.")
        self.options, self.changed, self._kept = options, changed, kept
        self._max_words = max_words
        self.sources = {row.source_id: row for row in kept.sources()} if kept else {}
        self.to_read: list[Input] = []
        self.left_out: set[str] = set()  # the names of columns
        self.removed: list[int] = []  # keys of documents
        self.amended: list[tuple[int, int | None, str | None]] = []  # key, source_id, metadata
        self.overwrites = False  # whether something stored must vanish from the file

    def add(self, data: Any, database: Path, exclude: Sequence[str], shelf: Shelf) -> None:
        paths, in_memory = _paths_or_data(data)
        if paths is None:
            self.to_read.append(Input(self.new_source(SourceRow(-1, "<memory>")), in_memory))
            return
        files = find_sources(paths, notify, exclude, shelf)
        rows = [identify(file, self.options, database) for file in files]
        unchanged = []
        stored = list(self.sources.values())
        for file, row, before in zip(files, rows, earlier_selves(rows, stored), strict=True):
            if before is None:
                self.to_read.append(Input(self.new_source(row), file))
                continue
            name = before.name if before.path_digest == row.path_digest else row.name
            row = self.sources[before.source_id] = row._replace(
                source_id=before.source_id, name=name
            )
            if row.content_digest == before.content_digest:
                unchanged.append(file.name)
            else:
                self.to_read.append(Input(row, file, before))
        if names := listed(unchanged, most=3):
            notify(f"Already in the corpus and unchanged, so counted once: {names}.")

    def new_source(self, row: SourceRow) -> SourceRow:
        source_id = next(reversed(self.sources), -1) + 1
        self.sources[source_id] = row._replace(source_id=source_id)
        return self.sources[source_id]

    def passages(
        self, start_converters: Callable[[], Workers], language: str
    ) -> Iterator[tuple[int, int | None, Passage]]:
        """Each with its source_id, and its document's key if that has one already."""
        room = self._max_words
        stream = converted(self._items(), self.options.split, start_converters, self._refusal)
        for number, items in groupby(stream, itemgetter(0)):
            given = self.to_read[number]
            passages: Iterator[Passage] = (rejoined(p, language) for _, p in items if p)
            key = None
            if given.before:
                passages, key = self._changes(given, passages)
            for passage in passages:
                if room is not None:
                    # Only a file that is one document is cut inside it.
                    if room <= 0 and (not passage.continues or passage.id == given.data_id):
                        self._stop_in(number)
                        return
                    room -= count_words(passage.text)
                yield given.source.source_id, key, passage
            if room is not None and room <= 0 and self.to_read[number + 1 :]:
                self._stop_in(number, whole=True)
                return

    def _items(self) -> Iterator[tuple[int, Item]]:
        for number, (_, data, _) in enumerate(self.to_read):
            yield number, None  # so that a file with no documents is seen too
            read = read_source if isinstance(data, Source) else read_memory
            try:
                for item in read(data, self.options, notify, self.left_out):
                    yield number, item
            except InputError as error:
                raise self._refusal(number, str(error)) from None

    def _refusal(self, number: int, problem: str) -> InputError:
        data = self.to_read[number].data
        if isinstance(data, Source) and not data.is_named and "--exclude" not in problem:
            problem += f" To leave this file out, pass --exclude {shlex.quote(data.id)}."
        return InputError(problem)

    def _stop_in(self, number: int, *, whole: bool = False) -> None:
        """What has not been read is not recorded, so a later append goes on from here."""
        notify(f"Stopped at --max-words {self._max_words:,}. To go on, run it again with --append.")
        source = self.to_read[number].source
        if not whole:
            self.sources[source.source_id] = source._replace(content_digest=None)
        for source, _, before in self.to_read[number + 1 :]:
            if before:
                self.sources[source.source_id] = before
            else:
                del self.sources[source.source_id]

    def _changes(
        self, given: Input, passages: Iterator[Passage]
    ) -> tuple[Iterator[Passage], int | None]:
        assert self._kept and given.before
        stored = self._kept.documents(given.source.source_id)
        file_id = given.data.id
        head = list(islice(passages, 1))
        passages = chain(head, passages)
        is_one_document = [old.id for old in stored] == [new.id for new in head] == [file_id]
        has_moved = given.before.path_digest != given.source.path_digest
        is_meant = self.changed == "replace" or not (self.changed or has_moved)
        if is_one_document and is_meant and not given.shares_only_its_name:
            notify(f"{given.data.name} has been edited, so its new text replaces the old.")
            self.removed.append(stored[0].doc_id)
            self.overwrites = True
            return passages, stored[0].doc_id
        return self._compared(given, passages, Comparison(stored, file_id)), None

    def _compared(
        self, given: Input, passages: Iterator[Passage], comparison: Comparison
    ) -> Iterator[Passage]:
        yield from comparison.unseen(passages, overwrite=self.changed == "replace")
        name, missing = given.data.name, [document.doc_id for document in comparison.missing]
        self.amended += [(key, None, text) for key, text in comparison.metadata.items()]
        self.overwrites |= comparison.n_overwritten > 0
        outcome = f"{counted(comparison.n_added, 'document')} added"
        if given.before and given.shares_only_its_name and not comparison.n_matched:
            namesake = self.new_source(given.before).source_id
            self.amended += [(key, namesake, None) for key in missing]
            return
        if missing and self.changed == "replace":
            self.removed += missing
            self.overwrites = True
            outcome += f", and {len(missing):,} removed"
        elif missing:
            retired = self.retire(given, counted(len(missing), "document"))
            self.amended += [(key, retired, None) for key in missing]
        was_whole = given.before and given.before.content_digest
        state = "has changed since it was loaded" if was_whole else "was not loaded to its end"
        notify(f"{name} {state}: {outcome}.")

    def retire(self, given: Input, lost: str) -> int:
        """A source for what the file no longer holds, which no later version can replace."""
        assert given.before
        if self.changed != "add":
            raise InputError(
                f"{given.data.name} has changed since it was loaded, and no longer holds {lost} as "
                "the corpus has them. Pass --changed add to keep those and add the new ones, or "
                "--changed replace to keep only what the file holds now. Nothing has been changed."
            )
        return self.new_source(SourceRow(-1, given.before.name)).source_id


def _paths_or_data(data: Any) -> tuple[list[str | os.PathLike[str]] | None, Any]:
    """A string, or a list of them, names sources, whatever it looks like."""
    if isinstance(data, Texts):
        return None, data.values
    if isinstance(data, str | os.PathLike):
        return [data], None
    if isinstance(data, bytes | Mapping) or not isinstance(data, Iterable):
        raise InputError(
            f"Cannot load a value of type {type(data).__name__}. "
            "Pass paths, a DataFrame or a Series, or strings as texts=."
        )
    if isinstance(data, Iterator):
        head = list(islice(data, 1))
        is_paths = head and isinstance(head[0], os.PathLike)  # as from Path.glob
        data = sorted([*head, *data], key=str) if is_paths else chain(head, data)
    if not isinstance(data, list | tuple | set):
        return None, data
    for item in data:
        if not isinstance(item, os.PathLike) and not (isinstance(item, str) and names_files(item)):
            raise InputError(
                f"No file or folder matches {item!r:.100}. Check the path or, to load strings as "
                "text, pass them as texts=."
            )
    return sorted(data, key=str) if isinstance(data, set) else list(data), None


def spoken_language(data: Any) -> str | None:
    """The language of sources that all declare the same one, as Wikipedia's do."""
    named = data if isinstance(data, list | tuple) else [data]
    found = {remote.language_of(item) if isinstance(item, str) else None for item in named}
    if len(found) != 1 or not (language := found.pop()):
        return None
    return language if known_language(language) else NO_LANGUAGE
