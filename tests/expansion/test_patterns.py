import math
import random

import pandas as pd
import pytest

import ordersql
from ordersql.store.database import Database

NOUNS = (
    "apples pears plums fruits cats dogs animals lion mammal hammers saws tools sparrow bird otter "
    "peru capital city kettle vessel pig rodent oaks elms trees wasps ants insects eel fish"
)
SENTENCES = [
    "We like fruits such as apples, ripe pears and plums.",
    "Cats, dogs and other small animals live here.",
    "The lion (Panthera leo) is a large, strong mammal found in Africa.",
    "He sold tools, including hammers, saws cost more.",
    "A sparrow is a kind of bird.",
    "We know the capital of Peru is a city.",
    "They boil or otherwise cook it.",
    "Trees, to wit oaks and elms, grow.",
    "We saw insects such as",
    "wasps and ants.",
    "The eel is a fish.",
]
# What tells the loader that a word is a noun.
TEXTS = SENTENCES + [f"Look at the {noun}." for noun in NOUNS.split()]
TABLES = ("matches", "shares", "profiles")
SMALL = {"min_term_count": 1, "min_feature_count": 1}


@pytest.fixture(scope="module")
def corpus(corpus_of):
    return corpus_of(*TEXTS, **SMALL)


def matched(corpus):
    query = """
        select u.term, v.term, sum(strength) from _osql.matches
        join _osql.terms u on u.term_id = narrow_id join _osql.terms v on v.term_id = broad_id
        group by all"""
    return {(narrow, broad): strength for narrow, broad, strength in corpus.sql(query).fetchall()}


def links(corpus, narrow, broad):
    assert corpus.sql("select lin(?, ?) is not null", [narrow, broad]).fetchall() == [(True,)]
    return bool(corpus.sql("from pattern_matches(?, ?)", [narrow, broad]).fetchall())


def fitted(corpus):
    return [corpus.sql(f"from _osql.{table} order by all").fetchall() for table in TABLES]


@pytest.mark.parametrize(
    "pair",
    ["apple fruit", "pear fruit", "plum fruit", "cat animal", "dog animal", "lion mammal",
     "hammer tool", "sparrow bird", "boil cook"],
)  # fmt: skip
def test_patterns_link_the_heads_of_lists_and_phrases(corpus, pair):
    narrow, broad = pair.split()

    assert links(corpus, narrow, broad)
    assert not links(corpus, broad, narrow)


@pytest.mark.parametrize(
    "pair", ["ripe fruit", "cat small", "lion large", "lion africa", "saws tool", "wasp insect"]
)
def test_patterns_skip_modifiers_later_clauses_and_other_documents(corpus, pair):
    assert not links(corpus, *pair.split())


def test_a_subject_inside_a_prepositional_phrase_counts_for_less(corpus):
    strengths = matched(corpus)

    assert strengths["peru", "city"] < strengths["eel", "fish"] / 4


def test_a_match_is_quoted(corpus):
    matches = corpus.explain_score("plums", "fruit").matches

    assert matches[["pattern", "count", "quotation"]].values.tolist() == [
        ["{broad} such as {narrow}", 1, "fruits such as apples , ripe pears and plums"]
    ]


def test_hybrid_follows_the_direction_of_a_pattern(corpus):
    pairs = [("apple", "fruit"), ("fruit", "apple"), ("apple", "tool")]

    forward, backward, unrelated = corpus.score(pairs).hybrid

    assert 1 > forward > max(backward, unrelated)
    assert corpus.expand("lion", "hybrid", broader=True).term[0] == "mammal"


def test_the_signals_add_up_to_the_score(corpus):
    explanation = corpus.explain_score("apple", "fruit")

    odds = sum(math.exp(explanation.signals[route].sum()) for route in ("kind", "likeness"))

    assert explanation.scores.hybrid[0] == pytest.approx(odds / (1 + odds))


def test_a_score_is_the_same_alone_in_a_batch_and_in_an_expansion(demo):
    expanded = demo.expand("food", "hybrid", top=30)

    batch = demo.score([(term, "food") for term in expanded.term])

    assert list(batch.hybrid) == list(expanded.score)
    assert demo.score(expanded.term[3], "food").hybrid[0] == expanded.score[3]


def test_the_fit_ignores_the_order_of_documents_and_appends(corpus, tmp_path):
    texts = random.Random(0).sample(TEXTS, len(TEXTS))
    ordersql.load(pd.Series(texts[:20]), tmp_path / "c.duckdb", **SMALL).close()

    with ordersql.load(pd.Series(texts[20:]), tmp_path / "c.duckdb", append=True) as appended:
        assert fitted(appended) == fitted(corpus)


def test_users_patterns_take_effect_on_refresh(corpus, tmp_path):
    path = tmp_path / "c.duckdb"
    path.write_bytes(corpus.path.read_bytes())

    def add(rows):
        with Database(path, write=True) as database:
            database.run(f"insert into osql_user.patterns (pattern, weight) values {rows}")

    add("('{broad}, to wit {narrow}', 1), ('{broad} such as {narrow}', 0)")
    with ordersql.refresh(path) as refreshed:
        assert links(refreshed, "elms", "trees")
        assert not links(corpus, "elms", "trees")
        assert not links(refreshed, "apples", "fruits")
        own = refreshed.sql("select pairs from patterns where not built_in").fetchall()
        assert own == [(2,), (0,)]

    add("('X such as Y', 1)")
    with pytest.raises(ordersql.InputError, match=r"'X such as Y' .* cannot be used"):
        ordersql.refresh(path)


def test_without_a_match_hybrid_is_balapinc(corpus_of):
    corpus = corpus_of("red apples grow", "red pears grow fast", "you are", **SMALL)

    scores = corpus.score("apple", "pear")

    assert scores.hybrid[0] == scores.balapinc[0] > 0
    assert corpus.expand("pear", "hybrid").equals(corpus.expand("pear", "balapinc"))


def test_terms_of_one_topic_resemble_each_other_without_sharing_a_context(corpus_of):
    """Only the SVD can see this: a random projection leaves such terms at right angles."""
    n_topics, size = 40, 12
    texts = [
        f"t{topic}x{term} c{topic}x{(term + step) % size}"
        for topic in range(n_topics)
        for term in range(size)
        for step in range(size // 2)
    ]
    corpus = corpus_of(*texts, *TEXTS, **SMALL)

    def resemblance(pairs):
        query = """
            select avg(_osql.resemblance(u.own, v.own)) from pairs
            join _osql.profiles u on u.term_id = _osql.term_id(narrow)
            join _osql.profiles v on v.term_id = _osql.term_id(broad)"""
        return corpus.sql(query, pairs=pairs).fetchall()[0][0]

    def pairs(shift):
        names = [(f"t{n}x0", f"t{(n + shift) % n_topics}x{size // 2}") for n in range(n_topics)]
        return pd.DataFrame(names, columns=["narrow", "broad"])

    assert not corpus.score(pairs(0)).lin.any()
    assert resemblance(pairs(0)) > 0.4
    assert abs(resemblance(pairs(1))) < 0.1


def test_a_load_learns_word_families_and_which_terms_are_nouns_and_verbs(corpus_of):
    verbs = ["We arrive at dawn.", "We arrived at dawn.", "An arrival at dawn."]
    corpus = corpus_of(*TEXTS, *verbs * 2, **SMALL)

    def signals(narrow, broad):
        return corpus.explain_score(narrow, broad).signals.set_index("signal").value

    of_verb, of_noun = signals("arrival", "arrive"), signals("apple", "fruit")

    assert (of_verb["same word family"], of_noun["same word family"]) == (1, 0)
    assert of_verb["v is a verb"] > 0.5 > of_noun["v is a verb"]
    assert of_verb["v is a noun"] < 0.5 < of_noun["v is a noun"]
