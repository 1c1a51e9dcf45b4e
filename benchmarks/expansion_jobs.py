"""Scoring and expansion, beside SciPy on a saved matrix."""

import csv
import random
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import ordersql
from benchmarks.corpora import Bench
from benchmarks.peers import measures
from benchmarks.timing import ORDERSQL, Row, agree, peer_command, run, size_row, time_row, warm
from ordersql.expansion.measures import PAPER_MEASURES

N_PAIRS = 15_000
# A larger vocabulary is sampled: the peer alone would take a quarter of an hour.
MOST_SEEDS, SAMPLED_SEEDS = 60_000, 8000


def _matrix(bench: Bench) -> Path:
    folder = bench.path("-matrix")
    if not folder.exists():
        with bench.open() as corpus:
            measures.save(corpus, folder)
    return folder


def _numbers(text: str, first_column: int) -> np.ndarray:
    return np.array([row[first_column:] for row in csv.reader(text.splitlines())], float)


def _body(text: str) -> str:
    return text.partition("\n")[2]


def score(bench: Bench) -> Iterator[Row]:
    known = measures.Vectors(_matrix(bench)).terms
    files = sorted((bench.data / "entailment").glob("*.tsv"))
    gold = pd.concat(pd.read_csv(file, sep="\t", na_filter=False) for file in files)
    gold = gold[["narrow", "broad"]].drop_duplicates()
    pairs = gold[gold.isin(known).all(axis=1)].sample(N_PAIRS, random_state=0)
    pairs.to_csv(path := bench.path("-pairs.tsv"), sep="\t", index=False)

    options = [part for measure in PAPER_MEASURES for part in ("--measure", measure)]
    command = ["score", "--pairs", path, *options, "--format", "csv", "--db", bench.database()]
    ours = run([*ORDERSQL, *command], repeats=3)
    peer = run(peer_command("measures", _matrix(bench), "score", path), repeats=3)
    agree("score", np.allclose(_numbers(_body(ours.output), 2), _numbers(peer.output, 2)), True)
    yield time_row(f"`score --pairs`, {N_PAIRS:,} pairs; SciPy", ours.seconds, peer.seconds, 2)


def expand(bench: Bench) -> Iterator[Row]:
    db = bench.database()
    options = ["--measure", "balapinc", "--format", "csv", "--db", db]
    ours = run([*ORDERSQL, "expand", "food", *options], repeats=7)
    peer = run(peer_command("measures", _matrix(bench), "expand", "food"), repeats=7)
    agree("expand", np.allclose(_numbers(_body(ours.output), 1), _numbers(peer.output, 1)), True)
    yield time_row("`expand food`, as a process; SciPy", ours.seconds, peer.seconds, 2)

    with ordersql.connect(db) as corpus:
        seconds, _ = warm(partial(corpus.expand, "food", "balapinc"))
    peer_seconds, _ = warm(partial(measures.Vectors(_matrix(bench)).expand, "food"))
    yield time_row("the same, warm", seconds, peer_seconds, 1)

    bare = run([sys.executable, "-c", "import duckdb; duckdb.connect()"], repeats=7)
    order = run([*ORDERSQL, "order", "pupa", "egg", "adult", "larva", "--db", db], repeats=7)
    yield time_row("`order` command; starting DuckDB", order.seconds, bare.seconds, 1 / 4)
    yield time_row("`expand` command; starting DuckDB", ours.seconds, bare.seconds, 1 / 5)


def thesaurus(bench: Bench) -> Iterator[Row]:
    vectors = measures.Vectors(_matrix(bench))
    seeds, seed_file = vectors.terms, []
    if len(seeds) > MOST_SEEDS:
        seeds, seed_file = random.Random(0).sample(seeds, SAMPLED_SEEDS), [bench.path("-seeds.txt")]
        seed_file[0].write_text("\n".join(seeds), encoding="utf-8")
    rows, sums = bench.path("-thesaurus.parquet"), bench.path("-thesaurus.npz")
    options = ["--output", rows, "--db", bench.database(), *(["--terms"] * len(seed_file))]
    ours = run([*ORDERSQL, "thesaurus", "--measure", "balapinc", *options, *seed_file])
    peer = run(peer_command("measures", _matrix(bench), "thesaurus", sums, *seed_file))

    found = pd.read_parquet(rows).groupby("seed").score.sum()
    ids, theirs = np.load(sums)["sums"].T
    same = np.isclose(found.reindex([vectors.terms[int(number)] for number in ids]), theirs)
    # The peer cuts LIN in single precision, so a few of its lists differ.
    agree("thesaurus", same.mean() > 0.99, True)
    job = f"`thesaurus`, {len(seeds):,} of {len(vectors.terms):,} terms; sparse_dot_topn, NumPy"
    yield time_row(job, ours.seconds, peer.seconds, 2)
    yield size_row("its peak memory", ours.peak_bytes, peer.peak_bytes)
