import duckdb
import pyarrow as pa
import pytest

import ordersql
from ordersql.loader import parser
from ordersql.store import macros
from ordersql.store.engine import Engine
from ordersql.store.shards import PARSE

TEXTS = ["The thieves were rounded\nup by the police.", "Children drink juice with straws."]
WORD_TOKENIZER = {"@tokenizers": "spacy.Tokenizer.v1"}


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


@pytest.fixture
def parse_with(monkeypatch):
    """Parses a text with a stand-in for a model, given the arguments of a Doc for each piece."""
    spacy = pytest.importorskip("spacy")

    def parse(language, text, annotate):
        pipeline = spacy.blank(language, config={"nlp": {"tokenizer": WORD_TOKENIZER}})
        pipeline.tokenizer = lambda piece: spacy.tokens.Doc(pipeline.vocab, **annotate(piece))
        monkeypatch.setattr(parser, "_pipeline", lambda name: pipeline)
        passages = pa.table({"text": [text], "parse": pa.array([None], PARSE)})
        with Engine() as engine:
            macros.install_tokenizer(engine)
            parses = parser.parse_passages(engine, passages, parser.describe("stand-in"))
        return parses["parse"].to_pylist()[0]

    return parse


@pytest.mark.parametrize("sentence", ["猫が魚を食べた。", "𠮷𠮷𠮷𠮷𠮷𠮷𠮷𠮷"])
def test_japanese_is_parsed_in_pieces_that_its_tokeniser_takes(parse_with, sentence):
    text = "犬" + sentence * 2400

    words = parse_with("ja", text, lambda piece: {"words": [piece], "deps": ["ROOT"], "heads": [0]})

    pieces = [word["form"] for word in words]
    assert "".join(pieces) == text
    assert all(len(piece.encode()) <= 49149 and piece[-1] == sentence[-1] for piece in pieces)


def test_korean_lemmas_are_headwords(parse_with):
    analyses = {
        "사과": ("사과+가", "ncn+jcs"),
        "아이": ("아이+들+이", "ncn+xsn+jcs"),
        "국제사회": ("국제+사회+의", "ncn+ncn+jcm"),
        "먹다": ("먹+었+다", "pvg+ep+ef"),
        "공부하다": ("공부+하+고", "ncpa+xsv+ecc"),
        "맛있다": ("맛있다", "paa+ef"),
    }
    lemmas, tags = map(list, zip(*analyses.values(), strict=True))
    words = [lemma.replace("+", "") for lemma in lemmas]
    document = {"words": words, "lemmas": lemmas, "tags": tags}
    tree = {"heads": [0] * len(words), "deps": ["dep"] * len(words)}

    parse = parse_with("ko", " ".join(words), lambda piece: document | tree)

    assert [word["lemma"] for word in parse] == list(analyses)


def test_a_model_that_lacks_a_package_is_refused_with_its_name(monkeypatch):
    def load(name, exclude):
        raise ImportError("Japanese support requires SudachiPy")

    monkeypatch.setattr(pytest.importorskip("spacy"), "load", load)

    with pytest.raises(ordersql.InputError, match=r"ja_model needs another package.*SudachiPy"):
        parser.describe("ja_model")
