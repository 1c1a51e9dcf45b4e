"""Markdown, as GitHub and the generators of static sites write it."""

import re
from collections.abc import Iterator

import pyromark

from ordersql.read.files import Source
from ordersql.read.markup.clutter import NEVER_TEXT
from ordersql.read.markup.dialects import plain_markdown
from ordersql.read.markup.files import whole_text
from ordersql.read.markup.html import html_page
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.pages import Markup, Page

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_DEFINITION_LIST
)
_FRONT_MATTER = re.compile(
    r"(?s)\s*(---|\+\+\+)[ \t]*\n(?=[#\w\"'-])(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
_KEY = re.compile(r"(?m)^[\w\"'-]+ ?[:=]")
_TITLE = re.compile(r"(?m)^title ?[:=] *[\"']?(\w.*?)[\"']?$")
# Code is matched first, and put back: a page about templates shows them there.
_TEMPLATES = re.compile(
    r"""(?mx)
    (?P<code> ^[ \t]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n (?s:.*?) (?:^[ \t]*(?P=fence)|\Z)
        | (?P<ticks>`++)[^\n]{1,500}?(?P=ticks) )
    | \{\{[<%] [^{}]* [>%]\}\} | \{% [^{}]* %\} | \{\{ [^{}\n]* \}\}  # Hugo, Liquid and Jinja
    | \{: [^{}\n]* \} | \{\#[\w-]+\}  # attributes
    | ^[ \t]*(?::::+|!!!\ )[\ ]?[\w-]*  # admonitions
    | ^import\ [^\n]*\ from\ ["'][^\n]*  # MDX
    | ^\[TOC\]$
    """
)
_TEMPLATE_SIGNS = ("{{", "{%", "{:", "{#", ":::", "!!! ", "import ", "[TOC]")
# Three or more items that are nothing but links within the page, with their title.
_CONTENTS = re.compile(
    r"(?im)^(?:[#* ]*(?:table of )?contents[*: ]*\n\s*+(?:<!--.*-->\s*+)?)?"
    r"(?:[ \t]*+(?:[-*+]|\d+\.) +\[.*\]\(#[^()\s]*\) *\n){3,}"
)
_SWALLOWING = re.compile(rf"<({'|'.join(NEVER_TEXT)}|plaintext|xmp)(?=[\s>])")


def read(source: Source, options: ReadOptions, notify: Notify) -> Iterator[Markup]:
    yield Markup(source.id, source.name, markdown_page, whole_text(source, options.encoding))


def markdown_page(text: str) -> Page:
    if (front := _FRONT_MATTER.match(text)) and _KEY.search(front[2]):
        text, title = text[front.end() :], _TITLE.search(front[2])
        if title and not text.lstrip().startswith("# "):
            text = f"# {title[1]}\n\n{text}"
    text = plain_markdown(text)
    if any(sign in text for sign in _TEMPLATE_SIGNS):
        text = _TEMPLATES.sub(r"\g<code>", text)
    html = pyromark.html(_CONTENTS.sub("", text), options=_OPTIONS)
    # In "pass a <title>", the writer means a placeholder, and not to hide all that follows.
    for tag in set(_SWALLOWING.findall(html)):
        if f"</{tag}" not in html:
            html = re.sub(rf"<(?={tag}[\s>])", "&lt;", html)
    return html_page(html)
