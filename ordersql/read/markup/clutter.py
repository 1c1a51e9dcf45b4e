"""Tells the parts of a web page that are not its text."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

NEVER_TEXT = (
    "script style template noscript noframes noembed iframe title svg canvas audio video button "
    "select datalist textarea dialog annotation-xml rt rp"
).split()
# The elements that may be navigation by their name, and by their class or id.
NAMED = ("nav", "header", "footer", "aside")
SIGNED = ("div", "p", "ul", "ol", "dl", "table", "section")

_UNSEEN_CLASSES = {"mw-editsection", "sr-only", "visually-hidden"}
_MAYBE_HIDDEN = (
    '[hidden],[aria-hidden=true],[role],[style*=none i],[style*=hidden i],a[href^="#"],'
    ".mw-editsection,.sr-only,.visually-hidden,annotation"
)
_HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_NAVIGATION_ROLES = ("navigation", "banner", "contentinfo", "search", "doc-toc", "doc-noteref")
_ANCHOR = re.compile(r"\s*(?:[¶#§🔗⚓↩↑\uf0c1][\ufe0e\ufe0f]?|\[\d+\]|Skip to .{0,20})\s*")
# A whole class or id, so that `has-sidebar` and `card-footer` are no signs.
_SIGN = re.compile(
    r"(?i)(?<!\S)(?:(?:site|page|global|nav|top|bottom|main|side|left|right|sphinx|sub|docs?|md)[-_]?)?"
    r"(nav|navigation|navbar|navbox|menu|header|masthead|footer|sidebar|toc|toctree|lang|quickview"
    r"|breadcrumbs?|table[-_]?of[-_]?contents|pagination|pager|related|path)"
    r"(?:[-_](?:wrapper|container|links|bar|menu|nav))?(?!\S)"
)
# With these, one link is enough to give a short element away.
_FIRM_SIGNS = ("nav", "bread", "page", "site", "top", "bottom", "masthead")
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
            or node.tag == "annotation"  # a formula's TeX; the parser has no number for this tag
            or attributes.get("hidden", "until-found") != "until-found"
            or attributes.get("aria-hidden") == "true"
            or _HIDING_STYLE.search(attributes.get("style") or "")
            or not _UNSEEN_CLASSES.isdisjoint((attributes.get("class") or "").split())
        )
        # A tab that is not in front is content, as is a page that a script will reveal.
        if is_hidden and role != "tabpanel" and node.tag != "body" and not node.css_first(_CONTENT):
            node.decompose(False)


def _is_raised(link: LexborNode) -> bool:
    return any(node and node.tag == "sup" for node in (link.parent, link.first_child))


def is_clutter(node: LexborNode, tag: str) -> bool:
    """A name is only a sign: `sidebar` may be an author's aside, and `header` hold the title."""
    if tag in SIGNED:
        # A section's id is made from its heading.
        sign = _sign(node.attrs.get("class"), None if tag == "section" else node.id)
        return bool(sign) and _is_navigation(node, sign)
    if tag == "nav":
        return not node.css_first("main,[role=main]")  # as it does if it is never closed
    if tag == "button":  # as a heading, it opens the answer to a question
        return not (node.parent and re.fullmatch(r"h[1-6]|dt", node.parent.tag or ""))
    return tag not in NAMED or _is_navigation(node, tag)


def _is_navigation(node: LexborNode, sign: str) -> bool:
    if node.css_first(_CONTENT):
        return False
    node.strip_tags(["script", "style"])
    size, linked = _size(node), sum(map(_size, node.css("a[href]")))
    if size > _BOILERPLATE_CHARACTERS or node.css_first("h1,h2,h3,h4,h5,h6"):
        titles = sum(map(_size, node.css("h1 a[href],h2 a[href]")))
        return 2 * (linked - titles) > size
    if "footer" in sign:
        return not (node.parent and node.parent.tag in ("blockquote", "figure"))
    return 2 * linked > size or (linked > 0 and sign.startswith(_FIRM_SIGNS))


@lru_cache(maxsize=4096)
def _sign(classes: str | None, identifier: str | None) -> str:
    match = _SIGN.search(f"{classes or ''} {identifier or ''}")
    return match[0].lower() if match else ""


def _size(node: LexborNode) -> int:
    return len(node.text(strip=True))
