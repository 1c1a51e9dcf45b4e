"""Bare lexbor on the pages of archives, with their text extracted: python web_pages.py FILE..."""

import sys
import tarfile
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser


def pages(archives: Iterable[object]) -> Iterator[bytes]:
    for path in archives:
        with tarfile.open(str(path)) as archive:
            for member in archive:
                if member.name.endswith(".html"):
                    yield archive.extractfile(member).read()


def bare_text(page: bytes) -> str:
    return LexborHTMLParser(page).body.text()


if __name__ == "__main__":
    print(sum(1 for page in pages(sys.argv[1:]) if bare_text(page)))
