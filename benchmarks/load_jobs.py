"""Loading, beside Lucene, a NumPy script and bare spaCy."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

import ordersql
from benchmarks.corpora import PARSER, Bench
from benchmarks.pages import ROOT
from benchmarks.peers import lucene
from benchmarks.timing import ORDERSQL, Row, Run, agree, peer_command, run, size_row, time_row

PARSED_DOCUMENTS = 3000

_TEXT = r"regexp_replace(text, '[\s\pZ]+', ' ', 'g')"
# Words and full stops, which our tokeniser and a split on spaces read alike.
_TOKENS = (
    "array_to_string([t for t in tokenize(text) if regexp_full_match(t, '[a-z0-9]+|[.,]')], ' ')"
)


def _lines(bench: Bench, name: str, expression: str) -> Path:
    """Both sides read this file, which has a document a line."""
    path = bench.path(f"-{name}.txt")
    if not path.exists():
        with bench.open() as corpus:
            query = f"select {expression} as line from documents order by document"
            lines = [line.strip() for (line,) in corpus.sql(query).fetchall() if line]
        path.write_text("".join(f"{line}\n" for line in lines if line), encoding="utf-8")
    return path


def _load(bench: Bench, lines: Path, *options: str) -> tuple[Run, ordersql.Corpus]:
    db = bench.path("-timed.duckdb")
    db.unlink(missing_ok=True)
    timed = run([*ORDERSQL, "load", lines, "--split", "line", "--db", db, *options])
    return timed, ordersql.connect(db)


def index(bench: Bench) -> Iterator[Row]:
    lines = _lines(bench, "text", _TEXT)
    ours, corpus = _load(bench, lines, "--features", "none")
    peer = run(lucene.java_command(bench.work), f"index-text\t{lines}\t{bench.path('-lucene')}\n")
    with corpus:
        info = corpus.info()
    agree("index", info["documents"], int(peer.output.split()[1]))
    yield time_row("`load --features none`; Lucene", ours.seconds, peer.seconds, 2)
    yield size_row("its peak memory", ours.peak_bytes, peer.peak_bytes)
    text_bytes = lines.stat().st_size
    yield size_row("file without features; the text", info["bytes"], text_bytes, 1 / 1.5)
    full_bytes = bench.database().stat().st_size
    yield size_row("file with features; the text", full_bytes, text_bytes, 1 / 4)


def vectors(bench: Bench) -> Iterator[Row]:
    lines = _lines(bench, "tokens", _TOKENS)
    ours, corpus = _load(bench, lines, "--language", "none")
    peer = run(peer_command("vectors", lines, bench.path("-vectors.npz")))
    with corpus:
        (summary,) = corpus.sql("select count(*), round(avg(weight), 6) from vectors").fetchall()
    # Our windows stop at the cuts in very long documents, which moves a few weights in a million.
    agree("vectors", np.allclose(summary, list(map(float, peer.output.split())), 1e-5), True)
    yield time_row("full `load`; NumPy and SciPy", ours.seconds, peer.seconds, 2)
    yield size_row("its peak memory", ours.peak_bytes, peer.peak_bytes, 2)


def append(bench: Bench) -> Iterator[Row]:
    """Beside a load of the whole corpus."""
    db = bench.path("-timed.duckdb")
    for features, target in (("none", 10), ("window", 2)):
        db.unlink(missing_ok=True)
        whole = run([*ORDERSQL, "load", *bench.files, "--features", features, "--db", db])
        one = run([*ORDERSQL, "load", ROOT / "data" / "demo.txt", "--append", "--db", db])
        job = f"`--append` of one document, features `{features}`; our whole load"
        yield time_row(job, one.seconds, whole.seconds, target)


def parse(bench: Bench) -> Iterator[Row]:
    lines = bench.path("-to-parse.txt")
    with _lines(bench, "text", _TEXT).open(encoding="utf-8") as file:
        lines.write_text("".join(islice(file, 0, 10 * PARSED_DOCUMENTS, 10)), encoding="utf-8")
    ours, corpus = _load(bench, lines, "--parser", PARSER)
    peer = run(peer_command("parse", PARSER, lines))
    with corpus:
        ((words,),) = corpus.sql("select sum(len(parse)) from _osql.parses").fetchall()
    # We straighten typography first, which moves a few token boundaries.
    agree("parse", round(words / int(peer.output), 2), 1)
    job = f"`load --parser`, {words:,} words; bare `nlp.pipe`"
    yield time_row(job, ours.seconds, peer.seconds, 1 / 1.15)
