import math
import random
from collections import Counter

import pytest


def oracle_vectors(texts, min_term, min_feature):
    documents = [text.split() for text in texts]
    frequency = Counter(word for words in documents for word in words if word != ".")
    counts = Counter(
        (word, f"{offset:+}:{words[place + offset]}")
        for words in documents
        for place, word in enumerate(words)
        for offset in (-2, -1, 1, 2)
        if 0 <= place + offset < len(words)
        and frequency[word] >= min_term
        and frequency[words[place + offset]] >= min_feature
    )
    of_term, of_feature = Counter(), Counter()
    for (term, feature), count in counts.items():
        of_term[term] += count
        of_feature[feature] += count
    ratios = {
        (term, feature): count * counts.total() / (of_term[term] * of_feature[feature])
        for (term, feature), count in counts.items()
    }
    ranked = sorted((term, -ratio, feature) for (term, feature), ratio in ratios.items())
    return [
        (term, feature, counts[term, feature], pytest.approx(math.log(-ratio)))
        for term, ratio, feature in ranked
        if -ratio > 1
    ]


def test_window_vectors_equal_a_direct_count(corpus_of):
    rng = random.Random(1)
    words = [".", *(f"w{number}" for number in range(150))]
    weights = [1 / (rank + 1) ** 1.3 for rank in range(len(words))]
    texts = [" ".join(rng.choices(words, weights, k=rng.randrange(12))) for _ in range(600)]
    corpus = corpus_of(*texts, language="none")

    stored = corpus.sql("select term, feature, count, weight from vectors order by term, rank")

    assert stored.fetchall() == oracle_vectors(texts, 10, 2)


@pytest.fixture(scope="module")
def term_of(corpus_of):
    corpus = corpus_of(
        "The dog barked, and the dogs ran. A mouse met two mice. We paint; she is painting.",
        "A painting hung among the paintings. Very good soup, very good bread and other goods.",
        "Take a spade. They rounded up the sheep. Juices are sweet.",
        *["So we flew to the US today."] * 10,
        *["On 3 Mar the Celts saw Mars, and Celts named Mars, so Celts love Mars. Mars, Celts."]
        * 3,
        "He is a Celt.",
        *["They round up cattle, then eat ice cream."] * 5,
        *["Two ice creams melted, in the sun."] * 5,
        *(f"filler{number} and the rest" for number in range(300)),
        min_term_count=1,
    )
    return dict(corpus.sql("select form, term from forms").fetchall()).get


@pytest.mark.parametrize(
    ("form", "term"),
    [
        ("dogs", "dog"),
        ("celts", "celt"),
        ("mice", "mouse"),
        ("paintings", "painting"),
        ("ice creams", "ice cream"),
        ("rounded up", "round up"),
    ],
)
def test_inflections_share_a_term(term_of, form, term):
    assert term_of(form) == term


@pytest.mark.parametrize("word", ["painting", "goods", "us", "mars", "spade", "ice", "cream"])
def test_a_word_of_its_own_stays_apart(term_of, word):
    assert term_of(word) == word


def test_a_lemma_that_never_occurs_still_finds_its_term(term_of):
    assert term_of("juice") == "juices"


def test_function_words_make_no_multiword_term(term_of):
    assert term_of("in the") is None
    assert term_of("the sun") is None
