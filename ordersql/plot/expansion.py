"""An expansion: each term's score in both directions."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ordersql.errors import InputError
from ordersql.expansion.score import score_pairs
from ordersql.plot.picture import BLUE, GREY, ROW_INCHES, Picture, as_list, label, label_inches
from ordersql.store.database import Database

_MOST_TERMS = 100


def plot_expansion(
    database: Database, seeds: Sequence[str], terms: Sequence[str], measure: str
) -> Picture:
    """With several seeds, each bar adds up the term's scores with all of them."""
    if not 0 < len(terms) <= _MOST_TERMS:
        raise InputError(f"A picture can show 1 to {_MOST_TERMS} terms, not {len(terms)}.")
    pairs = [(term, seed) for term in terms for seed in seeds]
    scored = score_pairs(database, pairs + [pair[::-1] for pair in pairs], [measure])
    scores = np.array([row[2] for row in scored.values], float)
    inward, outward = np.nansum(scores.reshape(2, len(terms), len(seeds)), axis=2)

    names, seed_name = [label(term) for term in terms], label(" + ".join(seeds))
    picture = Picture(5.5 + label_inches(names), 1.5 + 1.2 * ROW_INCHES * len(names))
    axes = picture.subplots()
    rows = np.arange(len(names))
    axes.barh(rows - 0.19, inward, height=0.38, color=BLUE, label=f"term → {seed_name}")
    axes.barh(rows + 0.19, outward, height=0.38, color=GREY, label=f"{seed_name} → term")
    as_list(axes, names)
    axes.set_xlabel(measure)
    picture.legend(loc="outside upper center", ncols=1 + (len(seed_name) < 20), frameon=False)
    return picture
