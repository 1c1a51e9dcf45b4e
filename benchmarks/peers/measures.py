"""The paper's measures with SciPy, on a saved matrix whose rows are in rank order.

python measures.py FOLDER score PAIRS.tsv | expand SEED | thesaurus OUT.npz [SEEDS.txt]
"""

import csv
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from scipy import sparse

CORES = os.cpu_count()


def save(corpus, folder):
    """Terms are numbered in the order of their text, which breaks ties."""
    folder.mkdir(exist_ok=True)
    terms = corpus.sql("select term, n_features from terms order by term").fetchnumpy()
    rows = corpus.sql(
        "select feature_id, weight from _osql.vectors join _osql.terms using (term_id) "
        "order by term, rank"
    ).fetchnumpy()
    ends = np.cumsum([0, *terms["n_features"]], dtype=np.int32)
    by_term = sparse.csr_array((rows["weight"], rows["feature_id"], ends))
    for name, matrix in (("term", by_term), ("feature", by_term.T.tocsr())):
        for part in ("data", "indices", "indptr"):
            np.save(folder / f"{name}_{part}.npy", getattr(matrix, part))
    np.save(folder / "sums.npy", by_term.sum(axis=1))
    (folder / "terms.txt").write_text("\n".join(terms["term"]), encoding="utf-8")


class Vectors:
    def __init__(self, folder):
        saved = {path.stem: np.asarray(np.load(path, "r")) for path in folder.glob("*.npy")}
        self.terms = (folder / "terms.txt").read_text(encoding="utf-8").split("\n")
        self.ids = {term: number for number, term in enumerate(self.terms)}
        self.sums = saved["sums"]
        shape = len(self.terms), len(saved["feature_indptr"]) - 1
        self.by_term, self.by_feature = (
            sparse.csr_array(tuple(saved[f"{n}_{p}"] for p in ("data", "indices", "indptr")), size)
            for n, size in (("term", shape), ("feature", shape[::-1]))
        )

    def vector(self, term):
        span = slice(*self.by_term.indptr[term : term + 2])
        return self.by_term.indices[span], self.by_term.data[span]

    def measures(self, narrow, broad):
        """Rows lin, weedsprec, balprec, ap, balap, apinc, balapinc, for many narrow terms."""
        features, weights = self.vector(broad)
        rank_of = np.zeros(self.by_term.shape[1], np.int32)
        rank_of[features] = np.arange(1, len(features) + 1)
        tested = self.by_term[narrow]
        ranks = rank_of.take(tested.indices)
        hits = np.flatnonzero(ranks > 0)
        bounds = np.searchsorted(hits, tested.indptr)
        row = np.repeat(np.arange(len(narrow)), np.diff(bounds))
        precision = (np.arange(1, len(hits) + 1) - bounds[row]) / (hits - tested.indptr[row] + 1)
        ranks = ranks[hits]

        def total(addends):
            return np.bincount(row, addends, len(narrow))

        own = total(tested.data[hits])
        lin = (own + total(weights[ranks - 1])) / (self.sums[narrow] + self.sums[broad])
        weeds, ap = own / self.sums[narrow], total(precision) / len(features)
        apinc = total(precision * (1 - ranks / (len(features) + 1))) / np.diff(tested.indptr)
        balanced = np.sqrt(lin * [weeds, ap, apinc])
        return np.array([lin, weeds, balanced[0], ap, balanced[1], apinc, balanced[2]])

    def best(self, nearest, seed, top=20):
        nearest = np.sort(nearest[nearest != seed])
        scores = self.measures(nearest, seed)[-1]
        order = np.argsort(-scores, kind="stable")[:top]
        return nearest[order], scores[order]

    def expand(self, seed):
        features, weights = self.vector(self.ids[seed])
        others = self.by_feature[features]
        others.data += np.repeat(weights, np.diff(others.indptr))
        lin = np.ones(len(features)) @ others / (self.sums + self.sums[self.ids[seed]])
        terms, scores = self.best(np.argpartition(-lin, 1001)[:1001], self.ids[seed])
        return [(self.terms[term], score) for term, score in zip(terms, scores, strict=True)]


def score(vectors, path):
    with Path(path).open(encoding="utf-8") as file:
        pairs = list(csv.reader(file, delimiter="\t"))[1:]
    ids = np.array([[vectors.ids[term] for term in pair] for pair in pairs])
    scores = np.empty((len(pairs), 7))

    def fill(rows):
        scores[rows] = vectors.measures(ids[rows, 0], ids[rows[0], 1]).T

    order = np.argsort(ids[:, 1])
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(fill, np.split(order, np.flatnonzero(np.diff(ids[order, 1])) + 1)))
    csv.writer(sys.stdout).writerows(p + s for p, s in zip(pairs, scores.tolist(), strict=True))


def thesaurus(vectors, output, seed_file=None):
    from sparse_dot_topn import sp_matmul

    listed = Path(seed_file).read_text(encoding="utf-8").split("\n") if seed_file else vectors.terms
    seeds = np.array([vectors.ids[term] for term in listed])
    weights = sparse.csr_matrix(vectors.by_feature, dtype=np.float32)
    right = sparse.vstack([weights.sign(), weights], "csr")
    scores = []
    with ThreadPoolExecutor(CORES) as pool:
        for block in np.array_split(seeds, max(1, len(seeds) // 500)):
            left = sparse.csr_matrix(vectors.by_term[block], dtype=np.float32)
            left = sparse.hstack([left, left.sign()], "csr")
            # LIN's denominator depends on both terms, so the cut must wait for the division.
            found = sp_matmul(left, right, n_threads=CORES)

            def expand(row, block=block, found=found):
                span = slice(*found.indptr[row : row + 2])
                terms = found.indices[span]
                lin = found.data[span] / (vectors.sums[terms] + vectors.sums[block[row]])
                nearest = terms[np.argpartition(-lin, min(1001, len(lin) - 1))[:1001]]
                return block[row], vectors.best(nearest, block[row])[1].sum()

            scores += pool.map(expand, np.flatnonzero(np.diff(found.indptr)))
    np.savez(output, sums=np.array(sorted(scores)))


if __name__ == "__main__":
    folder, command, *arguments = sys.argv[1:]
    loaded = Vectors(Path(folder))
    if command == "expand":
        csv.writer(sys.stdout).writerows(loaded.expand(*arguments))
    else:
        {"score": score, "thesaurus": thesaurus}[command](loaded, *arguments)
