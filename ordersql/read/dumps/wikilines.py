"""The part of wikitext that is told by how a line starts: headings, lists and tables."""

import re

_LISTS = {"*": ("ul", "li"), "#": ("ol", "li"), ";": ("dl", "dt"), ":": ("dl", "dd")}
_DEEPEST_LIST = 20
_DEEPEST_HEADING = 6
_SPAN = re.compile(r"""(colspan|rowspan) *= *["']?(\d+)""")
_CELL_BARS = {"|": re.compile(r"\|\|"), "!": re.compile(r"!!|\|\|")}
# A template often stands for a cell's last attributes, and for the bar after them.
_ATTRIBUTES = re.compile(
    r"""(?i)\s*(?:(?:style|class|v?align|(?:col|row)span|bgcolor|width|scope|data-[\w-]+)"""
    r"""\s*=\s*(?:"[^"]*"|'[^']*'|\S*)\s*)*+"""
)


def lines_html(text: str) -> str:
    html: list[str] = []
    headings: list[tuple[int, str]] = []  # held back, since many head only what was dropped
    markers, n_tables = "", 0
    for whole in text.split("\n"):
        line = whole.strip()
        starts_table = line.lstrip(": ").startswith("{|")
        found = "" if starts_table else line[: len(line) - len(line.lstrip("*#;:"))]
        if found and not line[len(found) :].strip():
            continue
        if markers and not found:
            html.append(_list_tags(markers, ""))
            markers = ""
        if not line or line.startswith("----"):
            html.append("<p>" + line.lstrip("-") if not n_tables else " ")
            continue
        if line[0] == line[-1] == "=":
            opening, closing = len(line) - len(line.lstrip("=")), len(line) - len(line.rstrip("="))
            level = min(opening, closing, _DEEPEST_HEADING)
            headings = [*(held for held in headings if held[0] < level), (level, line.strip("="))]
            continue
        html += (f"<h{level}>{title}</h{level}>" for level, title in headings)
        headings = []
        if found:
            content, found = line[len(found) :], found[:_DEEPEST_LIST]
            html.append(_list_tags(markers, found))
            if found[-1] == ";" and ":" in content:
                content, found = content.replace(":", "</dt><dd>", 1), found[:-1] + ":"
            html.append(content)
            markers = found
        elif starts_table:
            html.append("<table>")
            n_tables += 1
        elif line.startswith("|}"):
            html.append("</table>" * bool(n_tables) + line[2:])
            n_tables = max(n_tables - 1, 0)
        elif line[0] == "|" or (line[0] == "!" and n_tables):
            # Outside a table, these are rows of one that a template would have opened.
            html.append(_row(line) if n_tables else "")
        elif line[0] != "!":
            html.append(line + " ")
    return "".join(html)


def _list_tags(before: str, after: str) -> str:
    """What lies between an item with the markers `before` and one with those `after`."""
    shared = min(len(before), len(after))
    while before[:shared].replace(";", ":") != after[:shared].replace(";", ":"):
        shared -= 1
    tags = ["</{1}></{0}>".format(*_LISTS[marker]) for marker in reversed(before[shared:])]
    if after and shared == len(after):
        tags.append(f"</{_LISTS[before[shared - 1]][1]}><{_LISTS[after[-1]][1]}>")
    tags += ("<{}><{}>".format(*_LISTS[marker]) for marker in after[shared:])
    return "".join(tags)


def _row(line: str) -> str:
    if line.startswith("|-"):
        return "<tr>"
    if line.startswith("|+"):
        return f"<caption>{_content(line[2:])}</caption>"
    tag = "th" if line[0] == "!" else "td"
    cells = _CELL_BARS[line[0]].split(line[1:])
    return "".join(f"<{tag}{spans(cell)}>{_content(cell)} " for cell in cells)


def spans(attributes: str) -> str:
    """The only attributes that matter, as they settle which column a cell is in."""
    return "".join(f" {name}={size}" for name, size in _SPAN.findall(attributes))


def _content(cell: str) -> str:
    return _ATTRIBUTES.sub("", cell.rpartition("|")[2], count=1)
