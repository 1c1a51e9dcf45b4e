"""Search: BM25 against bm25s, and what expansion, phrases and filters do."""

import json
import random

import bm25s
import pandas as pd
import pytest

import ordersql

TEXTS = {
    "orchard": "Apples and pears ripen in the orchard, where cider is pressed.",
    "press": "The orchard's apples go to the cider press in autumn.",
    "barrel": "Cider is pressed in autumn and rests in a barrel.",
    "ruler": "The measurement of a barrel takes a ruler.",
    "pie": "An apple pie is no pie of apple peel.",
    "peel": "Pie, apple, peel and pips.",
    "song": "To be or not to be.",
}


@pytest.fixture(scope="module")
def corpus(loaded):
    frame = pd.DataFrame({"id": list(TEXTS), "text": TEXTS.values(), "year": range(2001, 2008)})
    return loaded(frame, keep=["year"])


def ids(corpus, query, **options):
    return corpus.search(query, **options)["id"].tolist()


def test_plain_scores_equal_those_of_bm25s(corpus_of):
    rng = random.Random(0)
    words = [f"w{number}" for number in range(40)]
    documents = [rng.choices(words, range(40, 0, -1), k=rng.randint(1, 60)) for _ in range(80)]
    corpus = corpus_of(*map(" ".join, documents), features="none")
    oracle = bm25s.BM25(k1=1.2, b=0.75, method="lucene")
    oracle.index(documents, show_progress=False)

    for _ in range(8):
        query = rng.choices(words, k=rng.randint(1, 6))
        rows = corpus.sql("select document, score from search(?, null, false)", [" ".join(query)])

        expected = {at: score for at, score in enumerate(oracle.get_scores(query)) if score}
        assert dict(rows.fetchall()) == pytest.approx(expected, rel=1e-5)


def test_a_word_is_found_in_any_inflection_even_one_that_the_corpus_lacks(corpus):
    assert set(ids(corpus, "apple", expand=False)) == {"orchard", "press", "pie", "peel"}
    assert ids(corpus, "pear", expand=False) == ids(corpus, "pears", expand=False) == ["orchard"]
    assert ids(corpus, "rulers", expand=False) == ["ruler"]


def test_expansion_finds_documents_that_lack_the_query_and_says_why(corpus):
    found = corpus.search("orchard")

    assert "barrel" not in ids(corpus, "orchard", expand=False)
    assert set(found["id"][:2]) == {"orchard", "press"}
    assert found["id"][2] == "barrel"
    reasons = {row["term"]: row["reason"] for row in found.attrs["added"]}
    assert reasons["cider"] == "in 2 of the best documents"


def test_expansion_finds_a_word_s_kin(corpus):
    found = corpus.search("measure")

    assert found["id"][0] == "ruler"
    assert {"term": "measurement", "weight": None, "reason": "akin to measure"} in found.attrs[
        "added"
    ]


def test_a_narrower_term_is_added_as_implying_the_query(demo):
    reasons = {row["term"]: row["reason"] for row in demo.search("fruit").attrs["added"]}

    assert reasons["plum"].startswith("implies fruit")


@pytest.mark.parametrize("expand", [True, False])
def test_a_quoted_phrase_is_required(corpus, expand):
    assert ids(corpus, '"apple pie" cider', expand=expand) == ["pie"]
    assert ids(corpus, "“to be or not”", expand=expand) == ["song"]
    assert ids(corpus, '"apple pie" "cider press"', expand=expand) == []


@pytest.mark.parametrize("expand", [True, False])
def test_where_limits_the_documents(corpus, expand):
    found = ids(corpus, "cider", expand=expand, where="year>=2003")

    assert found[0] == "barrel"
    assert not {"orchard", "press"} & set(found)


def test_sql_and_the_command_give_the_same_documents(corpus, cli):
    found = corpus.search("autumn cider", top=3)
    arguments = ["autumn", "cider", "--top", 3, "--format", "json", "--db", corpus.path]

    printed = json.loads(cli("search", *arguments).stdout)

    assert printed == {"documents": found.to_dict("records"), "added": found.attrs["added"]}
    rows = corpus.sql("from search('autumn cider', top := 3)").df()
    assert rows.to_dict("records") == found.drop(columns="snippet").to_dict("records")


def test_a_snippet_is_the_text_around_the_match(corpus_of):
    corpus = corpus_of(f"{'hay ' * 500}The Needle, found! {'hay ' * 500}", "straw", features="none")

    (snippet,) = corpus.search("needle", expand=False)["snippet"]

    assert "hay The Needle, found! hay" in snippet
    assert len(snippet) < 200


@pytest.mark.parametrize(
    ("query", "message"), [("", "no word"), ("?! \0", "no word"), ("a " * 3000, "up to 5,000")]
)
def test_a_query_that_cannot_be_searched_is_refused(corpus, query, message):
    with pytest.raises(ordersql.InputError, match=message):
        corpus.search(query)


def test_no_match_is_an_empty_frame_with_advice(corpus, caplog):
    assert corpus.search("orchrad").empty
    assert "Did you mean 'orchard'" in caplog.text
