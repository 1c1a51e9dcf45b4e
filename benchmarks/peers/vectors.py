"""Builds ordersql's window vectors with NumPy and SciPy: python vectors.py TOKENS.txt OUT.npz

The input is tokenised already, a document a line, and has no lemmas to find. Unlike a load, this
stores neither text nor positions.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

CORES = os.cpu_count()
GAP = "\0"


def encode(path, start, stop):
    with path.open("rb") as file:
        file.seek(start)
        if start:
            file.readline()
        lines = file.read(stop - file.tell()) + file.readline() if file.tell() <= stop else b""
    words = lines.decode().replace("\n", f" {GAP} {GAP} ").split()
    ids = {}
    return np.fromiter((ids.setdefault(w, len(ids)) for w in words), np.int32, len(words)), list(
        ids
    )


def read_stream(path):
    cuts = [*range(0, path.stat().st_size, 8_000_000), path.stat().st_size]
    with ProcessPoolExecutor(CORES) as pool:
        parts = list(pool.map(partial(encode, path), cuts, cuts[1:]))
    words = pd.Index(sorted({word for _, local in parts for word in local}), dtype=object)
    stream = [words.get_indexer(local).astype(np.int32)[codes] for codes, local in parts]
    return np.concatenate([[0, 0], *stream], dtype=np.int32), words


def count(rows, columns, n_rows, n_columns):
    keep = (rows >= 0) & (columns >= 0)
    ones = np.ones(np.count_nonzero(keep), np.int32)
    return sparse.csr_array((ones, (rows[keep], columns[keep])), (n_rows, n_columns))


def phrase_counts(stream, adjacent, frequency, words):
    total, n = frequency.sum(), len(words)
    content = np.array([word[0].isalpha() and "'" not in word for word in words])
    content &= frequency < max(200, 0.004 * total)
    pairs = adjacent.tocoo()
    first, second, share = pairs.row, pairs.col, pairs.data / total
    bound = np.log(share * total**2 / frequency[first] / frequency[second]) >= -0.35 * np.log(share)
    chosen = bound & (pairs.data >= 10) & content[first] & content[second] & (first != second)
    keys = pd.Index(first[chosen].astype(np.int64) * n + second[chosen])
    usable = np.append(content, False)[stream]
    places = np.flatnonzero(usable[:-1] & usable[1:])
    phrase = keys.get_indexer(stream[places].astype(np.int64) * n + stream[places + 1])
    return [count(phrase, stream[places + step], len(keys), n) for step in (2, 3, -1, -2)]


def rank(weights, first, stop):
    """Orders each row by weight, in place; the stable sort leaves ties in the order of the text."""
    for start, end in zip(weights.indptr[first:stop], weights.indptr[first + 1 :], strict=False):
        order = np.argsort(-weights.data[start:end], kind="stable")
        weights.data[start:end] = weights.data[start:end][order]
        weights.indices[start:end] = weights.indices[start:end][order]


def main(path, output):
    stream, words = read_stream(path)
    frequency = np.bincount(stream, minlength=len(words))
    kept = (frequency >= 2) & np.array([word[0].isalnum() for word in words])
    stream = np.where(kept, np.cumsum(kept) - 1, -1).astype(np.int32)[stream]
    words, frequency = words[kept], frequency[kept]
    n = len(words)
    with ThreadPoolExecutor(CORES) as pool:
        near, far = pool.map(lambda step: count(stream[:-step], stream[step:], n, n), (1, 2))
        single = sparse.hstack([near, far, near.T.tocsr(), far.T.tocsr()], "csr")[frequency >= 10]
        phrases = sparse.hstack(phrase_counts(stream, near, frequency, words), "csr")
        counts = sparse.vstack([single, phrases], "csr").astype(float)
        of_term, of_feature = counts.sum(axis=1), counts.sum(axis=0)
        expected = np.repeat(of_term, np.diff(counts.indptr)) * of_feature[counts.indices]
        counts.data = np.log(np.maximum(counts.data * of_term.sum() / expected, 1))
        counts.eliminate_zeros()
        cuts = np.searchsorted(counts.indptr, np.linspace(0, counts.nnz, CORES + 1))
        list(pool.map(partial(rank, counts), cuts, cuts[1:]))
    sparse.save_npz(output, counts, compressed=False)
    print(counts.nnz, round(counts.data.mean(), 6))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
