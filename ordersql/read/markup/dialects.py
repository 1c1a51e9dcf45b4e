"""Rewrites the containers and roles of MyST, MkDocs and MDX as plain Markdown."""

import re
from textwrap import dedent, indent

_PROSE_DIRECTIVES = (
    "admonition attention caution danger error hint important note seealso tip warning "
    r"version\w+ deprecated dropdown card tab[\w-]* grid[\w-]* sidebar topic margin glossary"
).replace(" ", "|")
_SIGN = re.compile(r"[`~]\{|\}`|(?:!!!|\?\?\?\+?|===) |</[A-Z][a-z]")
# Code is matched too, so that a page about these dialects can show them.
_CONTAINER = re.compile(
    r"""(?mx)
    ^(?P<margin>[ \t]*+) (?:
        (?P<fence>`{3,}+|~{3,}+) (?:\{(?P<directive>[\w:-]+)\})? (?P<argument>[^`\n]*+) \n
        (?P<fenced>(?s:.*?)) (?:^[ \t]*+(?P=fence)|\Z)
      | (?:!!!|\?\?\?\+?|===)\ [\w\ -]*+ (?:"(?P<title>[^\n]*)")? [ \t]*+\n
        (?P<indented>(?:(?P=margin)(?:\ {4}|\t)[^\n]*+\n?|[ \t]*+\n)*+)
      | <(?P<component>[A-Z][a-z]\w*+)[^<>]*+(?<!/)>[ \t]*+\n
        (?P<inside>(?:(?P=margin)[ \t][^\n]*+\n|[ \t]*+\n)*+) (?=(?P=margin)</(?P=component)>)
    )
    | \{[\w:-]++\}` (?P<role>[^`]{1,500}?) (?:\s*<[^<>`]*+>)? `
    | (?P<ticks>`++)[^\n]{1,500}?(?P=ticks)
    """
)
_OPTIONS = re.compile(r"\A(?::[\w-]+:.*\n)+")
_DEEPEST = 8


def plain_markdown(text: str, depth: int = 0) -> str:
    if depth > _DEEPEST or not _SIGN.search(text):
        return text
    return _CONTAINER.sub(lambda found: _unwrapped(found, depth), text)


def _unwrapped(found: re.Match[str], depth: int) -> str:
    if found["role"]:
        return f"`{found['role']}`"
    if found["directive"] == "toctree":
        return ""
    if re.fullmatch(_PROSE_DIRECTIVES, found["directive"] or ""):
        title, body = found["argument"].strip(), _OPTIONS.sub("", dedent(found["fenced"]))
    elif (inner := found["indented"] or found["inside"]) is not None:
        title, body = found["title"] or "", dedent(inner)
    else:
        return found[0]
    return indent(plain_markdown(f"\n{title}\n\n{body}\n\n", depth + 1), found["margin"])
