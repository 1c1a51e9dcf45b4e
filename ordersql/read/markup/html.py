"""Web pages."""

from selectolax.lexbor import LexborHTMLParser

from ordersql.read.markup.walker import walk
from ordersql.read.pages import Page


def html_page(html: str) -> Page:
    """The text and blocks of a page, or of a fragment of one."""
    return walk(LexborHTMLParser(html))
