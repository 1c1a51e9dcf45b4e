"""Tells a file's format from its name and its first bytes."""

import codecs
import re

from ordersql.errors import InputError
from ordersql.read.streams import extension, is_binary


def _each(value: str, extensions: str) -> dict[str, str]:
    return {f".{name}": value for name in extensions.split()}


# Apart from text, table and archive, a kind is the module of `ordersql.read` that has its `read`.
KINDS = {
    **_each("text", "txt text"),
    **_each("table", "csv tsv tab jsonl ndjson json parquet pq xlsx xlsm"),
    **_each("archive", "zip tar tgz tbz tbz2 txz tzst"),
    **_each("conllu", "conllu conll"),
    **_each("markup.html", "html htm xhtml"),
    **_each("markup.markdown", "md markdown mdx"),
    **_each("markup.rst", "rst"),
    **_each("markup.word", "docx"),
    **_each("dumps.pdf", "pdf"),
    **_each("dumps.mail", "mbox eml"),
    **_each("dumps.wet", "wet"),
    **_each("dumps.subtitles", "srt vtt"),
}
# What a text file, or one of an unknown extension, may turn out to be. The first match counts.
_SIGNS = {
    "dumps.mediawiki": r"(<\?xml[^>]*>\s*)?<(mediawiki\b|page>\s*<title>)",
    "markup.html": r"(?i:(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype html|html\b))",
    "dumps.wikiextractor": r'<doc id="[^"]*"[^>]* title="|\{"id": ?"\d+",[^\n]{,99}[?&]curid=',
    "dumps.wet": r"WARC/1\.\d\r?\n",
    "dumps.subtitles": r"WEBVTT\b",
    "dumps.mail": r"From \S+ +\w{3},? .*\d\d:\d\d[^\n]*\n[\w-]+: ",
}
# One mail, as a Maildir holds it: nothing but headers up to one that only mail has.
_MAIL = re.compile(
    r"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:message-id|received|return-path|mime-version): "
)
# JSON Lines with no extension, as WikiExtractor writes it.
_JSON_LINES = re.compile(r'\{"[^\n]*"text": ?"')
# Tags, or data in JSON or JavaScript.
_NOT_PROSE = re.compile(r'(?s)<[a-zA-Z][^\n>]*>.*</\w|<[?!]|([\w.$]+ = )?\[?\s*\{\s*"')

_EXPORT = "Export it as .docx, .html or .txt"
_CONVERSIONS = {
    **_each(_EXPORT, "doc odt rtf epub pages ppt pptx odp msg pst chm mobi tex ps"),
    **_each("Save it as .xlsx or .csv", "xls xlsb ods numbers"),
    **_each("Unpack it first", "7z rar"),
    **_each(
        "It holds data or code, not prose",
        "xml svg rdf ipynb yaml yml toml sql css js mjs ts py java c cpp h cs go rs rb sh",
    ),
    **_each("Extract its text first, as a WET file has it", "warc"),
}
# Skipping these says nothing about whether a folder's text has been read.
ASSETS = set(
    _each(
        "",
        "png jpg jpeg gif svg ico webp bmp tif tiff avif mp3 mp4 ogg wav webm mov avi mkv "
        "css js mjs map woff woff2 ttf otf eot wasm pyc inv doctree pickle",
    )
)
READABLE = "ordersql reads text, tables, web pages, documents, mail and dumps: see docs/inputs.md"


def needs_head(name: str) -> bool:
    """Whether `kind_of` must see the file's first bytes."""
    suffix = extension(name)
    return KINDS.get(suffix, "text") == "text" and (suffix not in _CONVERSIONS or _is_xml(name))


def kind_of(name: str, head: bytes, *, named: bool) -> str | None:
    """None if we cannot read it. A file that is `named` is text, whatever its extension."""
    suffix = extension(name)
    if not needs_head(name):
        return KINDS.get(suffix)
    start = head.removeprefix(codecs.BOM_UTF8).decode("latin-1").lstrip()
    for kind, sign in _SIGNS.items():
        if re.match(sign, start, re.S):
            return kind
    if suffix in KINDS:
        return "text"
    if _MAIL.match(start):
        return "dumps.mail"
    if not suffix and _JSON_LINES.match(start):
        return "table"
    is_prose = not (_is_xml(name) or _NOT_PROSE.match(start) or is_binary(head))
    return "text" if is_prose and (named or not suffix) else None


def is_page(kind: str) -> bool:
    """Whether a file of this kind is a piece of writing, and not a collection of them."""
    return kind in ("text", "dumps.pdf") or kind.startswith("markup.")


def _is_xml(name: str) -> bool:
    """Wikipedia's dumps come in parts, named like pages-articles1.xml-p1p41242."""
    return extension(name).startswith(".xml")


def refusal(name: str) -> InputError:
    advice = _CONVERSIONS.get(extension(name), "It is not prose. If it is, name it .txt")
    return InputError(f"Cannot read {name}. {advice}; {READABLE}.")


def refuse_unless_table(name: str) -> None:
    """For gold, pair and term files, which may also be plain text."""
    suffix = extension(name)
    if suffix in _CONVERSIONS or KINDS.get(suffix) in ("archive", "markup.word", "dumps.pdf"):
        advice = "Save it as .xlsx or .csv"
        raise InputError(f"Cannot read {name} as a table or a list. {advice}.")
