"""Reading HTML, beside the fastest bare parser and an extractor that also lays text out."""

from collections.abc import Callable, Iterator

import ordersql
from benchmarks.corpora import Bench
from benchmarks.peers.web_pages import bare_text, pages
from benchmarks.timing import ORDERSQL, Row, agree, peer_command, run, time_row, warm
from ordersql.read.markup.html import html_page

MANUALS = ("apache", "git", "postgresql")


def html(bench: Bench) -> Iterator[Row]:
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.html import HTMLTree

    archives = [bench.data / "manuals" / f"{name}.tar.gz" for name in MANUALS]
    payloads = list(pages(archives))

    def seconds(convert: Callable[[bytes], object]) -> float:
        return warm(lambda: sum(1 for page in payloads if convert(page)))[0]

    converting = seconds(html_page)
    job = f"{len(payloads):,} HTML pages to text and blocks, one core; bare lexbor"
    yield time_row(job, converting, seconds(bare_text), 1 / 2)
    laid_out = seconds(lambda page: extract_plain_text(HTMLTree.parse_from_bytes(page)))
    yield time_row("the same; Resiliparse's plain text", converting, laid_out)

    db = bench.path("-timed.duckdb")
    db.unlink(missing_ok=True)
    ours = run([*ORDERSQL, "load", *archives, "--features", "none", "--db", db])
    peer = run(peer_command("web_pages", *archives))
    with ordersql.connect(db) as corpus:
        agree("html", corpus.info()["documents"], int(peer.output))
    job = "`load --features none` of their archives; unpacking and bare lexbor"
    yield time_row(job, ours.seconds, peer.seconds, 1 / 2)
