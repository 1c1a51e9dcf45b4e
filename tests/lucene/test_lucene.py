"""Lucene as an independent oracle."""

import random

import pandas as pd
import pytest

from benchmarks.peers import lucene as peer


@pytest.fixture(scope="module")
def lucene(require, tmp_path_factory):
    require(peer.is_installed(), "Lucene 8 and a JDK")
    with peer.Lucene(tmp_path_factory.mktemp("lucene")) as running:
        yield running


def random_query(rng, documents):
    """Words and phrases of one document, in any order, sometimes with a repeat."""
    tokens = rng.choice(documents)
    starts = [rng.randrange(len(tokens)) for _ in range(rng.randint(1, 5))]
    starts = sorted(starts) if rng.random() < 0.5 else starts
    terms = [" ".join(tokens[start : start + rng.choice([1, 1, 1, 2, 3])]) for start in starts]
    return terms + rng.choices(terms, k=rng.choice([0, 0, 0, 1]))


def test_df_on_reuters_equals_ordered_intervals(lucene, loaded, shared_data):
    corpus = loaded(shared_data / "corpora" / "reuters.parquet", features="none")
    assert lucene.index_tokens_of(corpus) == 10788
    some = "select tokenize(text) from documents where n_tokens > 0 and document % 20 = 0"
    documents = sorted(tokens for (tokens,) in corpus.sql(some).fetchall())
    rng = random.Random(0)
    queries = pd.DataFrame({"terms": [random_query(rng, documents) for _ in range(400)]})

    # Lucene gets the tokens that we make of each term.
    tokenised = "[array_to_string(tokenize(term), ' ') for term in terms]"
    rows = corpus.sql(f"select {tokenised}, df(terms) from queries", queries=queries).fetchall()

    assert sum(df > 1 for _, df in rows) > 100
    assert rows == [(terms, lucene.ask("df", *terms)) for terms, _ in rows]


AWKWARD = ["juice", "salt, pepper", "a=>b", "back\\slash", "#hash", "=>", "ice cream", "crème"]


@pytest.fixture(scope="module")
def awkward(loaded):
    rows = [(term, f"f{number}", 20) for term in AWKWARD for number in range(3)]
    rows += [("food", f"f{number}", 20) for number in range(6)]
    rows += [("stone", f"g{number}", 500) for number in range(6)]
    return loaded(pd.DataFrame(rows, columns=["term", "feature", "count"]), counts=True)


@pytest.mark.parametrize("when", ["query", "index"])
def test_food_finds_juice_but_juice_does_not_find_food(lucene, awkward, tmp_path, when):
    path = tmp_path / "synonyms.txt"
    path.write_text(awkward.synonyms("food", when, min_score=0.01), encoding="utf-8")
    documents = ["food", *(term for term in AWKWARD if term != "=>"), "salt", "cream", "stone"]

    assert lucene.ask("search", path, when, "food", *documents) == list(range(8))
    assert lucene.ask("search", path, when, "juice", *documents) == [1]
