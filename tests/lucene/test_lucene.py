"""Lucene as an independent oracle."""

import random
import re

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


def accepted(corpus, folder, pairs, when="query", **options):
    """A file with the rules for just these rows of seed, term and relation."""
    rows = pd.DataFrame(pairs, columns=["seed", "term", "relation"]).assign(decision="accept")
    rows.to_csv(decisions := folder / "decisions.csv", index=False)
    rules = corpus.synonyms(list(rows.seed), when, decisions=decisions, **options)
    (path := folder / "synonyms.txt").write_text(rules, encoding="utf-8")
    return path


@pytest.mark.parametrize("when", ["query", "index"])
def test_rules_load_and_mean_what_they_say(lucene, awkward, tmp_path, when):
    terms = ["½", "c++", "c#", "co₂", "will power", "σκύλος"]
    pairs = [("thing", term, "kind") for term in terms] + [("car", "automobile", "synonym")]
    path = accepted(awkward, tmp_path, pairs, when, only_accepted=True)
    documents = ["will power", "σκύλος", "vitamin c", "power", "co", "car", "automobile"]

    assert lucene.ask("search", path, when, "thing", *documents) == [0, 1]
    assert lucene.ask("search", path, when, "car", *documents) == [5, 6]
    assert lucene.ask("search", path, when, "automobile", *documents) == [5, 6]


def test_a_phrase_does_not_hide_its_word_from_the_index(lucene, awkward, tmp_path):
    pairs = [("food", "pie", "kind"), ("dessert", "apple pie", "kind")]
    path = accepted(awkward, tmp_path, pairs, "index", only_accepted=True)

    for query, found in (("food", [0, 1]), ("dessert", [0]), ("apple pie", [0])):
        assert lucene.ask("search", path, "index", query, "hot apple pie", "pie") == found


def test_weights_become_boosts(lucene, awkward, tmp_path):
    rules = awkward.synonyms("food", weights=True)
    (path := tmp_path / "synonyms.txt").write_text(rules, encoding="utf-8")
    weight = re.search(r"juice\|([\d.]+)", rules)[1]

    query = lucene.ask("boosts", path, "food")

    assert f"juice)^{weight}" in query
    assert "|" not in query
