"""Word documents."""

import io
import re
import zipfile
from collections.abc import Iterator
from importlib.util import find_spec

from ordersql.errors import InputError, missing_extra
from ordersql.read.files import Source
from ordersql.read.markup.files import MARKUP_BYTES, too_large, whole_bytes
from ordersql.read.markup.html import html_page
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.pages import Markup, Page

WORD_BYTES = 256 * 2**20  # with its pictures, which are never unpacked

_STYLES = """
br[type='page'] => br:fresh
br[type='column'] => br:fresh
p[style-name='Title'] => h1:fresh
p[style-name^='toc '] => !
p[style-name='TOC Heading'] => !
p[style-name='Source Code'] => pre:separator('\\n')
p[style-name='HTML Preformatted'] => pre:separator('\\n')
p[style-name='Code'] => pre:separator('\\n')
"""
# mammoth drops a simple field's text and a carriage return, and shows hidden text.
_REPAIRS = (
    (re.compile(rb"(?<=[</])w:fldSimple\b"), b"w:smartTag"),
    (re.compile(rb"(?<=[</])w:cr\b"), b"w:br"),
    (re.compile(rb"(?s)<w:r\b[^<>]*><w:rPr>(?:<w:[^<>]*/>)*?<w:vanish/>.*?</w:r>"), b""),
)


def read(source: Source, options: ReadOptions, notify: Notify) -> Iterator[Markup]:
    if not find_spec("mammoth"):
        raise missing_extra(f"Reading {source.name}", "documents")
    yield Markup(source.id, source.name, word_page, whole_bytes(source, WORD_BYTES))


def word_page(data: bytes) -> Page:
    import mammoth

    try:
        file = _repaired(zipfile.ZipFile(io.BytesIO(data)))
        result = mammoth.convert_to_html(
            file, style_map=_STYLES, include_embedded_style_map=False, convert_image=lambda _: []
        )
    except InputError:
        raise
    except Exception as error:  # mammoth lets through whatever a damaged part causes
        raise InputError(
            f"it is damaged, locked with a password, or not a Word document ({error}). "
            "Open it in Word, and save it as .docx without a password."
        ) from None
    return html_page(result.value)


def _repaired(document: zipfile.ZipFile) -> io.BytesIO:
    parts = [part for part in document.infolist() if part.filename.endswith((".xml", ".rels"))]
    if sum(part.file_size for part in parts) > MARKUP_BYTES:
        raise too_large(MARKUP_BYTES)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for part in parts:
            xml = document.read(part)
            for pattern, replacement in _REPAIRS:
                xml = pattern.sub(replacement, xml)
            copy.writestr(part.filename, xml)
    return file
