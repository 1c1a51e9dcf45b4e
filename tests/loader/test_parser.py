import duckdb
import pytest

import ordersql

TEXTS = ["The thieves were rounded\nup by the police.", "Children drink juice with straws."]


@pytest.fixture(scope="module")
def parsed(loaded, spacy_model):
    return loaded(
        None, texts=TEXTS, parser=spacy_model, min_term_count=1, min_feature_count=1, workers=1
    )


def test_raw_text_gets_dependency_features(parsed):
    rows = parsed.sql("select term, feature from vectors").fetchall()

    assert parsed.info()["features"] == "dependency"
    assert {("round up", "obj>thief"), ("round up", "subj>police")} <= set(rows)
    assert ("juice", "obj<drink") in rows


def test_no_text_is_parsed_twice(parsed, spacy_model, tmp_path):
    db = tmp_path / "c.duckdb"
    db.write_bytes(parsed.path.read_bytes())
    # A lemma that no parser would give shows whether the stored parse was used.
    with duckdb.connect(db) as connection:
        connection.execute(
            "update _osql.parses "
            "set parse = [struct_update(w, lemma := 'x' || w.lemma) for w in parse]"
        )

    def terms(corpus):
        with corpus:
            return {term for (term,) in corpus.sql("select term from terms").fetchall()}

    assert {"xjuice", "cat"} <= terms(
        ordersql.load(db=db, texts=["Cats sleep."], append=True, workers=1)
    )
    assert "xthe" in terms(ordersql.refresh(db, min_term_count=2))
    options = {"parser": spacy_model, "min_term_count": 1, "workers": 1}
    assert {"xjuice", "bark"} <= terms(
        ordersql.load(db=db, texts=[*TEXTS, "Dogs bark."], replace=True, **options)
    )


def test_a_missing_model_gets_the_command_that_installs_it(tmp_path):
    with pytest.raises(ordersql.InputError, match="python -m spacy download xx_none_sm"):
        ordersql.load(texts=TEXTS, db=tmp_path / "c.duckdb", parser="xx_none_sm", workers=1)


def test_dependency_features_need_a_parse(tmp_path):
    with pytest.raises(ordersql.InputError, match="--parser"):
        ordersql.load(texts=TEXTS, db=tmp_path / "c.duckdb", features="dependency")
