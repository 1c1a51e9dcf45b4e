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
