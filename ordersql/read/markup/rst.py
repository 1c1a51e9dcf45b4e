"""reStructuredText, with or without the additions of Sphinx.

docutils only parses. Its transforms and writers resolve links and add styles, which we would drop.
"""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from textwrap import dedent
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states

from ordersql.errors import InputError
from ordersql.read.files import Source
from ordersql.read.markup.files import whole_text
from ordersql.read.markup.html import html_page
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.pages import Markup, Page

RST_BYTES = 4 * 2**20  # docutils takes seconds, and 100 MB, for each megabyte

_TAGS = {
    **dict.fromkeys(("paragraph", "line_block", "rubric", "caption", "attribution"), "p"),
    **dict.fromkeys(("literal_block", "doctest_block", "math_block"), "pre"),
    **dict.fromkeys(("definition_list", "field_list", "option_list"), "dl"),
    **dict.fromkeys(("term", "field_name", "option_group"), "dt"),
    **dict.fromkeys(("definition", "field_body", "description"), "dd"),
    **dict.fromkeys(("title", "subtitle", "classifier", "line"), "div"),
    **{name: name for name in ("table", "thead", "tbody")},
    "bullet_list": "ul",
    "enumerated_list": "ol",
    "list_item": "li",
    "row": "tr",
}
_UNSEEN = set(
    "comment substitution_definition pending raw label footnote_reference image meta "
    "decoration".split()
)
_DIRECTIVE = re.compile(r"\.\. +(\S+?) ?::(.*)\n?((?:[ \t]+\S.*\n?)*)((?s:.*))")
_OPTION = re.compile(r"(?m)^[ \t]+:[\w -]+:(?: .*)?$")
_CODE_DIRECTIVES = set(
    "code code-block sourcecode doctest testcode testoutput productionlist math".split()
)
_SILENT_DIRECTIVES = set(
    "toctree contents index include literalinclude raw image highlight module currentmodule "
    "tabularcolumns testsetup testcleanup graphviz autosummary automodule role meta".split()
)
_TITLED = re.compile(r"(?s)(.*\S)\s+<[^<>]*>")
_ERROR = 3  # from this level on, docutils leaves the source out, and quotes it in its message


def read(source: Source, options: ReadOptions, notify: Notify) -> Iterator[Markup]:
    text = whole_text(source, options.encoding, RST_BYTES)
    yield Markup(source.id, source.name, rst_page, text)


def rst_page(text: str) -> Page:
    try:
        return html_page(_html(text, 0))
    except RecursionError:
        raise InputError(
            "it is indented too deeply to be reStructuredText. Name it .txt to read it as text."
        ) from None


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(Parser)
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.report_level = settings.halt_level = 5  # never
    settings.syntax_highlight = "none"
    settings.line_length_limit = RST_BYTES
    return settings


def _role(source: str, text: str, role: str, line: int) -> tuple[list[nodes.Node], list[Any]]:
    """Any role reads as its text, without the target of a link."""
    text = nodes.unescape(text)
    if titled := _TITLED.fullmatch(text):
        text = titled[1]
    elif role in ("pep", "rfc"):
        text = f"{role.upper()} {text.partition('#')[0]}"
    elif role and text.startswith("~"):
        text = text[1:].rpartition(".")[2]
    return [nodes.Text(text.removeprefix("!"))], []


def _html(text: str, level: int) -> str:
    # Set on the instance, since docutils' registry of roles belongs to the whole process.
    inliner: Any = states.Inliner()
    inliner.interpreted = _role
    inliner.implicit_inline = lambda text, line: [nodes.Text(text)]  # looks for bare URLs
    document = utils.new_document("", _settings())
    Parser(inliner=inliner).parse(text, document)
    return _element(document, document, level)


def _element(node: Any, document: nodes.document, level: int) -> str:
    if isinstance(node, nodes.Text):
        return escape(node.astext(), quote=False)
    name = node.tagname
    if name in _UNSEEN or (name == "topic" and "contents" in node["classes"]):
        return ""
    if name == "system_message":
        return _unparsed(node, level)
    if name == "substitution_reference":
        return escape(document.substitution_defs.get(node["refname"], node).astext())
    if name == "option":
        return f"{escape(node.astext())} "
    level += name == "section"
    inner = "".join([_element(child, document, level) for child in node.children])
    if name == "entry":
        tag = "th" if node.parent.parent.tagname == "thead" else "td"
        columns, rows = node.get("morecols", 0) + 1, node.get("morerows", 0) + 1
        return f"<{tag} colspan={columns} rowspan={rows}>{inner}</{tag}>"
    is_heading = name == "title" and node.parent.tagname == "section"
    wrapper = f"h{min(level, 6)}" if is_heading else _TAGS.get(name)
    return f"<{wrapper}>{inner}</{wrapper}>" if wrapper else inner


def _unparsed(message: nodes.system_message, level: int) -> str:
    """The text of what docutils gave up on, such as a directive that it does not know."""
    quoted = message.next_node(nodes.literal_block)
    if quoted is None or message["level"] < _ERROR:
        return ""
    if not (directive := _DIRECTIVE.match(quoted.astext())):
        return f"<p>{escape(quoted.astext())}</p>"
    name, argument, head, body = directive.groups()
    content = dedent(_OPTION.sub("", head) + body)
    if name in _SILENT_DIRECTIVES:
        return ""
    if name in _CODE_DIRECTIVES:
        return f"<pre>{escape(content)}</pre>"
    return _html(f"{argument.strip()}\n{content}", level)
