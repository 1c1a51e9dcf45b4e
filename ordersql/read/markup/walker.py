"""From a parsed web page to its text and blocks.

Python never visits a text node. Marks are put around the structural elements, the parser
extracts the whole text in one call, and the stretches between the marks are laid out.
"""

from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ordersql.read.markup.clutter import NEVER_TEXT, SIGNED, drop_hidden, is_navigation
from ordersql.read.pages import Page
from ordersql.read.passages import Block

# HTML's parser lets no NUL through, so a page cannot forge a mark. A letter after it says which.
_MARK = "\0"
_PARAGRAPH, _LINE = "\v", "\f"
_HEADINGS = "123456"
_MOST_COLUMNS = 1000  # HTML's own bound on colspan

_BREAKS = (
    "p div section article aside header footer main blockquote figure figcaption caption address "
    "details summary fieldset legend form center hgroup dd hr"
)
# What goes before and after an element. The next item or cell ends the one before it.
_AROUND: dict[str | None, tuple[str, str]] = {
    **dict.fromkeys(_BREAKS.split(), (_PARAGRAPH, _PARAGRAPH)),
    **dict.fromkeys(("img", "input", "label"), (" ", " ")),
    **dict.fromkeys(NEVER_TEXT, ("", "")),
    **{f"h{level}": (f"\0{level}", "\0.") for level in _HEADINGS},
    **dict.fromkeys(("ul", "menu", "dir", "dl"), ("\0U", "\0)")),
    "ol": ("\0O", "\0)"),
    "table": ("\0T", "\0)"),
    "pre": ("\0P", "\0."),
    "li": ("\0i", ""),
    "dt": ("\0t", "\0."),
    "tr": ("\0r", ""),
    "td": ("\0c", ""),
    "th": ("\0h", ""),
    "br": (_LINE, ""),
}


def walk(tree: LexborHTMLParser) -> Page:
    if not (body := tree.body):
        return Page("", [])
    drop_hidden(body)
    for node in body.css("*"):
        if (tag := node.tag) not in _AROUND:
            continue
        before, after = _AROUND[tag]
        if not before:
            node.decompose(False)
            continue
        if tag in SIGNED and is_navigation(node, tag):
            node.replace_with(_PARAGRAPH)
            continue
        if tag == "table" and _is_layout(node):
            before = "\0L"
        elif tag in ("td", "th") and (attributes := node.attributes):
            columns, rows = attributes.get("colspan"), attributes.get("rowspan")
            if columns or rows:
                before = f"\0s{_span(columns)} {_span(rows)}{before}"
        node.insert_before(before)
        if after:
            node.insert_after(after)
    return _lay_out(("." + body.text()).split(_MARK))


def _span(value: str | None) -> int:
    digits = (value or "").strip()[:9]
    return int(digits) if digits.isdecimal() else 1


def _is_layout(table: LexborNode) -> bool:
    """A table with no header that has one row, or that holds headings or other tables."""
    if table.attributes.get("role") in ("presentation", "none"):
        return True
    rows = [row for part in table.iter() for row in part.iter() if row.tag == "tr"]
    if rows and any(cell.tag == "th" for cell in rows[0].iter()):
        return False
    return len(rows) < 2 or any(part.css_first("table,h1,h2,h3") for part in table.iter())


@dataclass(slots=True)
class _Group:
    """An open list or table, or a set of sibling headings."""

    mark: str
    parent: int
    depth: int
    gap: str  # parts the paragraphs inside it
    place: int = -1
    column: int = 0
    spanned: dict[int, int] = field(default_factory=dict)  # column: the last row that it fills


def _lay_out(stretches: list[str]) -> Page:
    parts: list[str] = []
    blocks: list[Block] = []
    group = _Group("L", 0, 0, "\n\n")
    outer: list[_Group] = []
    headings: list[_Group] = []
    length = n_parents = 0
    columns = rows = 1
    gap = ""  # is owed before the next text
    # The kind, parent, place, cell and depth of the block that the next text is.
    block: tuple[str, int, int, int, int] | None = None
    for stretch in stretches:
        mark, text, is_code = stretch[0], stretch[1:], False
        if mark in "ch" and group.mark == "T":
            column = group.column
            while group.spanned and group.spanned.get(column, -1) >= group.place:
                column += 1
            if rows != 1:
                last = group.place + rows - 1 if rows else len(stretches)
                spanned = range(column, min(column + columns, _MOST_COLUMNS))
                group.spanned.update(dict.fromkeys(spanned, last))
            group.column, columns, rows = column + columns, 1, 1
            kind = "cell" if mark == "c" else "header"
            block, gap = (kind, group.parent, group.place, column, 1), gap or "\t"
        elif mark in "it" and group.mark in "UO":
            group.place += 1
            kind = "term" if mark == "t" else "step" if group.mark == "O" else "item"
            block, gap = (kind, group.parent, group.place, 0, group.depth), gap or group.gap
        elif mark == "r" and group.mark == "T":
            group.place, group.column = group.place + 1, 0
            block, gap = None, gap if gap == "\n\n" else "\n"
        elif mark == "s":
            if group.mark == "T":
                columns, rows = map(int, text.split())
                columns = min(columns, _MOST_COLUMNS) or 1
            continue
        elif mark == ")":
            group = outer.pop()
            block, gap = None, group.gap
        else:
            gap = gap if gap in ("\t", "\n\n") or group.gap == " " and gap else group.gap
            if mark in "UOTL":
                outer.append(group)
                n_parents += mark != "L"
                inner_gap = group.gap
                if inner_gap != " " and mark != "L":
                    inner_gap = " " if mark == "T" else "\n"
                group = _Group(mark, n_parents, group.depth + (mark in "UO"), inner_gap)
            elif mark == "P":
                is_code = group.gap != " "
                block = block or ("code", 0, 0, 0, 1)
            elif mark in _HEADINGS and not block:
                level = int(mark)
                while headings and headings[-1].depth > level:
                    headings.pop()
                if not headings or headings[-1].depth < level:
                    n_parents += 1
                    headings.append(_Group(mark, n_parents, level, ""))
                headings[-1].place += 1
                block = ("heading", headings[-1].parent, headings[-1].place, 0, level)
            elif mark == ".":
                block = None
        if not (text := text.strip()):
            continue
        if is_code:
            text = text.replace(_PARAGRAPH * 2, "\n").replace(_PARAGRAPH, "\n").replace(_LINE, "\n")
        elif _PARAGRAPH in text or _LINE in text:
            text = _paragraphs(text, " " if block and block[0] == "heading" else group.gap)
        else:
            text = " ".join(text.split())
        if length:
            parts.append(gap)
            length += len(gap)
        parts.append(text)
        start, length, gap = length, length + len(text), ""
        if block:
            blocks.append(tuple.__new__(Block, (start, length, *block)))
            block = None
    return Page("".join(parts), blocks)


def _paragraphs(text: str, gap: str) -> str:
    if gap == " ":
        return " ".join(text.split())
    paragraphs = []
    for paragraph in text.split(_PARAGRAPH):
        if _LINE in paragraph:
            lines = [" ".join(line.split()) for line in paragraph.split(_LINE)]
            # Two line breaks in a row are how many pages end a paragraph.
            paragraphs += [part.strip() for part in "\n".join(lines).split("\n\n")]
        else:
            paragraphs.append(" ".join(paragraph.split()))
    return gap.join(filter(None, paragraphs))
