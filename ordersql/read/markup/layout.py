"""Lays out the marked text of a page as prose, and notes where its blocks lie."""

from dataclasses import dataclass, field

from ordersql.read.pages import Page
from ordersql.read.passages import Block

# HTML's parser lets no NUL through, so a page cannot forge a mark.
MARK = "\0"
# White space, so that `strip` and `split` remove those that part nothing.
PARAGRAPH, LINE = "\v", "\f"

_MOST_COLUMNS = 1000  # HTML's own bound on colspan
_width = ["", " ", "\t", "\n", "\n\n"].index  # of a gap


class Mark:
    """The character after MARK, which says what starts there."""

    LIST, STEPS, TABLE, LAYOUT = GROUPS = tuple("UOTL")
    CLOSE = ")"  # of a group
    ITEM, TERM, ROW, CELL, HEADER, CODE = tuple("itrchp")
    SPAN = "s"  # the columns and rows of the next cell
    HEADINGS = tuple("123456")
    END = "."  # of a heading, term or piece of code


_ITEM_KINDS = {
    Mark.LIST: {Mark.ITEM: "item", Mark.TERM: "term"},
    Mark.STEPS: {Mark.ITEM: "step", Mark.TERM: "term"},
    Mark.TABLE: {Mark.CELL: "cell", Mark.HEADER: "header"},
    Mark.LAYOUT: {},
}
# The kind, parent, place, cell and depth of a block.
_Placed = tuple[str, int, int, int, int]


@dataclass(slots=True)
class _Group:
    """An open list or table."""

    kinds: dict[str, str]  # of its blocks, by their marks
    is_table: bool
    parent: int
    depth: int
    gap: str  # parts the paragraphs inside it
    place: int = -1
    column: int = 0
    span: tuple[int, int] = (1, 1)
    spanned: dict[int, float] = field(default_factory=dict)  # column: the last row that it fills

    def inner(self, mark: str, parent: int) -> "_Group":
        """A list stays one paragraph, and a row one line, whatever they hold."""
        is_table, is_list = mark == Mark.TABLE, mark in (Mark.LIST, Mark.STEPS)
        gap = " " if is_table or self.gap == " " else "\n" if is_list else self.gap
        return _Group(_ITEM_KINDS[mark], is_table, parent, self.depth + is_list, gap)

    def next_column(self) -> int:
        column, (columns, rows) = self.column, self.span
        while self.spanned and self.spanned.get(column, -2) >= self.place:
            column += 1
        self.column, self.span = column + (min(columns, _MOST_COLUMNS) or 1), (1, 1)
        if rows != 1:
            last = self.place + rows - 1 if rows else float("inf")
            self.spanned |= dict.fromkeys(range(column, min(self.column, _MOST_COLUMNS)), last)
        return column


def lay_out(marked: str) -> Page:
    """One loop with few calls, as it runs for every block."""
    parts: list[str] = []
    blocks: list[Block] = []
    group = _Group({}, False, 0, 0, "\n\n")
    outer: list[_Group] = []
    headings: list[_Placed] = []  # the latest of each level
    length = n_parents = 0
    gap = ""  # is owed before the next text
    block: _Placed | None = None  # what the next text is
    for stretch in (Mark.END + marked).split(MARK):
        mark, text = stretch[0], stretch[1:].strip()
        if kind := group.kinds.get(mark):
            if group.is_table:
                block = (kind, group.parent, group.place, group.next_column(), 1)
                gap = gap if "\n" in gap else "\t"
            else:
                group.place += 1
                block = (kind, group.parent, group.place, 0, group.depth)
                gap = gap or group.gap
        elif mark == Mark.CLOSE:
            closed, group = group, outer.pop()
            if block and block[1] == closed.parent:  # it ended on an empty item or cell
                block = None
            gap = max(gap, group.gap, key=_width)
        elif mark == Mark.ROW and group.is_table:
            group.place, group.column = group.place + 1, 0
            block, gap = None, gap if "\n" in gap else "\n"
        elif mark == Mark.SPAN:
            columns, rows = text.split()
            group.span, text = (int(columns), int(rows)), ""
        else:
            gap = gap or group.gap
            if mark == Mark.END:
                block = None
            elif mark == Mark.CODE:
                block = block or ("code", 0, 0, 0, 1)
            elif mark in Mark.GROUPS:
                outer.append(group)
                n_parents += 1
                group = group.inner(mark, n_parents)
            elif mark in Mark.HEADINGS and not block:
                block = _heading(headings, int(mark), n_parents + 1)
                n_parents = max(n_parents, block[1])
        if not text:
            continue
        if mark == Mark.CODE and group.gap != " ":
            text = text.replace(PARAGRAPH * 2, LINE).replace(PARAGRAPH, LINE).replace(LINE, "\n")
        elif PARAGRAPH in text or LINE in text:
            text = _paragraphs(text, " " if mark in Mark.HEADINGS else group.gap)
        else:
            text = _line(text)
        if length:
            parts.append(gap)
            length += len(gap)
        parts.append(text)
        start, length, gap = length, length + len(text), ""
        if block:
            blocks.append(tuple.__new__(Block, (start, length, *block)))  # skips a slow __new__
            block = None
    return Page("".join(parts), blocks)


def _heading(latest: list[_Placed], level: int, new_parent: int) -> _Placed:
    """Headings are siblings until a higher one comes between them."""
    parent, place = new_parent, -1
    while latest and latest[-1][4] >= level:
        if (earlier := latest.pop())[4] == level:
            parent, place = earlier[1:3]
    latest.append(("heading", parent, place + 1, 0, level))
    return latest[-1]


def _line(text: str) -> str:
    """Collapses the white space of a trimmed text, if possible without splitting every word."""
    if "\n" in text:
        text = " ".join(map(str.strip, text.split("\n")))
    if "  " in text or "\t" in text or "\xa0" in text or "\r" in text:
        return " ".join(text.split())
    return text


def _paragraphs(text: str, gap: str) -> str:
    if gap == " ":
        return " ".join(text.split())
    if LINE not in text:
        return gap.join(map(_line, filter(None, map(str.strip, text.split(PARAGRAPH)))))
    # Two line breaks in a row are how many pages end a paragraph.
    lines = [_line(line.strip()) for line in text.replace(PARAGRAPH, LINE * 2).split(LINE)]
    return gap.join(filter(None, map(str.strip, "\n".join(lines).split("\n\n"))))
