"""Tells the parts of a web page that are not its text."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

NEVER_TEXT = (
    "script style template noscript noframes noembed iframe title svg canvas audio video button "
    "select datalist textarea dialog annotation annotation-xml rt rp"
).split()
# The elements whose name, class or id may say that they are navigation.
SIGNED = frozenset("div p ul ol dl table section aside header footer nav".split())

_MAYBE_HIDDEN = (
    '[hidden],[aria-hidden=true],[role],[style*=none i],[style*=hidden i],a[href^="#"],'
    ".mw-editsection,.sr-only,.visually-hidden"
)
_HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_NAVIGATION_ROLES = ("navigation", "banner", "contentinfo", "search", "doc-toc", "doc-noteref")
_ANCHOR = re.compile(r"\s*(?:[¶#§🔗⚓↩↑\uf0c1][\ufe0e\ufe0f]?|\[\d+\]|Skip to .{0,20})\s*")
_SIGN = re.compile(
    r"(?i)(?<![a-z])(?:(?:site|page|nav|top|bottom|main|side|sphinx|sub)?"
    r"(?:nav|navigation|navbar|menu|header|footer|sidebar|toc|lang)|masthead|breadcrumbs?|navbox"
    r"|toctree|table-?of-?contents|pagination|pager|quickview|related|path)(?![a-z])"
)
_CONTENT = "main,article,[role=main]"
_BOILERPLATE_CHARACTERS = 300  # a copyright line, or "Previous" and "Next" with their titles


def drop_hidden(body: LexborNode) -> None:
    """Also drops the anchors of headings and footnotes, and what has a navigating role."""
    for node in body.css(_MAYBE_HIDDEN):
        attributes = node.attributes
        if node.tag == "a" and (attributes.get("href") or "").startswith("#"):
            text = node.text()
            if _ANCHOR.fullmatch(text) or (text.isdecimal() and _is_raised(node)):
                node.decompose(False)
                continue
        role = attributes.get("role")
        is_hidden = (
            role in _NAVIGATION_ROLES
            or attributes.get("hidden", "until-found") != "until-found"
            or attributes.get("aria-hidden") == "true"
            or _HIDING_STYLE.search(attributes.get("style") or "")
            or not _UNSEEN_CLASSES.isdisjoint((attributes.get("class") or "").split())
        )
        # A tab that is not in front is content, as is a page that a script will reveal.
        if is_hidden and role != "tabpanel" and node.tag != "body" and not node.css_first(_CONTENT):
            node.decompose(False)


_UNSEEN_CLASSES = {"mw-editsection", "sr-only", "visually-hidden"}


def _is_raised(link: LexborNode) -> bool:
    return any(node and node.tag == "sup" for node in (link.parent, link.first_child))


def is_navigation(node: LexborNode, tag: str | None) -> bool:
    """A name is only a sign: `sidebar` may be an author's aside, and `header` hold the title."""
    if tag == "nav":
        return not node.css_first("main,[role=main]")
    attributes = node.attributes
    sign = tag if tag in ("header", "footer") else None
    if attributes and not sign:
        sign = _sign(attributes.get("class")) or _sign(attributes.get("id"))
    if not sign or node.css_first(_CONTENT):
        return False
    size = _size(node)
    linked = sum(map(_size, node.css("a[href]")))
    if size > _BOILERPLATE_CHARACTERS or node.css_first("h1,h2,h3,h4,h5,h6"):
        titles = sum(map(_size, node.css(":is(h1,h2) a[href]")))
        return 2 * (linked - titles) > size
    if sign == "footer":
        return not (node.parent and node.parent.tag in ("blockquote", "figure"))
    return 2 * linked > size or (bool(linked) and sign.startswith(("nav", "bread", "page", "site")))


@lru_cache(maxsize=4096)
def _sign(name: str | None) -> str | None:
    match = _SIGN.search(name or "")
    return match[0].lower() if match else None


def _size(node: LexborNode) -> int:
    return len(node.text(strip=True))
