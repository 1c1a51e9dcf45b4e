"""Fits the weights by which `sequence` accepts a member.

    python -m benchmarks.fit_members --on CORPUS GOLD... [--on CORPUS GOLD...] [--write]

Prints the mean F1 of each gold set under weights that were fitted without it.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from benchmarks.fit_order import fit_chance, output_weights
from ordersql.evaluate.members import FEWEST_TERMS, overlap
from ordersql.evaluate.order_scores import read_gold
from ordersql.order.sequences.members import Search, least_confidence
from ordersql.store.database import Database
from ordersql.support.resources import ROOT, sql_text

WEIGHTS_PATH = ROOT / "sql" / "sequence" / "member_weights.sql"
PAIRS = 60  # at most three of a sequence, until a gold set has given about so many


class Example(NamedTuple):
    source: str
    wanted: set[str]
    signals: dict[str, dict[str, float]]  # of each candidate


def examples_of(database, file):
    random = np.random.default_rng(0)
    sequences = [gold for gold in read_gold(file) if len(gold.terms) >= FEWEST_TERMS]
    for gold in sequences:
        terms = [gold.terms[term] for term in np.argsort(gold.ranks)]
        keys = database.rows(sql_text("queries/seed_keys"), [terms]).values[0]
        for at in random.permutation(len(terms) - 1)[: np.clip(PAIRS // len(sequences), 1, 3)]:
            search = Search(database, terms[at : at + 2], None)
            candidates = next((sense.candidates for sense in search.senses()), [])
            wanted = set(keys[search.seeds == keys[1][at : at + 2]]) - set(search.seeds)
            yield Example(Path(file).stem, wanted, {c.item.key: c.signals for c in candidates})


def fit(examples):
    rows = [(signals, key in e.wanted) for e in examples for key, signals in e.signals.items()]
    return fit_chance(*zip(*rows, strict=True), freedom=2)


def found(example, weights):
    chances = {
        key: expit(sum(weight * signals[name] for name, weight in weights.items()))
        for key, signals in example.signals.items()
    }
    least = least_confidence(max(chances.values(), default=0))
    return {key for key, chance in chances.items() if chance >= least}


def cross_validated(examples):
    scores = defaultdict(list)
    for source in dict.fromkeys(example.source for example in examples):
        weights = fit([example for example in examples if example.source != source])
        for example in examples:
            if example.source == source:
                scores[source].append(overlap(found(example, weights), example.wanted).f1)
    return scores


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--on", nargs="+", action="append", required=True, metavar="CORPUS GOLD")
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    options = parser.parse_args()
    examples = []
    for corpus, *files in options.on:
        with Database(corpus) as database:
            examples += [example for file in files for example in examples_of(database, file)]
    for source, scores in cross_validated(examples).items():
        print(f"{source:20}{len(scores):6}{np.mean(scores):8.3f}")
    output_weights({"member": fit(examples)}, WEIGHTS_PATH, options.write)


if __name__ == "__main__":
    main()
