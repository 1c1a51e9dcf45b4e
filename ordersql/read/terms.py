"""Lists of terms: one a line, or a column of a table."""

import os
import re

from ordersql.read.cells import PADDING, Table
from ordersql.read.formats import KINDS, refuse_unless_table
from ordersql.read.headers import Wanted
from ordersql.read.streams import extension, open_text, read_lines, shown
from ordersql.read.tables import (
    FENCE,
    locate,
    log,
    open_table,
    point_out_total,
    starts_json,
    text_table,
)

_WANTED = Wanted(("term", "seed"), positional=("term",))

# A lone "seed" is not here: in a plain list it is as likely to be the first term.
_HEADER = re.compile(
    r'(?:^|[\t,;|])[ "]*term[ "]*(?:$|[\t,;|])|[\t,;|][ "]*seed[ "]*$|(?:^|[\t,;|])seed[\t,;|]',
    re.IGNORECASE,
)
# A plain list has no header, so only a first line like these is worth a remark.
_HEADING = re.compile(
    r".*:|#+ .*|categor(y|ies)|(severit|priorit)(y|ies)|status|class"
    r"|(item|label|level|name|value|word|keyword|type|stage|step|phase|rank|rating|size)s?"
    r"|terms|seeds",
    re.IGNORECASE,
)


def read_terms(path_or_dash: str | os.PathLike[str], *, encoding: str | None = None) -> list[str]:
    """The terms of a file or of standard input ("-"): trimmed, in order, without the blank ones."""
    path, name = locate(path_or_dash)
    if KINDS.get(extension(name)) == "table":
        with open_table(path_or_dash, _WANTED, encoding) as table:
            return _column(table)
    refuse_unless_table(name)
    with open_text(path, name, encoding) as text:
        lines = _inside_fences(list(read_lines(text, name)), name)
    terms = [term for line in lines if (term := line.strip(PADDING))]
    if terms and (_HEADER.search(terms[0]) or starts_json(terms[0])):
        return _column(text_table(iter(lines), name, _WANTED))
    if terms and _HEADING.fullmatch(terms[0]):
        message = "%s: reading the first line, %s, as a term. If it is a heading, delete it."
        log.warning(message, name, shown(terms[0]))
    point_out_total(name, terms[-1:])
    return terms


def _inside_fences(lines: list[str], name: str) -> list[str]:
    """Of a list that was pasted from Markdown, only the code block counts."""
    fences = [at for at, line in enumerate(lines) if FENCE.fullmatch(line)]
    first, last = (fences[0], fences[-1]) if len(fences) > 1 else (0, len(lines))
    if around := " ".join("".join(lines[:first] + lines[last + 1 :]).split()):
        log.warning("%s: reading the fenced block, and not %s.", name, shown(around))
    return ["\n"] * first + ["\n" if FENCE.fullmatch(line) else line for line in lines[first:last]]


def _column(table: Table) -> list[str]:
    column = "seed" if table.find("term") is None and table.find("seed") is not None else "term"
    position = table.require(
        column, "Head the column of terms `term` or `seed`, or list one term a line in a .txt file."
    )
    cells = (
        table.text(value, number).strip(PADDING) for number, (value,) in table.rows([position])
    )
    terms = [cell for cell in cells if cell]
    if table.remark:
        log.warning("%s", table.remark)
    point_out_total(table.name, terms[-1:])
    return terms
