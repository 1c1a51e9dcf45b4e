"""From a parsed web page to its text and blocks.

Python never visits a text node. Marks are put around the structural elements, the parser
extracts the whole text in one call, and the stretches between the marks are laid out.
"""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ordersql.read.markup import clutter
from ordersql.read.markup.layout import LINE, MARK, PARAGRAPH, Mark, lay_out
from ordersql.read.pages import Page

_BREAKS = (
    "p div section article aside header footer nav main blockquote figure figcaption caption "
    "address details summary fieldset legend form center hgroup dd hr"
)
_END, _CLOSE = MARK + Mark.END, MARK + Mark.CLOSE
# What goes before and after an element. The next item or cell ends the one before it.
_AROUND = {
    **dict.fromkeys(_BREAKS.split(), (PARAGRAPH, PARAGRAPH)),
    **dict.fromkeys(("img", "input", "label"), (" ", " ")),
    **dict.fromkeys(clutter.NEVER_TEXT, (" ", "")),
    **dict.fromkeys(("rt", "rp"), ("", "")),
    **{f"h{level}": (MARK + level, _END) for level in Mark.HEADINGS},
    **dict.fromkeys(("ul", "menu", "dir", "dl"), (MARK + Mark.LIST, _CLOSE)),
    "ol": (MARK + Mark.STEPS, _CLOSE),
    "table": (MARK + Mark.TABLE, _CLOSE),
    "pre": (MARK + Mark.CODE, _END),
    "li": (MARK + Mark.ITEM, ""),
    "dt": (MARK + Mark.TERM, _END),
    "tr": (MARK + Mark.ROW, ""),
    "td": (MARK + Mark.CELL, ""),
    "th": (MARK + Mark.HEADER, ""),
    "br": (LINE, ""),
}
# By the parser's number for the tag, and as bytes, which both save time on every element.
_RULES = {
    LexborHTMLParser("").create_node(tag).tag_id: (
        tag,
        before.encode(),
        after.encode(),
        tag in clutter.NEVER_TEXT or tag in clutter.NAMED,
        tag in clutter.SIGNED,
    )
    for tag, (before, after) in _AROUND.items()
}


def walk(tree: LexborHTMLParser) -> Page:
    if not (body := tree.body):
        return Page("", [])
    clutter.drop_hidden(body)
    for node in body.traverse():
        if (tag_id := node.tag_id) not in _RULES:
            continue
        tag, before, after, is_suspect, may_be_signed = _RULES[tag_id]
        if (is_suspect or (may_be_signed and node.attributes)) and clutter.is_clutter(node, tag):
            # The traversal needs the node itself to go on from.
            while child := node.first_child:
                child.decompose(False)
        elif tag == "table" and _is_layout(node):
            before = (MARK + Mark.LAYOUT).encode()
        elif tag in ("td", "th") and (attributes := node.attributes):
            columns, rows = attributes.get("colspan"), attributes.get("rowspan")
            if columns or rows:
                node.insert_before(f"{MARK}{Mark.SPAN}{_span(columns)} {_span(rows)}")
        node.insert_before(before)
        if after:
            node.insert_after(after)
    return lay_out(body.text())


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
