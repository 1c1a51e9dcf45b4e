"""Crawls, mail, subtitles and PDF."""

import gzip
import json
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from email.message import EmailMessage

import pypdfium2
import pytest

from ordersql.errors import InputError
from ordersql.read.documents import read_source
from ordersql.read.dumps.pdf import pdf_page
from ordersql.read.files import Source
from ordersql.read.options import ReadOptions


def record(text, kind="conversion", url="https://example.org/a"):
    return (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2024-03-01\r\n"
        f"Content-Length: {len(text.encode())}\r\n\r\n{text}\r\n\r\n"
    ).encode()


def test_a_wet_file_gives_its_conversion_records(tmp_path, passages):
    records = [record("software: x", "warcinfo"), record("café\nWARC/1.0"), record("b", url="u")]
    path = tmp_path / "a.warc.wet.gz"
    path.write_bytes(b"".join(map(gzip.compress, records)))

    assert [(p.id, p.text, p.metadata) for p in passages(path, keep=("date",))] == [
        ("https://example.org/a", "café\nWARC/1.0", '{"date":"2024-03-01"}'),
        ("u", "b", '{"date":"2024-03-01"}'),
    ]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (record("a") + record("cut short")[:-8], "record 2: it is not as long"),
        (record("a") + record("b")[:30], "record 2: it has no Content-Length"),
        (record("abc").replace(b"th: 3", b"th: 1"), "record 1: it is not as long"),
        (record("a") + b"rubbish\n", "record 2: it does not start"),
        (record("<html>", "response"), "raw responses"),
        (gzip.compress(record("a") * 999) + gzip.compress(record("b"))[:12], "incomplete"),
    ],
    ids=["cut", "headless", "long", "rubbish", "warc", "gzip"],
)
def test_a_damaged_wet_file_is_refused(write, documents, content, reason):
    with pytest.raises(InputError, match=f"a.wet.*{reason}"):
        documents(write("a.wet", content))


MBOX = """From ann@example.org Mon Jan  1 10:00:00 2024
From: =?utf-8?q?Ren=C3=A9?= <rene@example.org>
Date: Mon, 1 Jan 2024 10:00:00 +0100
Subject: =?utf-8?q?Caf=C3=A9?=
Content-Type: text/plain; charset=iso-8859-1
Content-Transfer-Encoding: quoted-printable

Cr=E8me br=
ul=E9e.
>From here on.

From there too.

From bob@example.org Tue Jan  2 10:00:00 2024
Subject: Re: Tea
Content-Transfer-Encoding: base64\x20

bmHDr3Zl
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_mailbox_gives_decoded_subjects_and_bodies(write, documents, line_end):
    assert documents(write("a.mbox", MBOX.replace("\n", line_end))) == [
        ("a.mbox:1", "Café\n\nCrème brulée.\nFrom here on.\n\nFrom there too."),
        ("a.mbox:2", "Tea\n\nnaïve"),
    ]


def test_headers_can_be_kept(write, passages):
    mails = passages(write("a.mbox", MBOX), keep=("from", "date"))

    assert [json.loads(mail.metadata) for mail in mails] == [
        {"from": "René <rene@example.org>", "date": "2024-01-01T10:00:00+01:00"},
        {"from": None, "date": None},
    ]


@pytest.mark.parametrize(("plain", "text"), [("plain words", "plain words"), ("", "rich words")])
def test_plain_text_is_preferred_and_attachments_are_left_out(write, documents, plain, text):
    mail = EmailMessage()
    mail["Subject"] = "a <b>"
    mail.set_content(plain)
    mail.add_alternative("<p>rich <b>words</b><blockquote type=cite>old</blockquote>", "html")
    mail.add_attachment("attached", filename="a.txt")

    assert documents(write("a.eml", bytes(mail))) == [("a.eml", f"a <b>\n\n{text}")]


@pytest.mark.parametrize(
    "quoted",
    [
        "On Monday, Ann <ann@example.org>\nwrote:\n\n> old\n>> older",
        "Am 1.1.2024 schrieb Ann:\n> old",
        "-----Original Message-----\nFrom: Ann\n\nold",
        "________\nFrom: Ann\nSent: Monday\n\nold",
    ],
)
def test_a_reply_leaves_out_what_it_quotes(write, documents, quoted):
    mail = f"Content-Type: text/plain; charset=unheard-of\n\nYes, café.\n\n{quoted}\n"

    assert documents(write("a.eml", mail)) == [("a.eml", "Yes, café.")]


def test_prose_is_not_taken_for_mail(write, documents):
    with pytest.raises(InputError, match=r"a\.eml does not start with a mail's headers"):
        documents(write("a.eml", "Just some words."))


SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>Salt &amp;</i>
<font color="red">vinegar</font>
2
00:00:03,000 --> 00:00:04,000
1984

"""
VTT = """WEBVTT
Kind: captions

STYLE
::cue { color: red }

opening
00:01.000 --> 00:02.000 align:start
\x20
<v Ann>Salt<00:01.500><c> &amp; vinegar</c>

NOTE a remark

closing
00:03.000 --> 00:04.000
Salt &amp; vinegar
1984"""


@pytest.mark.parametrize(("name", "content"), [("a.srt", SRT), ("a.vtt", VTT)])
def test_subtitles_give_only_what_is_said(write, documents, name, content):
    path = write(name, content)

    assert documents(path) == [(name, "Salt & vinegar\n1984\n")]
    assert [text for _, text in documents(path, split="paragraph")] == ["Salt & vinegar", "1984"]


def test_subtitles_without_times_are_refused(write, documents):
    with pytest.raises(InputError, match=r"a\.srt has no line of times"):
        documents(write("a.srt", "Just some words."))


def pdf(*pages, trailer=""):
    """A page is a list of lines."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        drawn = "BT /F 12 Tf 14 TL 50 700 Td " + "".join(f"({line}) ' " for line in lines) + "ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{it}\nendobj\n" for number, it in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def test_a_pdf_gives_its_pages_with_their_hyphens(write, documents):
    path = write("a.pdf", pdf(["A thermo-", "meter reads", "heat."], [], ["The end."]))

    assert documents(path) == [("a.pdf", "A thermo-\nmeter reads\nheat.\n\nThe end.")]


def test_threads_take_turns_in_pdfium(monkeypatch):
    words, opening, busy = ["a", "b", "c", "d"], pypdfium2.PdfDocument.__init__, threading.Lock()

    def open_slowly(document, content):
        assert busy.acquire(blocking=False)
        time.sleep(0.02)
        opening(document, content)
        busy.release()

    monkeypatch.setattr(pypdfium2.PdfDocument, "__init__", open_slowly)

    with ThreadPoolExecutor(8) as pool:
        assert [page.text for page in pool.map(pdf_page, (pdf([w]) for w in words))] == words


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"


@pytest.mark.parametrize(
    ("content", "reason"),
    [(pdf([]), "no text layer"), (pdf(["a"], trailer=LOCK), "password"), (b"%PDF-1.4", "damaged")],
    ids=["scan", "locked", "damaged"],
)
def test_an_unreadable_pdf_is_refused_by_name(write, loaded, content, reason):
    with pytest.raises(InputError, match=f"a.pdf.*{reason}"):
        loaded(write("a.pdf", content))


WORDS = "some words " * 1000


@pytest.mark.parametrize(
    ("kind", "unit"),
    [
        ("mediawiki", f"<page><ns>0</ns><revision><text>{WORDS}</text></revision></page>".encode()),
        ("mail", f"From a Mon Jan 1 10:00:00 2024\nSubject: a\n\n{WORDS}\n".encode()),
        ("wet", record(WORDS)),
        ("wikiextractor", f'<doc id="1" title="a">\n{WORDS}\n</doc>\n'.encode()),
    ],
    ids=["mediawiki", "mail", "wet", "wikiextractor"],
)
def test_memory_does_not_grow_with_the_file(write, kind, unit):
    def peak(n_documents):
        source = Source(write("a", unit * n_documents), "a", f"dumps.{kind}")
        tracemalloc.start()
        try:
            assert sum(1 for _ in read_source(source, ReadOptions(), print)) == n_documents
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # imports the reader
    assert peak(2000) - peak(100) < 10**6  # the file grows by 20 MB


def test_a_maildir_gives_a_document_for_each_mail(write, documents):
    mail = "From: a@example.org\nSubject: Tea\nMessage-ID: <1@example.org>\n\nBoil it.\n"
    path = write("box/cur/1700000000.M1P2.host:2,S", mail)

    assert [text.split() for _, text in documents(path.parents[1])] == [["Tea", "Boil", "it."]]
