import random

import pandas as pd
import pytest

import ordersql
from ordersql.loader import prepare, previous
from ordersql.read import passages

WORDS = "dog dogs Cat cats ice cream ran run such as and other animals the , . food bread".split()


def random_texts(rng, count):
    words = WORDS + [f"rare{number}" for number in range(60)]
    weights = [1 / (rank + 1) for rank in range(len(words))]
    return [" ".join(rng.choices(words, weights, k=rng.randrange(60))) for _ in range(count)]


def without_provenance(tables):
    return {name: rows for name, rows in tables.items() if name != "meta"}


@pytest.mark.parametrize("seed", range(2))
def test_appending_equals_one_load(tmp_path, contents, monkeypatch, seed):
    rng = random.Random(seed)
    # Small shards, and a document long enough to span several passages and shards.
    monkeypatch.setattr(prepare, "SHARD_BYTES", 60_000)
    monkeypatch.setattr(previous, "SHARD_BYTES", 90_000)
    long_text = "\n".join(random_texts(rng, passages.PASSAGE_CHARACTERS // 50))
    files = [tmp_path / f"{number}.jsonl" for number in range(3)]
    for number, file in enumerate(files):
        texts = random_texts(rng, rng.randrange(1, 80)) + [long_text] * (number == seed)
        pd.DataFrame({"text": texts}).to_json(file, orient="records", lines=True)
    threshold = rng.randrange(30, 200)

    ordersql.load(files, tmp_path / "once.duckdb", min_term_count=threshold).close()
    ordersql.load(files[0], tmp_path / "grown.duckdb", min_term_count=threshold).close()
    for file in files[1:]:
        ordersql.load(file, tmp_path / "grown.duckdb", append=True).close()

    once, grown = (contents(tmp_path / f"{name}.duckdb") for name in ("once", "grown"))
    assert len(once["passages"]) > len(once["documents"])
    assert once["vectors"]
    assert without_provenance(grown) == without_provenance(once)


def test_a_long_document_is_stored_whole(loaded):
    text = "\n\n".join(random_texts(random.Random(5), 3000))
    corpus = loaded([text], features="none")

    indexed = corpus.sql("select position, term from positions order by position").fetchall()

    assert corpus.sql("select text from documents").fetchall() == [(text,)]
    assert indexed == list(enumerate(text.lower().split()))


def texts(db):
    with ordersql.connect(db) as corpus:
        return sorted(text for (text,) in corpus.sql("select text from documents").fetchall())


def test_a_path_counts_once_and_an_edit_replaces_it(tmp_path, caplog):
    db, first, second, copy = (tmp_path / name for name in ("c.duckdb", "a.txt", "b.txt", "c.txt"))
    first.write_text("one")
    second.write_text("two")
    ordersql.load([first, second], db, features="none").close()

    ordersql.load(first, db, append=True).close()
    assert texts(db) == ["one", "two"]
    assert "unchanged" in caplog.text

    first.write_text("three")
    copy.write_text("two")
    with ordersql.load([first, copy], db, append=True) as corpus:
        indexed = corpus.sql("select term from positions order by term").fetchall()
    assert texts(db) == ["three", "two", "two"]
    assert indexed == [("three",), ("two",), ("two",)]


def test_conflicting_settings_are_refused(corpus_of):
    db = corpus_of("a b", min_term_count=3).path

    with pytest.raises(ordersql.InputError, match=r"--min-term-count 3.*--min-term-count 5"):
        ordersql.load(["c d"], db, append=True, min_term_count=5)
    with pytest.raises(ordersql.InputError, match="cannot take --counts"):
        ordersql.load(["c d"], db, append=True, counts=True)
    assert texts(db) == ["a b"]


def test_appended_counts_add_up_past_the_threshold(loaded):
    counts = pd.DataFrame({"term": ["u", "v"], "feature": ["f", "g"], "count": [6, 20]})
    db = loaded(counts, counts=True).path

    with ordersql.load(counts, db, append=True) as corpus:
        rows = corpus.sql("select term, count from vectors order by term").fetchall()

    assert rows == [("u", 12), ("v", 40)]


def test_refresh_applies_a_new_threshold_without_the_sources(tmp_path, contents):
    source = tmp_path / "a.txt"
    source.write_text("\n".join(random_texts(random.Random(3), 50)))
    ordersql.load(source, tmp_path / "fresh.duckdb", min_term_count=2).close()
    ordersql.load(source, tmp_path / "old.duckdb").close()
    source.unlink()

    ordersql.refresh(tmp_path / "old.duckdb", min_term_count=2).close()

    fresh, old = (contents(tmp_path / f"{name}.duckdb") for name in ("fresh", "old"))
    assert without_provenance(old) == without_provenance(fresh)
