"""Reads queries and relevance judgements, as TREC and BEIR ship them or as tables."""

from __future__ import annotations

import os
import re
from collections import defaultdict

from ordersql.errors import InputError
from ordersql.read.streams import extension, open_text, read_lines
from ordersql.read.tables import TableLike, locate, numbers, read_table, starts_json

_BINARY = (".parquet", ".pq", ".xlsx", ".xlsm")
_QUERY_IDS = ("id", "_id", "qid", "query_id", "query-id")
_QUERY_TEXTS = ("text", "query", "title")
_JUDGED_QUERIES = ("query", "query-id", "query_id", "qid")
_JUDGED_DOCUMENTS = ("doc", "corpus-id", "doc_id", "docno", "document")
_GRADES = ("relevance", "score", "label")
_TOPIC = re.compile(r"<num>\s*(?:Number:)?\s*([^\s<]+).*?<title>\s*(?:Topic:)?([^<]*)", re.I | re.S)
_TREC_JUDGEMENT = re.compile(r"(\S+)\s+(?:Q?\d[\d.]*\s+)?(\S+)\s+(-?\d+)")
_NUMBERED_QUERY = re.compile(r"(\S*\d\S*)\t([^\t]+)")


def read_queries(table: TableLike, encoding: str | None) -> dict[str, str]:
    lines = text_lines(table, encoding)
    rows = _TOPIC.findall("\n".join(lines)) or _matches(_NUMBERED_QUERY, lines)
    rows = rows or _columns(table, [_QUERY_IDS, _QUERY_TEXTS], encoding)
    queries: dict[str, str] = {}
    for name, text in rows:
        if queries.setdefault(name, spaced := " ".join(text.split())) != spaced:
            raise InputError(f"Two queries have the id '{name}'. Give each its own.")
    return queries


def read_judgements(table: TableLike, encoding: str | None) -> dict[str, dict[str, float]]:
    """For each query, the grade of each document that was judged."""
    rows = _matches(_TREC_JUDGEMENT, text_lines(table, encoding))
    rows = rows or _columns(table, [_JUDGED_QUERIES, _JUDGED_DOCUMENTS, _GRADES], encoding)
    judged: dict[str, dict[str, float]] = defaultdict(dict)
    grades = numbers([row[2] for row in rows], "relevance", "The judgements")
    for (query, document, _), grade in zip(rows, grades, strict=True):
        judged[query][document] = grade
    return judged


def text_lines(table: TableLike, encoding: str | None) -> list[str]:
    """Those that are not blank. Standard input is left whole, for the table reader."""
    if not isinstance(table, str | os.PathLike):
        return []
    path, name = locate(table)
    if path is None or extension(name) in _BINARY:
        return []
    with open_text(path, name, encoding) as text:
        return list(filter(None, map(str.strip, read_lines(text, name))))


def _matches(pattern: re.Pattern[str], lines: list[str]) -> list[tuple[str, ...]]:
    """No rows unless every line matches: a header does not."""
    found = [pattern.fullmatch(line) for line in lines]
    is_whole = all(found) and not any(map(starts_json, lines[:1]))
    return [match.groups() for match in found if match] if is_whole else []


def _columns(
    table: TableLike, choices: list[tuple[str, ...]], encoding: str | None
) -> list[tuple[str, ...]]:
    """For each choice of names, the first column that the table has."""
    found = read_table(table, [], [name for names in choices for name in names], encoding=encoding)
    columns = []
    for names in choices:
        if not (name := next(filter(found.__contains__, names), None)):
            where = os.fspath(table) if isinstance(table, str | os.PathLike) else "The table"
            raise InputError(
                f"{where} is in no TREC format, and has no column {' or '.join(names)}. Give it a "
                f"header row that names {', '.join(names[0] for names in choices)}."
            )
        columns.append(found[name])
    for number, row in enumerate(rows := list(zip(*columns, strict=True)), 1):
        if not all(isinstance(cell, str) for cell in row):
            raise InputError(f"Data row {number} needs {', '.join(n[0] for n in choices)}.")
    return rows
