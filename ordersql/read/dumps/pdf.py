"""The text layer of a PDF: the file is a document, with a blank line between pages."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from importlib.util import find_spec

from ordersql.errors import InputError, missing_extra
from ordersql.read.files import Source
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.pages import Markup, Page
from ordersql.read.streams import open_bytes

PDF_BYTES = 500_000_000  # the file is held whole, since its index is at the end

# PDFium may not be called from two threads at once, even on different files.
_PDFIUM = threading.Lock()
# It puts one of these for a hyphen that ends a line, and leaves out the line break.
_HYPHEN = re.compile("[\x02\ufffe](?:\r\n)?")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\uffff]")


def read(source: Source, options: ReadOptions, notify: Notify) -> Iterator[Markup]:
    if not find_spec("pypdfium2"):
        raise missing_extra(f"Reading the PDF {source.name}", "documents")
    with open_bytes(source.path, source.name) as file:
        content = b"" if source.size > PDF_BYTES else file.read(PDF_BYTES + 1)
    if max(source.size, len(content)) > PDF_BYTES:
        raise InputError(f"{source.name} has over {PDF_BYTES:,} bytes. Save its text as .txt.")
    yield Markup(source.id, source.name, pdf_page, content)


def pdf_page(content: bytes) -> Page:
    import pypdfium2

    pages = []
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(content)) as document:
                for page in document:
                    with closing(page):
                        pages.append(page.get_textpage().get_text_range().strip())
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise InputError("the PDF needs a password. Save a copy without one.") from None
            raise InputError("it is damaged, or not a PDF. Copy or download it again.") from None
    # The tokeniser decides whether the two halves are one word, as it does in any text.
    text = _HYPHEN.sub("-\n", "\n\n".join(filter(None, pages)))
    text = _CONTROLS.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError("the PDF has no text layer. If it is a scan, run OCR on it first.")
    return Page(text, [])
