"""WET files, the text of a web crawl: a conversion record is a document."""

from collections.abc import Iterator

from ordersql.errors import InputError, missing_extra
from ordersql.read.dumps.fields import keeper
from ordersql.read.files import Source
from ordersql.read.limits import CELL_CHARACTERS
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.passages import Passage, split_documents
from ordersql.read.streams import open_bytes

_HEADERS = {
    "url": "WARC-Target-URI",
    "date": "WARC-Date",
    "language": "WARC-Identified-Content-Language",
}


def read(source: Source, options: ReadOptions, notify: Notify) -> Iterator[Passage]:
    metadata = keeper(source, options, list(_HEADERS))
    for number, (fields, content) in enumerate(_conversions(source), 1):
        # The format prescribes UTF-8, but a crawler cuts long pages in mid-character.
        text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n").strip()
        kept = metadata(fields)
        for passage in split_documents(fields["url"] or str(number), [text], options.split):
            yield passage if passage.continues else passage._replace(metadata=kept)


def _conversions(source: Source) -> Iterator[tuple[dict[str, str], bytes]]:
    try:
        from warcio.archiveiterator import WARCIterator
        from warcio.exceptions import ArchiveLoadFailed
    except ImportError:
        raise missing_extra(f"Reading the WET file {source.name}", "dumps") from None

    def damaged(reason: str) -> InputError:
        return InputError(f"{source.name}, record {n_read + 1}: {reason}. Download it again.")

    n_read = 0
    with open_bytes(source.path, source.name) as file:
        records = WARCIterator(file, no_record_parse=True)
        try:
            for record in records:
                if record.rec_type == "response":
                    raise InputError(
                        f"{source.name} is a WARC file of raw responses. Load the crawl's WET "
                        "files, which hold their text."
                    )
                if not record.rec_headers.get_header("Content-Length", "").isdecimal():
                    raise damaged("it has no Content-Length")
                if record.length > CELL_CHARACTERS:
                    raise damaged(f"it has over {CELL_CHARACTERS:,} bytes")
                content = record.raw_stream.read()
                records.read_to_end()
                if len(content) < record.length or records.err_count:
                    raise damaged("it is not as long as its Content-Length says")
                if record.rec_type == "conversion":
                    header = record.rec_headers.get_header
                    yield {field: header(name, "") for field, name in _HEADERS.items()}, content
                n_read += 1
        except ArchiveLoadFailed:
            raise damaged("it does not start as a WARC record does") from None
        # warcio takes a compressed file that breaks off for one that has ended. This read does not.
        file.read(1)
