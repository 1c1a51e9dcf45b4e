"""`evaluate retrieval`: its figures against pytrec_eval, and the files that it reads."""

import random

import numpy as np
import pandas as pd
import pytest
import pytrec_eval
from scipy.stats import ttest_rel

import ordersql
from ordersql.evaluate.judged import figures, paired_p
from ordersql.read.judgements import read_judgements, read_queries


def test_the_figures_equal_those_of_pytrec_eval():
    rng = random.Random(0)
    documents = [f"d{number}" for number in range(300)]
    names = ["map", "ndcg_cut_10", "recall_100", "recall_1000"]
    for _ in range(50):
        ranked = rng.sample(documents, rng.randint(1, 200))
        grades = {d: rng.choice([0, 1, 1, 2, 3]) for d in rng.sample(documents, 40)}
        run = {"q": {document: -float(rank) for rank, document in enumerate(ranked)}}

        expected = pytrec_eval.RelevanceEvaluator({"q": grades}, set(names)).evaluate(run)["q"]

        assert figures(ranked, grades) == pytest.approx([expected[name] for name in names])


def test_the_paired_test_equals_scipy_s():
    one, other = np.random.default_rng(0).random((2, 30))

    assert paired_p(one, other) == pytest.approx(ttest_rel(one, other).pvalue)
    assert paired_p(one, one) is None


QUERIES = {
    "topics.txt": "<top>\n<num> Number: 301\n<title> red\nwine \n\n<desc> No.\n</top>\n"
    "<top><num>302</num><title>pie</title></top>",
    "queries.jsonl": '{"_id": "301", "text": "red wine", "metadata": {}}\n'
    '{"_id": "302", "text": "pie", "metadata": {}}\n',
    "plain.tsv": "\ufeff301\tred wine\r\n302\tpie\r\n",
    "headed.tsv": "qid\tquery\n301\tred wine\n302\tpie\n",
    "queries.csv": "id,text\n301,red wine\n302,pie\n",
}
JUDGEMENTS = {
    "qrels.txt": "301 0 a-1 2\n301  0  b 0\n\n302\tQ0\tb\t1\n",
    "test.tsv": "query-id\tcorpus-id\tscore\n301\ta-1\t2\n301\tb\t0\n302\tb\t1\n",
    "three.tsv": "301\ta-1\t2\n301\tb\t0\n302\tb\t1\n",
    "qrels.csv": "query,doc,relevance\n301,a-1,2\n301,b,0\n302,b,1\n",
}


@pytest.mark.parametrize("name", QUERIES)
def test_queries_are_read_as_they_come(tmp_path, name):
    (tmp_path / name).write_bytes(QUERIES[name].encode())

    assert read_queries(tmp_path / name, None) == {"301": "red wine", "302": "pie"}


@pytest.mark.parametrize("name", JUDGEMENTS)
def test_judgements_are_read_as_they_come(tmp_path, name):
    (tmp_path / name).write_text(JUDGEMENTS[name])

    assert read_judgements(tmp_path / name, None) == {"301": {"a-1": 2, "b": 0}, "302": {"b": 1}}


@pytest.fixture(scope="module")
def corpus(loaded, tmp_path_factory):
    path = tmp_path_factory.mktemp("beir") / "corpus.jsonl"
    texts = {"a": "fruit salad", "b": "ice cream", "c": "apple", "d": "stone"}
    rows = [{"_id": name, "title": "", "text": text} for name, text in texts.items()]
    pd.DataFrame(rows).to_json(path, orient="records", lines=True)
    return loaded(path, id_column="_id", features="none")


def evaluated(corpus, query, relevant, **options):
    queries = pd.DataFrame({"id": ["1"], "text": [query]})
    qrels = pd.DataFrame({"query": "1", "doc": list(relevant), "relevance": 1})
    return corpus.evaluate_retrieval(queries, qrels, **options).set_index("search")


@pytest.mark.parametrize(
    ("rules", "recall"),
    [
        ("# none\n", 1 / 3),
        ("Fruit => fruit, apple|0.5, ice cream", 1),
        ("apple, fruit", 2 / 3),
        ("fruit => stone", 0),
        ("apple => apple, fruit", 1 / 3),
    ],
)
def test_a_synonym_file_is_applied_as_an_engine_would(corpus, tmp_path, rules, recall):
    (tmp_path / "rules.txt").write_text(rules)

    found = evaluated(corpus, "the fruit", "abc", synonyms=tmp_path / "rules.txt")

    assert found.recall_100.to_dict() == pytest.approx(
        {"plain": 1 / 3, "expanded": 1 / 3, "synonyms": recall}
    )


def test_rules_that_do_not_apply_change_nothing(corpus, tmp_path):
    (tmp_path / "rules.txt").write_text("stone => rock")

    found = evaluated(corpus, "apples", "c", synonyms=tmp_path / "rules.txt")

    assert found["map"]["synonyms"] == found["map"]["plain"] == 1


def test_judgements_of_another_corpus_are_refused(corpus):
    with pytest.raises(ordersql.InputError, match="--id-column"):
        evaluated(corpus, "fruit", "xy")


def test_expansion_beats_plain_search_on_medlars(loaded, shared_data):
    folder = shared_data / "retrieval" / "med"
    corpus = loaded(folder / "corpus.jsonl.gz")

    plain, expanded = corpus.evaluate_retrieval(folder / "queries.jsonl", folder / "qrels.tsv")[
        "map"
    ]

    assert plain >= 0.5
    assert expanded >= 0.65
