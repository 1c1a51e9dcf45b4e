"""JSON Lines and JSON arrays, read a record at a time."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import TextIO

from ordersql.errors import InputError
from ordersql.read.cells import Row, Table, fold
from ordersql.read.headers import Wanted
from ordersql.read.limits import LINE_CHARACTERS
from ordersql.read.streams import shown

_CHUNK_CHARACTERS = 2**20
_SAMPLE_CHARACTERS = 2**24  # how far to look for a wanted key that the first records lack
_RECORD_OVERHEAD = 1000  # what holding a record costs beyond its text, counted as characters
_DEPTH = 10  # keys in the name of a nested column
_BETWEEN = re.compile(r"[\s,\ufeff]*")
_DECODER = json.JSONDecoder()

_fold = lru_cache(maxsize=2**10)(fold)  # every record repeats the keys


def json_table(text: TextIO, name: str, wanted: Wanted) -> Table:
    """A table with a column for each key, and `a.b` for a nested one.

    A bare string is a record of the first wanted column.
    """
    records = (
        (line, size, _as_record(value, name, line, wanted))
        for line, size, value in _values(text, name)
    )
    head, sampled = [], 0
    keys: dict[str, str] = {}  # by their folded names
    parents: dict[str, str] = {}
    missing = {fold(column) for column in (*wanted.names, *wanted.kept)}
    for line, size, record in records:
        head.append((line, size, record))
        for key, parent in _keys(record):
            if (folded := _fold(key)) not in keys:
                keys[folded] = key
                missing.discard(folded)
                if parent is not None:
                    parents[key] = keys[_fold(parent)]
        if not missing or (sampled := sampled + size + _RECORD_OVERHEAD) > _SAMPLE_CHARACTERS:
            break
    columns = list(keys.values() or wanted.positional)

    def rows(picks: Sequence[int]) -> Iterator[Row]:
        picked = [columns[pick] for pick in picks]
        for line, _, record in chain(head, records):
            yield line, [record[key] if key in record else _look_up(record, key) for key in picked]

    return Table(name, columns, rows, "line", parents=parents)


def _keys(record: dict[str, object]) -> Iterator[tuple[str, str | None]]:
    """Each key's dotted name, with that of the object which holds it; the outer keys first."""
    objects: list[tuple[str | None, dict[str, object], int]] = [(None, record, 1)]
    for parent, members, depth in objects:
        for key, value in members.items():
            name = key if parent is None else f"{parent}.{key}"
            yield name, parent
            if isinstance(value, dict) and depth < _DEPTH:
                objects.append((name, value, depth + 1))


def _look_up(record: dict[str, object], name: str) -> object:
    """The value of a key that is spelled alike, or else of a nested one."""
    if name in record:
        return record[name]
    folded = _fold(name)
    for key, value in record.items():
        if _fold(key) == folded:
            return value
    for key, value in record.items():
        if isinstance(value, dict) and folded.startswith(_fold(key) + "."):
            rest = name.split(".", key.count(".") + 1)[-1]
            if (found := _look_up(value, rest)) is not None:
                return found
    return None


def _as_record(value: object, name: str, line: int, wanted: Wanted) -> dict[str, object]:
    if isinstance(value, dict):
        return value
    if value is None or type(value) in (str, int):
        return {wanted.names[0]: value}
    if isinstance(value, list) and len(value) == len(wanted.positional) > 0:
        return dict(zip(wanted.positional, value, strict=True))
    raise InputError(
        f"{name}, line {line}: {shown(value)} is not a JSON object. "
        f'Write each record like {{"{wanted.names[0]}": "..."}}.'
    )


def _values(text: TextIO, name: str) -> Iterator[tuple[int, int, object]]:
    """The line, length and value of each item of an array, or of each value outside one."""
    buffer, start, line = "", 0, 1
    ended = False
    bracket = "["  # "[" at first, "]" inside the array, "end" after it, "" if there is none
    while True:
        gap = _BETWEEN.match(buffer, start)
        assert gap
        line += buffer.count("\n", start, gap.end())
        start = gap.end()
        if start == len(buffer):
            if ended:
                break
        elif buffer[start] == bracket:
            bracket, start = ("]" if bracket == "[" else "end"), start + 1
            continue
        elif bracket == "end":
            raise InputError(
                f"{name}, line {line}: more follows the JSON array. "
                "Write a single array, or one JSON object a line."
            )
        else:
            try:
                value, end = _DECODER.raw_decode(buffer, start)
            except RecursionError:
                raise _invalid(name, line, "nested too deeply", buffer[start:]) from None
            except json.JSONDecodeError as error:
                # No token spans lines, so more text cannot mend an error on a finished line.
                if ended or buffer.find("\n", error.pos) >= 0:
                    problem = error.msg.removesuffix(" at").removesuffix(" starting")
                    raise _invalid(name, line, problem, buffer[start:]) from None
            except ValueError:
                raise _invalid(name, line, "a number is too long", buffer[start:]) from None
            else:
                if end < len(buffer) or ended:
                    yield line, end - start, value
                    line += buffer.count("\n", start, end)
                    start, bracket = end, "]" if bracket == "]" else ""
                    continue
        held = len(buffer) - start
        if held > LINE_CHARACTERS:
            raise InputError(
                f"{name}, line {line}: a record has over {LINE_CHARACTERS:,} characters. Write "
                "one record a line, and save a document this long as a .txt file of its own."
            )
        more = text.read(max(_CHUNK_CHARACTERS, min(held, LINE_CHARACTERS + 1 - held)))
        buffer, start, ended = buffer[start:] + more, 0, not more
    if bracket == "]":
        raise InputError(f"{name} ends inside a JSON array. Copy or export the file again.")


def _invalid(name: str, line: int, problem: str, record: str) -> InputError:
    return InputError(
        f"{name}, line {line}: {shown(record.partition(chr(10))[0])} does not start a valid JSON "
        f"record ({problem}). Correct or remove it."
    )
