"""Compares a file that has changed with the documents that it gave before."""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from ordersql.read.passages import Passage
from ordersql.store.previous import StoredDocument


class Comparison:
    """A document is the same one if it has the same text and, where the file gives ids, id.

    Once `unseen` has run to its end, the other fields are complete.
    """

    def __init__(self, stored: Sequence[StoredDocument], file_id: str) -> None:
        self._stored, self._file_id = stored, file_id
        self.n_added = self.n_matched = 0
        self.missing: list[StoredDocument] = []  # that the file no longer holds
        self.metadata: dict[int, str] = {}  # by doc_id, where there is more or other to store
        self.n_overwritten = 0  # of those, the ones with another value in a stored field

    def unseen(self, passages: Iterable[Passage], *, overwrite: bool) -> Iterator[Passage]:
        """Without `overwrite`, a document with other metadata is another document."""
        waiting: dict[tuple[str, str], deque[StoredDocument]] = {}
        has_ids = None
        for document in _documents(passages):
            opening = document[0]
            if has_ids is None:
                # Row numbers shift when rows are put in above, so they tell nothing.
                numbered = opening.id.partition("#")[0] in ("1", self._file_id.partition("#")[0])
                has_ids = opening.has_own_id or not numbered
                waiting = self._by_content(has_ids)
            copies = waiting.get((opening.id if has_ids else "", _digest(document)))
            if copies and self._takes_metadata(copies[0], opening.metadata, overwrite):
                copies.popleft()
                self.n_matched += 1
            else:
                self.n_added += 1
                yield from document
        left = self._stored if has_ids is None else [d for some in waiting.values() for d in some]
        self.missing = [document for document in left if not document.is_empty]

    def _by_content(self, has_ids: bool) -> dict[tuple[str, str], deque[StoredDocument]]:
        found: defaultdict[tuple[str, str], deque[StoredDocument]] = defaultdict(deque)
        for document in self._stored:
            found[document.id if has_ids else "", document.digest].append(document)
        return found

    def _takes_metadata(self, stored: StoredDocument, given: str | None, overwrite: bool) -> bool:
        if given in (None, stored.metadata):
            return True
        old, new = json.loads(stored.metadata or "{}"), json.loads(given or "{}")
        conflicts = any(old[name] != value for name, value in new.items() if name in old)
        if conflicts and not overwrite:
            return False
        self.n_overwritten += conflicts
        self.metadata[stored.doc_id] = json.dumps(old | new, ensure_ascii=False)
        return True


def _documents(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    document: list[Passage] = []
    for passage in passages:
        if document and not passage.continues:
            yield document
            document = []
        document.append(passage)
    if document:
        yield document


def _digest(document: Sequence[Passage]) -> str:
    """As in sql/store/stored_texts.sql."""

    def md5(text: str) -> str:
        return hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()

    return md5("".join(md5(passage.text) for passage in document))
