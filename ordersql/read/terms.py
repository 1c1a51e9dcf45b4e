"""Lists of terms: one a line, or a column of a table."""

import os
import re

from ordersql.read.cells import PADDING, Table
from ordersql.read.formats import KINDS, refuse_unless_table
from ordersql.read.headers import Wanted
from ordersql.read.streams import extension, open_text, read_lines
from ordersql.read.tables import locate, open_table, starts_json, text_table

_WANTED = Wanted(("term", "seed"), positional=("term",))

# A lone "seed" is not here: in a plain list it is as likely to be the first term.
_HEADER = re.compile(
    r'(?:^|[\t,;|])[ "]*term[ "]*(?:$|[\t,;|])|[\t,;|][ "]*seed[ "]*$|(?:^|[\t,;|])seed[\t,;|]',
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
        lines = list(read_lines(text, name))
    terms = [term for line in lines if (term := line.strip(PADDING))]
    if terms and (_HEADER.search(terms[0]) or starts_json(terms[0])):
        return _column(text_table(iter(lines), name, _WANTED))
    return terms


def _column(table: Table) -> list[str]:
    column = "seed" if table.find("term") is None and table.find("seed") is not None else "term"
    position = table.require(
        column, "Head the column of terms `term` or `seed`, or list one term a line in a .txt file."
    )
    cells = (
        table.text(value, number).strip(PADDING) for number, (value,) in table.rows([position])
    )
    return [cell for cell in cells if cell]
