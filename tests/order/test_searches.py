"""The solvers on their own, with inputs that no small corpus would give."""

import csv
import random
from functools import partial
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest

from ordersql.order import chains, kemeny, total
from ordersql.order.pairwise import cycles
from ordersql.order.score import Runs, Score
from ordersql.order.search import Deadline
from tests.order import oracle


def ample():
    return Deadline(600)


def groups(solution):
    order, _, tied = solution
    cuts = [0, *(place for place, tie in enumerate(tied, 1) if not tie), len(order)]
    return [order[low:high] for low, high in pairwise(cuts) if high - low > 1]


def random_distances(seed, n):
    """Few distinct values, so that chains tie; some are zero and some undefined."""
    values = np.random.default_rng(seed).choice([np.nan, np.nan, 0, 0.2, 0.5, 0.7, 1.3], (n, n))
    upper = np.triu(values, 1)
    return upper + upper.T


def occurrences(documents, terms):
    rows = [
        (term, number, *span)
        for number, document in enumerate(documents)
        for term, text in enumerate(terms)
        for span in oracle.spans(document, text)
    ]
    return total.Occurrences(len(terms), *np.array(rows).T)


@pytest.mark.parametrize("seed", range(30))
def test_total_equals_brute_force_from_any_guess(seed, monkeypatch):
    monkeypatch.setattr(total, "_BATCH", 7)  # many batches, as in a large corpus
    rng = random.Random(seed)
    terms = ["a", "a b", "b", "c", "d"]
    documents = [
        " ".join(rng.sample(terms + rng.choices(terms, k=extra), len(terms) + extra))
        for extra in rng.choices(range(1 + seed), k=rng.randint(1, 8))
    ]

    found = total.total_order(occurrences(documents, terms), rng.sample(range(5), 5), ample())

    best = oracle.best_orders(range(5), lambda o: oracle.df(documents, [terms[t] for t in o]))
    assert (found.order, found.optimal) == (best[0], True)
    assert groups(found) == oracle.tied_groups(best[0], best)


def test_total_takes_the_alphabets_first_among_thousands_of_ties():
    terms = list("abcdefgh")
    document = "h " + "g f e d c b a " * 7

    found = total.total_order(occurrences([document], terms), list(range(8)), ample())

    assert found.order == [7, *range(7)]
    assert groups(found) == [list(range(7))]


@pytest.mark.parametrize("seed", range(30))
def test_kemeny_equals_brute_force(seed):
    n = 2 + seed % 5
    counts = np.random.default_rng(seed).integers(0, 4, (n, n)).astype(float)

    found = kemeny.kemeny_order(counts, ample())

    best = oracle.best_orders(range(n), partial(oracle.agreement, counts))
    assert (found.order, found.optimal) == (best[0], True)
    assert groups(found) == oracle.tied_groups(best[0], best)


@pytest.mark.parametrize("seed", range(10))
def test_kemenys_two_solvers_agree(seed, monkeypatch):
    counts = np.random.default_rng(seed).integers(0, 2 + seed, (14, 14)).astype(float)
    by_subsets = kemeny.kemeny_order(counts, ample())
    monkeypatch.setattr(kemeny, "_MOST_FOR_SUBSETS", 1)

    by_cuts = kemeny.kemeny_order(counts, ample())

    assert by_cuts.optimal
    assert oracle.agreement(counts, by_cuts.order) == oracle.agreement(counts, by_subsets.order)


@pytest.mark.parametrize("name", ["t59b11xx", "be75eec", "be75np", "tiw56n54", "stabu70"])
def test_kemeny_reaches_the_published_optima_of_lolib(shared_data, name):
    with (shared_data / "lolib" / "optima.tsv").open() as file:
        optima = {row["file"]: int(row["optimum"]) for row in csv.DictReader(file, delimiter="\t")}
    n, *cells = map(int, (shared_data / "lolib" / f"{name}.txt").read_text().split())
    counts = np.array(cells, float).reshape(n, n)

    found = kemeny.kemeny_order(counts, ample())

    assert sorted(found.order) == list(range(n))
    assert (oracle.agreement(counts, found.order), found.optimal) == (optima[f"{name}.txt"], True)


@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize("seed", range(15))
def test_both_chain_solvers_equal_brute_force(seed, largest, monkeypatch):
    n = 3 + seed % 4
    distances = random_distances(seed, n)
    score = partial(oracle.chain_score, distances, largest=largest)

    by_subsets = chains.chain_order(distances, largest=largest, deadline=ample())
    monkeypatch.setattr(chains, "_MOST_FOR_SUBSETS", 1)
    by_cuts = chains.chain_order(distances, largest=largest, deadline=ample())

    best = oracle.best_orders(range(n), score)
    assert by_subsets.order == best[0]
    assert any(by_subsets.tied) == (len(best) > 2)  # a chain and its reverse are one
    assert by_cuts.order in best
    assert by_subsets.optimal and by_cuts.optimal


@pytest.mark.parametrize("n", [4, 10, 18])
def test_equal_distances_tie_every_link_of_a_chain(n):
    found = chains.chain_order(np.full((n, n), 0.5), largest=True, deadline=ample())

    assert found.tied == [True] * (n - 1)


@pytest.mark.parametrize("seed", range(30))
def test_cycles_are_real_and_found_whenever_there_is_one(seed):
    votes = np.random.default_rng(seed).integers(0, 3, (5, 5))
    beats = votes > votes.T

    found = cycles(votes, list(range(5)))

    acyclic = any(
        not any(beats[b, a] for a, b in combinations(order, 2)) for order in permutations(range(5))
    )
    assert bool(found) != acyclic
    assert all(beats[a, b] for cycle in found for a, b in pairwise([*cycle, cycle[0]]))


@pytest.mark.parametrize("seed", range(5))
def test_climbing_ends_where_no_single_move_gains(seed):
    rng = np.random.default_rng(seed)
    runs = [
        Runs(
            np.array([rng.permutation(9)[:length] for _ in range(2)]),
            np.ones(2),
            rng.normal(size=(2, length * (length - 1) // 2 + 1)),
        )
        for length in (3, 4, 6, 9)
    ]
    score = Score(rng.normal(size=(9, 9)) / 9, rng.normal(size=(9, 9)), runs)

    order = list(range(9))
    while (climbed := score.climb(order)) != order:
        order = climbed

    moves = [
        np.insert(np.delete(order, source), target, order[source])
        for source, target in permutations(range(9), 2)
    ]
    assert score(np.array(moves))[:, 0].max() <= score(np.array([order]))[0, 0] + 1e-9
