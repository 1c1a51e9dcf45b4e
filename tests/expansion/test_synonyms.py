import re

import pandas as pd
import pytest

from ordersql import InputError


def rules_of(text):
    sides = (line.split(" => ") for line in text.splitlines())
    return {left: right.split(", ") for left, right in sides}


def test_query_rules_rewrite_the_seed_and_keep_junk_out(demo):
    rules = rules_of(demo.synonyms("fruit"))

    assert rules["fruit"][0] == "fruit"
    assert set(rules["fruit"]) == {"fruit", "apple", "pear", "pears", "plum"}
    assert "apple" not in rules


def test_index_rules_rewrite_each_spelling_of_the_narrow_terms(demo):
    rules = rules_of(demo.synonyms("fruit", "index"))

    assert rules["pears"][:2] == ["pears", "fruit"]
    assert "fruit" not in rules


def test_without_pattern_matches_weak_overlaps_stay_out(loaded):
    rows = [("food", f"f{number}", 20) for number in range(6)]
    rows += [("juice", f"f{number}", 20) for number in range(3)]
    rows += [("stone", "f0", 20), *(("stone", f"g{number}", 20) for number in range(3))]
    rows += [("air", "h", 5000)]
    corpus = loaded(pd.DataFrame(rows, columns=["term", "feature", "count"]), counts=True)

    assert corpus.synonyms("food") == "food => food, juice\n"
    assert corpus.synonyms("food", min_score=0.001) == "food => food, juice, stone\n"


def test_a_seed_with_no_clear_rule_is_named(demo, caplog):
    assert demo.synonyms("fruit", min_score=0.99) == ""
    assert "Nothing implies 'fruit'" in caplog.text


def test_an_unknown_analyzer_is_refused(demo):
    with pytest.raises(InputError, match="query or index"):
        demo.synonyms("fruit", "search")


def test_a_spreadsheets_own_header_is_not_taken_for_a_seed(demo, tmp_path):
    (seeds := tmp_path / "seeds.csv").write_text("Food\nfruit\ntool\nanimal\n")

    with pytest.raises(InputError, match="its columns are 'Food'"):
        demo.synonyms(seeds)


def test_weights_are_for_queries(demo):
    added = rules_of(demo.synonyms("fruit", weights=True))["fruit"]

    assert added[0] == "fruit"
    assert all(re.fullmatch(r"[a-z]+\|0\.\d+", term) for term in added[1:])
    with pytest.raises(InputError, match="Only a query"):
        demo.synonyms("fruit", "index", weights=True)


def test_one_stray_match_makes_no_rule(demo):
    assert demo.sql("select sum(count) from pattern_matches('need', 'animal')").fetchall() == [(1,)]
    assert "need" in rules_of(demo.synonyms("animal", min_score=0.1))["animal"]
    assert "need" not in rules_of(demo.synonyms("animal"))["animal"]


OPPOSITES = ["shut", "bar", "seal", "lock", "unopen", "nonopen"]
NO_TERMS = ["1987", "45,000", "1980s", "seven", "x", "c++", "½"]


@pytest.fixture(scope="module")
def alike(corpus_of):
    """Words that all have the same contexts, so that only the filters tell them apart."""
    words = ["open", "free", "encourage", "discourage", "fatty acid", "fatty", "σκύλος"]
    words += [*OPPOSITES, *NO_TERMS, "ski", "skis", "skiing", "skies", "sky", "sky", "sky", "sky"]
    words += ["sky", "coat", "coats", "coated"]
    texts = [f"Folk {word} gates daily." for word in words] * 12
    texts += [
        "It is either open or shut.",
        "It went from bar to open.",
        "Neither open nor seal.",
    ] * 2
    texts += ["They open and lock it."] * 3
    texts += ["We saw a crow. The crow is a bird."] * 12
    return corpus_of(*texts, *(f"filler{number} here too" for number in range(2000)))


def found(corpus, seed):
    return set(rules_of(corpus.synonyms(seed, measure="lin", top=50, min_score=0.01))[seed])


def test_opposites_numbers_and_what_an_engine_would_mangle_are_left_out(alike):
    assert {*OPPOSITES, "1987", "c++"} <= set(alike.expand("open", "lin", 50)["term"])
    assert {"free", "encourage", "discourage"} <= found(alike, "open")
    assert not found(alike, "open") & {*OPPOSITES, *NO_TERMS}
    assert "discourage" not in found(alike, "encourage")


def test_a_fragment_of_the_seed_is_left_out(alike):
    assert "fatty" in set(alike.expand("fatty acid", "lin", 50)["term"])
    assert "fatty" not in found(alike, "fatty acid")


def test_only_the_spellings_that_were_meant_are_written(alike):
    terms = found(alike, "fatty acid")

    assert {"ski", "skis", "skiing", "coat", "coats", "σκύλος"} <= terms
    assert not terms & {"skies", "coated"}


def test_a_small_corpus_gets_no_rule_from_contexts_alone(alike):
    assert alike.synonyms(["open", "free"]) == ""
