"""The methods that count documents, against brute force, and what no answer may depend on."""

import random
from functools import cmp_to_key, partial
from itertools import pairwise, permutations

import pytest

from ordersql.api.order import METHODS
from tests.order import oracle

TERMS = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "a b", "c c"]
QUERIES = [random.Random(seed).sample(TERMS, 2 + seed % 4) for seed in range(20)]


@pytest.fixture(scope="module")
def documents():
    rng = random.Random(0)
    texts = [" ".join(rng.choices("abcdefghi,", k=rng.randint(2, 20))) for _ in range(24)]
    return [*texts, " ".join(rng.sample(TERMS, len(TERMS)))]


@pytest.fixture(scope="module")
def corpus(corpus_of, documents):
    return corpus_of(*documents, features="none", language="none")


@pytest.fixture(scope="module")
def counts(documents):
    return {pair: oracle.df(documents, pair) for pair in permutations(TERMS, 2)}


@pytest.mark.parametrize("terms", QUERIES, ids=str)
def test_total_has_the_highest_df(corpus, documents, terms):
    result = corpus.order(terms, "total")

    best = oracle.best_orders(terms, partial(oracle.df, documents))
    assert (result.order, result.optimal) == (best[0], True)
    assert result.df == oracle.df(documents, best[0])
    assert result.ties == oracle.tied_groups(best[0], best)


@pytest.mark.parametrize("terms", QUERIES, ids=str)
def test_kemeny_agrees_with_the_most_counts(corpus, counts, terms):
    result = corpus.order(terms, "kemeny")

    best = oracle.best_orders(terms, partial(oracle.agreement, counts))
    assert (result.order, result.optimal) == (best[0], True)
    assert result.ties == oracle.tied_groups(best[0], best)


@pytest.mark.parametrize("method", ["ngd", "ngd-min"])
@pytest.mark.parametrize("terms", QUERIES[:12], ids=str)
def test_a_chain_has_the_extreme_product(corpus, documents, terms, method):
    result = corpus.order(terms, method)

    distances = {pair: oracle.ngd(documents, *pair) for pair in permutations(terms, 2)}
    best = oracle.best_orders(terms, lambda o: oracle.chain_score(distances, o, method == "ngd"))
    assert (result.order, result.optimal) == (best[0], True)
    assert bool(result.ties) == (len(best) > 2)
    assert result.direction_confidence == 0.5


@pytest.mark.parametrize("terms", [*QUERIES[:12], TERMS], ids=str)
def test_partial_is_a_stable_sort_from_the_alphabet(corpus, counts, terms):
    result = corpus.order(terms, "partial")

    expected = sorted(sorted(terms), key=cmp_to_key(lambda a, b: counts[b, a] - counts[a, b]))
    assert (result.order, result.optimal) == (expected, False)
    assert [(link.forward, link.backward, link.tied) for link in result.links] == [
        (counts[a, b], counts[b, a], counts[a, b] == counts[b, a]) for a, b in pairwise(expected)
    ]


@pytest.fixture(scope="module")
def shuffled(corpus_of, documents):
    texts = random.Random(1).sample(documents, len(documents))
    return corpus_of(*texts, features="none", language="none")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("terms", [TERMS[:2], TERMS[5:10], TERMS[:9]], ids=len)
def test_shuffles_and_threads_change_no_answer(corpus, shuffled, terms, method):
    corpus._database.run("set threads = 1")
    shuffled._database.run("set threads = 4")

    other = shuffled.order(terms[1::2] + terms[::2], method)

    assert other == corpus.order(terms, method)
