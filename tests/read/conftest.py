import gzip
import io
import sys

import openpyxl
import pytest

from ordersql.read.documents import read_source
from ordersql.read.options import ReadOptions
from ordersql.read.pages import Markup, page_passages
from ordersql.read.sources import find_sources


@pytest.fixture
def write(tmp_path):
    """Write text, bytes, or a dict of sheets as a workbook; a name in .gz is compressed."""

    def write_file(name, content):
        if isinstance(content, dict):
            workbook, buffer = openpyxl.Workbook(), io.BytesIO()
            workbook.remove(workbook.active)
            for title, rows in content.items():
                sheet = workbook.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            workbook.save(buffer)
            content = buffer.getvalue()
        data = content.encode() if isinstance(content, str) else content
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(data) if name.lower().endswith(".gz") else data)
        return path

    return write_file


@pytest.fixture
def messages():
    return []


def converted(read, source, notify, **options):
    """The passages that a reader gives, with its markup converted on the spot."""
    reading, found = ReadOptions(**options), []
    for item in read(source, reading, notify):
        if isinstance(item, Markup):
            found += page_passages(item, item.convert(item.payload), reading.split)
        else:
            found.append(item)
    return found


@pytest.fixture
def passages(messages):
    def read(path, **options):
        (source,) = find_sources([path], messages.append)
        return converted(read_source, source, messages.append, **options)

    return read


@pytest.fixture
def documents(passages):
    """The (id, text) of each document of a file."""

    def read(path, **options):
        found = []
        for passage in passages(path, **options):
            before = found.pop()[1] if passage.continues else ""
            found.append((passage.id, before + passage.text))
        return found

    return read


@pytest.fixture
def stdin(monkeypatch):
    return lambda text: monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode()))
    )
