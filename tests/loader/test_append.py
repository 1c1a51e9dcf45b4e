"""An append gives the answers of one load."""

import random
import re
from collections import Counter

import pandas as pd
import pytest

import ordersql
from ordersql.derive import batches
from ordersql.jobs.memory import Budget
from ordersql.loader import prepare
from ordersql.read import passages
from ordersql.store import previous, segments

WORDS = "dog dogs Cat cats ice cream ran run such as and other animals the , . food bread".split()
# These hold word ids, which depend on the order in which the words came.
BY_WORD_ID = {"meta", "words", "positions", "lines", "word_lemmas", "phrase_contexts"}


def random_texts(rng, count):
    words = WORDS + [f"rare{number}" for number in range(60)]
    weights = [1 / (rank + 1) for rank in range(len(words))]
    return [" ".join(rng.choices(words, weights, k=rng.randrange(60))) for _ in range(count)]


@pytest.fixture
def answers(contents):
    def read(path):
        tables = {name: rows for name, rows in contents(path).items() if name not in BY_WORD_ID}
        queries = [
            "select * exclude (word_id, lemma_id), "
            "list_sort(list(word) over (partition by lemma_id)) from _osql.words",
            "from positions",
            "from precedence(['dog', 'ice cream', 'rare7', 'the'])",
            "from runs(['dog', 'cat', 'food'])",
        ]
        with ordersql.connect(path) as corpus:
            return tables | {query: sorted(corpus.sql(query).fetchall()) for query in queries}

    return read


@pytest.fixture
def small_pieces(monkeypatch):
    """So that a long document spans several passages, shards, segments, inserts and batches."""
    monkeypatch.setattr(prepare, "SHARD_BYTES", 60_000)
    monkeypatch.setattr(previous, "SHARD_BYTES", 90_000)
    monkeypatch.setattr(batches, "BATCH_TOKENS", 30_000)
    monkeypatch.setattr(segments, "_ROWS_PER_INSERT", 5000)
    monkeypatch.setattr(Budget, "segment_tokens", 30_000)


@pytest.mark.parametrize("seed", range(2))
def test_appending_equals_one_load(tmp_path, answers, small_pieces, seed):
    rng = random.Random(seed)
    long_text = "\n".join(random_texts(rng, passages.PASSAGE_CHARACTERS // 50))
    files = [tmp_path / f"{number}.jsonl" for number in range(3)]
    for number, file in enumerate(files):
        texts = random_texts(rng, rng.randrange(1, 80)) + [long_text] * (number == seed)
        pd.DataFrame({"text": texts}).to_json(file, orient="records", lines=True)
    options = {"min_term_count": rng.randrange(30, 200), "min_feature_count": 3}

    ordersql.load(files, tmp_path / "once.duckdb", **options).close()
    ordersql.load(files[0], tmp_path / "grown.duckdb", **options).close()
    for file in files[1:]:
        ordersql.load(file, tmp_path / "grown.duckdb", append=True).close()

    once, grown = (answers(tmp_path / f"{name}.duckdb") for name in ("once", "grown"))
    assert len(once["passages"]) > len(once["documents"])
    assert once["vectors"]
    assert grown == once


def test_old_text_is_counted_again_where_an_append_changes_a_lemma(tmp_path, answers):
    # "painting" leaves "paint" once there are paintings; "zebra" reaches the threshold;
    # "mice" joins a lemma that has come since; "sugar cane" becomes a term, and "ice cream" stays.
    parts = [
        "We paint walls. She is painting walls. Three mice ran. "
        + "So it is. " * 40
        + "Some ice cream melts. " * 5
        + "Painting ice cream. A zebra ice cream. We cut sugar cane there. "
        + "Wild sugar cane grows. " * 3,
        "The paintings hang on walls. The zebra sleeps. One mouse ran. A mouse hid. "
        "Tall sugar canes bend. More ice creams.",
    ]
    files = [tmp_path / f"{number}.txt" for number in range(2)]
    for file, text in zip(files, parts, strict=True):
        file.write_text(text)
    ordersql.load(files, tmp_path / "once.duckdb", min_term_count=2).close()
    with ordersql.load(files[0], tmp_path / "grown.duckdb", min_term_count=2) as corpus:
        assert ("painting", "paint") in corpus.sql("select form, term from forms").fetchall()

    with ordersql.load(files[1], tmp_path / "grown.duckdb", append=True) as corpus:
        assert ("painting", "painting") in corpus.sql("select form, term from forms").fetchall()
        assert corpus.sql("select count from terms where term = 'sugar cane'").fetchall() == [(5,)]

    assert answers(tmp_path / "grown.duckdb") == answers(tmp_path / "once.duckdb")


def test_an_append_leaves_the_stored_rows_and_word_ids_as_they_are(corpus_of, contents):
    db = corpus_of("m n o", "o p", features="none").path
    before = contents(db)

    ordersql.load(texts=["a o z"], db=db, append=True).close()

    after = contents(db)
    for table in ("positions", "lines", "passages", "documents"):
        assert [row for row in after[table] if row in before[table]] == before[table]
    assert [row[1] for row in after["words"]] == ["m", "n", "o", "p", "a", "z"]


def test_the_index_holds_what_the_texts_say(loaded, small_pieces):
    rng = random.Random(5)
    texts = [*random_texts(rng, 40), "\n\n".join(random_texts(rng, 3000)), "", "dog"]
    corpus = loaded(pd.Series(texts), features="none")
    tokens = [text.lower().split() for text in texts]
    placed = [(d, p, word) for d, words in enumerate(tokens) for p, word in enumerate(words)]

    def rows(query):
        return corpus.sql(f"{query} order by all").fetchall()

    assert rows("select document, text from documents") == list(enumerate(texts))
    assert rows("select document, position, term from positions") == placed
    everything = "select doc_id as _doc, -3 as _from, n_tokens + 40 as _to from _osql.documents"
    assert placed == rows(
        f"with whole as ({everything}) select _doc, _position, word "
        "from _osql.tokens_in('whole') join _osql.words on word_id = _word_id"
    )
    each = "select doc_id _doc, unnest(range(-3, n_tokens + 40)) _position from _osql.documents"
    assert placed == rows(
        f"with places as ({each}) select _doc, _position, word "
        "from _osql.tokens_at('places') join _osql.words on word_id = _word_id"
    )
    spread = Counter(word for words in tokens for word in set(words))
    assert rows("select word, n_documents from _osql.words") == sorted(spread.items())
    lengths = [(d, len(re.findall(r"\w+", text))) for d, text in enumerate(texts)]
    assert rows("select doc_id, n_words from _osql.documents") == lengths
    ends = "select word_id, doc_id, min(position), max(position) from _osql.positions"
    assert rows(f"{ends} where flags >= 2 group by all") == rows(f"{ends} group by all")


def test_conflicting_settings_are_refused(corpus_of):
    db = corpus_of("a b", min_term_count=3).path

    with pytest.raises(ordersql.InputError, match=r"--min-term-count 3.*--min-term-count 5"):
        ordersql.load(texts=["c d"], db=db, append=True, min_term_count=5)
    with pytest.raises(ordersql.InputError, match="cannot take --counts"):
        ordersql.load(texts=["c d"], db=db, append=True, counts=True)
    with ordersql.connect(db) as corpus:
        assert corpus.sql("select text from documents").fetchall() == [("a b",)]


def test_appended_counts_add_up_past_the_threshold(loaded):
    counts = pd.DataFrame({"term": ["u", "v"], "feature": ["f", "g"], "count": [6, 20]})
    db = loaded(counts, counts=True).path

    with ordersql.load(counts, db, append=True) as corpus:
        rows = corpus.sql("select term, count from vectors order by term").fetchall()

    assert rows == [("u", 12), ("v", 40)]


def test_refresh_applies_a_new_threshold_without_the_sources(tmp_path, answers):
    source = tmp_path / "a.txt"
    source.write_text("\n".join(random_texts(random.Random(3), 50)))
    ordersql.load(source, tmp_path / "fresh.duckdb", min_term_count=2).close()
    ordersql.load(source, tmp_path / "old.duckdb").close()
    source.unlink()

    ordersql.refresh(tmp_path / "old.duckdb", min_term_count=2).close()

    assert answers(tmp_path / "old.duckdb") == answers(tmp_path / "fresh.duckdb")
