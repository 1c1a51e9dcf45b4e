"""Keeps users' text from acting on a terminal or a spreadsheet."""

import re

# C0 and C1 controls, and the marks that reorder text on screen.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_SPACES = re.compile("[\t\n\r]")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")

# What makes a spreadsheet read a cell as a formula. DuckDB's regular expressions accept it too.
FORMULA_START = r"^\s*[=+\-@]"


def for_terminal(text: str, *, keep_lines: bool = False) -> str:
    """Control characters are shown as escapes, and line ends as spaces."""
    if keep_lines:
        return "\n".join(map(for_terminal, text.split("\n")))
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", _SPACES.sub(" ", text))


def for_spreadsheet(text: str) -> str:
    """A leading apostrophe makes a spreadsheet show the cell as text."""
    return "'" + text if re.match(FORMULA_START, text) and not _NUMBER.fullmatch(text) else text


def from_spreadsheet(cell: str) -> str:
    """Undoes `for_spreadsheet`."""
    return cell[1:] if cell.startswith("'") and re.match(FORMULA_START, cell[1:]) else cell
