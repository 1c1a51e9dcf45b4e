"""The weights and measures, written straight from the papers, with no thought for speed."""

import math
import random
from collections import Counter
from fractions import Fraction

import pandas as pd


def random_counts(seed, n_terms, n_features, most_features):
    """Small counts, so that tied weights are common."""
    draw = random.Random(seed)
    rows = [
        (f"t{term}", f"f{feature}", draw.choice([1, 1, 2, 3, 8]))
        for term in range(n_terms)
        for feature in draw.choices(range(n_features), k=draw.randint(1, most_features))
    ]
    return pd.DataFrame(rows, columns=["term", "feature", "count"])


def vectors(counts, min_term_count=1, min_feature_count=1):
    """Each kept term's features and weights, best first."""
    cells = Counter()
    for term, feature, count in counts.itertuples(index=False):
        cells[term, feature] += count
    terms, features = _totals(cells)
    found = {term: {} for term, count in terms.items() if count >= min_term_count}
    kept = {
        (t, f): n for (t, f), n in cells.items() if t in found and features[f] >= min_feature_count
    }
    terms, features = _totals(kept)
    total = sum(kept.values())
    ratios = {(t, f): Fraction(n * total, terms[t] * features[f]) for (t, f), n in kept.items()}
    for (term, feature), ratio in sorted(ratios.items(), key=lambda cell: (-cell[1], cell[0])):
        if ratio > 1:
            found[term][feature] = math.log(ratio)
    return found


def _totals(cells):
    terms, features = Counter(), Counter()
    for (term, feature), count in cells.items():
        terms[term] += count
        features[feature] += count
    return terms, features


def measures(u, v):
    shared = [f for f in u if f in v]
    if not shared:
        names = "lin weedsprec balprec ap balap apinc balapinc cosine clarkede invcl"
        return dict.fromkeys(names.split(), 0)
    tested, relevant = list(u), list(v)

    def precision(r):
        return sum(f in v for f in tested[:r]) / r

    def relevance(f):
        return 1 - (relevant.index(f) + 1) / (len(v) + 1) if f in v else 0

    def clarke(a, b):
        return math.fsum(min(a[f], b[f]) for f in shared) / math.fsum(a.values())

    lin = sum(u[f] + v[f] for f in shared) / (sum(u.values()) + sum(v.values()))
    weedsprec = sum(u[f] for f in shared) / sum(u.values())
    ap = sum(precision(r) * (f in v) for r, f in enumerate(tested, 1)) / len(v)
    apinc = sum(precision(r) * relevance(f) for r, f in enumerate(tested, 1)) / len(u)
    return {
        "lin": lin,
        "weedsprec": weedsprec,
        "balprec": math.sqrt(lin * weedsprec),
        "ap": ap,
        "balap": math.sqrt(lin * ap),
        "apinc": apinc,
        "balapinc": math.sqrt(lin * apinc),
        "cosine": sum(u[f] * v[f] for f in shared)
        / math.hypot(*u.values())
        / math.hypot(*v.values()),
        "clarkede": clarke(u, v),
        "invcl": math.sqrt(clarke(u, v) * (1 - clarke(v, u))),
    }
