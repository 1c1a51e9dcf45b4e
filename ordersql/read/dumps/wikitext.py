"""Turns wikitext into simple HTML, in MediaWiki's own order: tags, then brackets, then lines.

mwparserfromhell resolves the brackets. Its tokens are used as they come, since building its tree
takes eight times as long. It sees no tags or tables: each unclosed one would cost it a pass over
the page, and real pages leave many unclosed.
"""

import html
import re

from mwparserfromhell.parser import CTokenizer, tokens  # type: ignore[attr-defined]
from mwparserfromhell.parser.tokenizer import Tokenizer

from ordersql.read.dumps.wikilines import lines_html, spans
from ordersql.read.dumps.wikiwords import GAP, INLINE_END, INLINE_START, link_words, template_words
from ordersql.read.markup.html import html_page
from ordersql.read.pages import Page

_VERBATIM = "nowiki|pre|source|syntaxhighlight"
_UNSPOKEN = (
    "ref|references|math|chem|ce|gallery|imagemap|timeline|score|hiero|graph|mapframe|maplink|"
    "templatedata|inputbox|categorytree|dynamicpagelist|indicator|includeonly|script|style"
)
_OPAQUE = re.compile(rf"(?i)<!--|<({_VERBATIM}|{_UNSPOKEN})(?:\s[^<>]*)?/?>")
_KEPT_TAGS = set("br p div blockquote ul ol li dl dt dd table caption tr th td".split())
_KEPT_TAGS |= {f"h{level}" for level in range(1, 7)}
# `a <b and c> d` is text: a tag has no attributes, or one with a value.
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*+)(?:\s[^<>=]*+=[^<>]*+|[\s/\\]*+)>")
_SYNTAX = re.compile(r"[\n\[\]{}|<>'=*#:;!_-]|&#?\w{1,32};")

# XML cannot hold these control characters, so they are free to hide syntax from the tokeniser.
_LESS, _AMPERSAND, _LINE, _EQUALS = "\x01", "\x02", "\x03", "\x04"
_LINE_SYNTAX = re.compile(r"\n(?=[=*#:;-]|[^\S\n]*+\{\|)")

# The tokeniser reads to the end of the page for each bracket that is left open.
_OPEN_BRACKETS = 150
_REREAD_CHARACTERS = 20_000_000
_BRACKETS = re.compile(r"\{\{+|\}\}+|\[\[*|\]\]*")
_CLOSERS = {"{{": "}}", "[[": "]]", "[": "]"}
_FLAT = re.compile(r"\{\{[^{}]*+\}\}|\[\[[^\[\]|]*+\||\[(?:https?:)?//[^\s\]]*+")

_STRAY_BRACKETS = re.compile(r"\{\{+|\}\}+|\[\[+|\]\]+")
_INLINE = f"{INLINE_START}[^{INLINE_START}{INLINE_END}]*+{INLINE_END}"
_ALONE = re.compile(rf"\n[:{GAP} ]*+(?:{_INLINE}[{GAP} ]*+)++(?=\n)")
_JOINING_GAP = re.compile(rf"{GAP}(?<=\w{GAP}){GAP}*+(?=\w)")
_STYLE = re.compile(r"''+")
_ELISION = re.compile(r"(?<=\w)'''(?=\w)")
_POWER = re.compile(r"<sup>(?<=\d<sup>)(?=[-−\d])")
_SWITCHES = re.compile(r"__[^\W\d_a-z]++(?:_[^\W\d_a-z]++)*+__")
# What a pronunciation leaves behind: "Paris ( ) is", "Curie (; born 1867)".
_HOLLOW = re.compile(r" \([ ,;]*+\)|(\()[ ,;]++")

_OPENERS = {tokens.TemplateOpen, tokens.WikilinkOpen, tokens.ExternalLinkOpen, tokens.ArgumentOpen}
_SEPARATORS = {
    tokens.TemplateParamSeparator,
    tokens.WikilinkSeparator,
    tokens.ExternalLinkSeparator,
    tokens.ArgumentSeparator,
}


def wiki_page(wikitext: str, hidden: frozenset[str] = frozenset()) -> Page:
    """`hidden` has the wiki's own words for File and Category, in lower case."""
    text = _TAG.sub(_plain_tag, _POWER.sub("^", _without_opaque(f"\n{wikitext}\n")))
    text = text.replace("<", "&lt;").replace("&", _AMPERSAND)
    if _is_tangled(text):
        text = _FLAT.sub(GAP, text)
    else:
        text = _resolved(_LINE_SYNTAX.sub("\n" + _LINE, text), hidden).replace(_LINE, "")
    text = _ALONE.sub("\n", text).replace(INLINE_START, "").replace(INLINE_END, "")
    text = _SWITCHES.sub("", _STRAY_BRACKETS.sub(GAP, text))
    text = "\n".join(map(_unstyled, text.split("\n")))
    text = _HOLLOW.sub(r"\1", _JOINING_GAP.sub(" ", text).replace(GAP, ""))
    return html_page(lines_html(text.replace(_LESS, "<").replace(_AMPERSAND, "&")))


def _without_opaque(text: str) -> str:
    """Drop comments, references and the like, and escape what is to be shown as it is."""
    pieces, done, unclosed = [], 0, set()
    while opening := _OPAQUE.search(text, done):
        pieces.append(text[done : opening.start()])
        name, done = (opening[1] or "").lower(), opening.end()
        if name in unclosed or opening[0].endswith("/>"):
            continue
        closing = re.compile(rf"(?i)</{name}\s*>" if name else r"-->|\Z").search(text, done)
        if not closing:
            unclosed.add(name)
            continue
        if name in _VERBATIM.split("|"):
            shown = _SYNTAX.sub(_escaped, text[done : closing.start()])
            is_inline = name == "nowiki" or "inline" in opening[0]
            pieces.append(shown if is_inline else f"{_LESS}pre>{shown}{_LESS}/pre>")
        elif name:
            pieces.append(GAP)
        done = closing.end()
    return "".join(pieces) + text[done:]


def _escaped(syntax: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in html.unescape(syntax[0]))


def _plain_tag(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    return f"{_LESS}{tag[1]}{name}{spans(tag[0])}>" if name in _KEPT_TAGS else ""


def _unstyled(line: str) -> str:
    """In `l'''eau''` neither bold nor italics would close, so the first quote is an apostrophe."""
    if "''" not in line:
        return line
    runs = [len(run) for run in _STYLE.findall(line)]
    if (runs.count(2) + runs.count(5)) % 2 and (runs.count(3) + runs.count(5)) % 2:
        line = _ELISION.sub("'", line, count=1)
    return _STYLE.sub(lambda run: "'" if len(run[0]) in (4, 6) else "", line)


def _is_tangled(text: str) -> bool:
    """Whether so many brackets stay open that the tokeniser would take minutes."""
    expected: list[str] = []  # for each open bracket, the shortest run that can close it
    for run in _BRACKETS.findall(text):
        if run[0] in "[{":
            expected += [_CLOSERS[run[:2]]] * len(run)
            if len(expected) > _OPEN_BRACKETS:
                return True
            continue
        for _ in run:
            if expected and run.startswith(expected[-1]):
                expected.pop()
    return len(expected) * len(text) > _REREAD_CHARACTERS


def _resolved(text: str, hidden: frozenset[str]) -> str:
    """Replace each template and link by its words, innermost first."""
    outer: list[list[list[str]]] = []
    parts: list[list[str]] = [[]]  # between the bars of the innermost brackets
    for token in (CTokenizer or Tokenizer)().tokenize(text, 0, True):
        kind = type(token)
        if kind is tokens.Text:
            parts[-1].append(token["text"])
        elif kind in _OPENERS:
            outer.append(parts)
            parts = [[]]
        elif kind in _SEPARATORS:
            parts.append([])
        elif kind is tokens.TemplateParamEquals:
            parts[-1].append(_EQUALS)
        elif outer:
            inside, parts = ["".join(part) for part in parts], outer.pop()
            if kind is tokens.TemplateClose:
                named = (part.partition(_EQUALS) for part in inside[1:])
                arguments = [(key, value) if equals else ("", key) for key, equals, value in named]
                words = template_words(inside[0], arguments)
            elif kind is tokens.WikilinkClose:
                words = link_words(inside[0], "".join(inside[1:]), hidden)
            else:
                words = "".join(inside[1:]) or GAP
            parts[-1].append(words)
    return "".join(parts[0])
