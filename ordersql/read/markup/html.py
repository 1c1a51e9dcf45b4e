"""Web pages."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from ordersql.read.files import Source
from ordersql.read.markup.files import whole_bytes, whole_text
from ordersql.read.markup.walker import walk
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.pages import Markup, Page
from ordersql.read.streams import HEAD_BYTES, is_binary, undecodable

# XHTML may close these in their start tag, which to HTML leaves the rest of the page inside.
_SELF_CLOSED = re.compile(rb"<(?:script|style|title|textarea|iframe)\b[^<>]*/>")


def read(source: Source, options: ReadOptions, notify: Notify) -> Iterator[Markup]:
    if options.encoding or is_binary((data := whole_bytes(source))[:HEAD_BYTES]):
        yield Markup(source.id, source.name, html_page, whole_text(source, options.encoding))
    else:
        yield Markup(source.id, source.name, html_page, data)


def html_page(html: str | bytes) -> Page:
    """The text and blocks of a page, or of a fragment. Bytes are in the charset they declare."""
    tree = LexborHTMLParser(html, encoding=True)
    if not tree.raw_html.isascii():
        try:
            tree.raw_html.decode()
        except UnicodeError as error:
            raise undecodable("the page", "utf-8", error) from None
    if b"/1999/xhtml" in tree.raw_html[:HEAD_BYTES] and _is_left_open(tree):
        tree = LexborHTMLParser(_SELF_CLOSED.sub(b"", tree.raw_html))
    return walk(tree)


def _is_left_open(tree: LexborHTMLParser) -> bool:
    """Whether the page's own end tag has been taken for text."""
    node = tree.body if tree.body and tree.body.last_child else tree.head
    while node and node.last_child:
        node = node.last_child
    return bool(node and "</html>" in (node.text_content or ""))
