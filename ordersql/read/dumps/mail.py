"""Mailboxes and single mails: a document is a mail's subject and what its sender wrote."""

import email
import html
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from email.parser import BytesHeaderParser
from email.policy import default
from email.utils import parsedate_to_datetime
from functools import partial
from typing import IO

from selectolax.lexbor import LexborHTMLParser

from ordersql.errors import InputError
from ordersql.read.dumps.fields import keeper
from ordersql.read.files import Source
from ordersql.read.limits import LINE_CHARACTERS
from ordersql.read.markup.html import html_page
from ordersql.read.options import Notify, ReadOptions
from ordersql.read.pages import Markup, Page
from ordersql.read.streams import encodable, extension, open_bytes

MAIL_BYTES = LINE_CHARACTERS  # with its attachments
_FIELDS = ("subject", "from", "to", "date")

# Some programs do not escape "From " in a body, so a separator must have a day and a time too.
_SEPARATOR = re.compile(
    rb"From .{0,300}\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b.{0,30}\d:\d\d|From -?\s*$"
)
_ESCAPED_FROM = re.compile(rb">+From ")
_HEADER = re.compile(rb"[!-9;-~]+:")
_BOM = b"\xef\xbb\xbf"

_REPLY_PREFIX = re.compile(r"(?i)^(?:(?:re|fwd?|aw|wg|sv)\s*:\s*)+")
# Quoted lines, with the line before them if it is like "On Monday, Ann <a@b.org> wrote:".
_QUOTED = re.compile(r"(?m)^(?:On .*\n.{0,80}wrote: *\n+|(?=.*(?:[@\d]|wrote)).*: *\n+)?(?:>.*\n)+")
# Outlook quotes without marks, below the quoted mail's headers.
_ORIGINAL = re.compile(r"(?m)^ *-{2,} ?Original Message ?-{2,}|^(?:_+\n+)?From: .*\nSent: ")
_QUOTED_HTML = (
    "blockquote[type=cite], blockquote.gmail_quote, .gmail_attr, .moz-cite-prefix, .yahoo_quoted, "
    "#divRplyFwdMsg, #divRplyFwdMsg ~ *"
)
_FORWARD_HEADERS = re.compile(r"(?mi)^-{2,} ?Forwarded message ?-{2,}\n+(?:[\w-]+: .*\n)*")


def read(source: Source, options: ReadOptions, notify: Notify) -> Iterator[Markup]:
    metadata = keeper(source, options, _FIELDS)
    convert = partial(mail_page, encoding=options.encoding or "utf-8")
    with open_bytes(source.path, source.name) as raw, io.BufferedReader(raw) as file:  # type: ignore[type-var]
        suffix, start = extension(source.name), file.peek().removeprefix(_BOM).lstrip()
        is_box = suffix == ".mbox" or (suffix != ".eml" and start.startswith(b"From "))
        for number, mail in enumerate(_mails(file, source.name, is_box), 1):
            place = f"{source.name}, mail {number}" if is_box else source.name
            if not _HEADER.match(mail):
                raise InputError(
                    f"{place} does not start with a mail's headers. Export the mail again, or "
                    "name the file .txt if it is plain text."
                )
            kept = metadata(_fields(mail)) if options.keep else None
            yield Markup(
                f"{source.id}:{number}" if is_box else source.id, place, convert, mail, kept
            )


def _mails(file: IO[bytes], name: str, is_box: bool) -> Iterator[bytes]:
    """The standard library's mailbox needs a path on disk, and an index of the whole file."""
    mail = bytearray()
    # Latin-1 keeps every byte, since each part has its own encoding; this only unifies line ends.
    text = io.TextIOWrapper(file, "latin-1")
    while line := text.readline(MAIL_BYTES + 1).encode("latin-1"):
        if not mail and not (line := line.removeprefix(_BOM).lstrip()):
            continue
        if (is_box or not mail) and _SEPARATOR.match(line):
            if mail:
                yield bytes(mail)
            mail.clear()
        else:
            mail += line[1:] if is_box and _ESCAPED_FROM.match(line) else line
        if len(mail) > MAIL_BYTES:
            raise InputError(
                f"{name} has a mail of over {MAIL_BYTES:,} bytes. Remove its attachments."
            )
    if mail:
        yield bytes(mail)


def _fields(mail: bytes) -> dict[str, str]:
    headers = BytesHeaderParser().parsebytes(mail)
    fields = {name: _header(headers, name) for name in _FIELDS}
    with suppress(ValueError, OverflowError):
        fields["date"] = parsedate_to_datetime(fields["date"]).isoformat()
    return fields


def _header(message: Message, name: str) -> str:
    """Decoded as free text, since the parser of addresses fails on many real ones."""
    value = next((value for key, value in message.raw_items() if key.lower() == name), "")
    return encodable(" ".join(default.header_fetch_parse("subject", value).split()))


def mail_page(mail: bytes, encoding: str) -> Page:
    """`encoding` is for the parts that name none, or an unknown one."""
    try:
        message = email.message_from_bytes(mail)
        parts = [(part.get_content_subtype(), _text(part, encoding)) for part in _body(message)]
    except RecursionError:
        raise InputError("its parts are nested too deeply. Remove it.") from None
    subject = _REPLY_PREFIX.sub("", _header(message, "subject"))
    if all(subtype == "plain" for subtype, _ in parts):
        return Page("\n\n".join(filter(None, [subject, *(_own(text) for _, text in parts)])), [])
    pieces = (
        _own_html(text) if subtype == "html" else f"<p>{html.escape(_own(text))}</p>"
        for subtype, text in [("plain", subject), *parts]
    )
    return html_page("".join(pieces))


def _body(part: Message) -> list[Message]:
    """The parts that a mail program shows as text, with plain text preferred to HTML."""
    if part.get_content_disposition() == "attachment" or part.get_filename():
        return []
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        is_text = part.get_content_type() in ("text/plain", "text/html")
        return [part] if is_text and str(part.get_payload()).strip() else []
    bodies = [_body(child) for child in part.get_payload() if isinstance(child, Message)]
    if part.get_content_subtype() != "alternative":
        return [text for body in bodies for text in body]
    shown = filter(None, bodies)
    return min(shown, key=lambda body: body[0].get_content_subtype() != "plain", default=[])


def _text(part: Message, encoding: str) -> str:
    if transfer := part["Content-Transfer-Encoding"]:  # with a space after it, it would be ignored
        part.replace_header("Content-Transfer-Encoding", str(transfer).strip())
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    charset = part.get_content_charset("us-ascii")
    try:
        text = content.decode(encoding if charset == "us-ascii" else charset, "replace")
    except (LookupError, ValueError):
        text = content.decode(encoding, "replace")
    text = encodable(text).replace("\r\n", "\n")
    if str(part.get_param("delsp")).lower() == "yes":  # lines may be broken inside words
        text = re.sub(r" \n(?!>)", "", text)
    return text


def _own(text: str) -> str:
    """Without the mail that it answers, whose words would count again with each reply."""
    text = _ORIGINAL.split(text, maxsplit=1)[0]
    return _QUOTED.sub("", _FORWARD_HEADERS.sub("", text + "\n")).strip()


def _own_html(text: str) -> str:
    tree = LexborHTMLParser(text)
    for node in reversed(tree.css(_QUOTED_HTML)):
        node.decompose()
    return (tree.body.html or "") if tree.body else ""
