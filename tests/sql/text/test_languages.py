import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ordersql
from ordersql.store import macros
from ordersql.store.engine import Engine
from ordersql.store.lemmas import find_lemmas

# Spellings of one word, then another word that must stay apart from it.
WORDS = [
    ("tr", "ışık IŞIK Işık", "işik"),
    ("tr", "iz İZ I\u0307z i\u0307z", "IZ"),
    ("az", "qız QIZ", "qiz"),
    ("de", "straße STRASSE STRAẞE Strasse", "strase"),
    ("de", "schön SCHÖN", "schon"),
    ("el", "προϊόντος ΠΡΟΪΟΝΤΟΣ προιοντος", "προϊόν"),
    ("el", "café CAFÉ", "cafe"),
    ("grc", "ἀρχῇ ΑΡΧΗ ἀρχὴ", "ἀρχαί"),
    ("ar", "كتاب كِتَابٌ كتـــاب ـكتاب", "كتب"),
    ("ar", "أحمد احمد", "حمد"),
    ("fa", "کتابی كتابي کِتابی", "کتاب"),
    ("he", "שלום שָׁלוֹם", "שלם"),
    ("ru", "ёлка елка ЁЛКА е\u0308лка", "елки"),
    ("ru", "мой мо\u0301й", "мои"),
    ("uk", "мова мо\u0301ва", "мови"),
    ("ro", "știință ştiinţă ŞTIINŢĂ", "stiinta"),
    ("la", "rosa rosā", "rosae"),
    ("en", "isik ISIK", "ısık"),
    ("en", "straße STRAẞE", "strasse"),
]
LETTERS = "aIiİıßSΣςάΐ\u0345ёй\u0301\u0307ş\u0640\u064eأ\u05b8ש'-1 "
RUNNER = """
import json, sys, duckdb
results = []
for statements in json.load(sys.stdin):
    results.append(duckdb.connect().execute(statements).fetchall()[0][0])
print(json.dumps(results))
"""


def stored_macros(language):
    wanted = macros.definitions(("text",), language)
    shortcut = [
        found for found in macros.definitions(language=language) if "are_plain" in found.name
    ]
    return "create schema _osql;" + "".join(found.statement for found in wanted + shortcut)


@pytest.mark.parametrize("version", ["2.", "1.5", "1.4"])
def test_each_language_has_its_own_case_rules_and_optional_marks(require, version):
    environment = dict(os.environ)
    if version != "2.":
        folder = Path(sys.prefix, f"duckdb-{version}")
        require(folder.is_dir(), f"DuckDB {version}")
        environment["PYTHONPATH"] = str(folder)
    scripts = [
        f"{stored_macros(language)} select tokenize('{same} {other}')"
        for language, same, other in WORDS
    ]

    output = subprocess.check_output(
        [sys.executable, "-c", RUNNER], input=json.dumps(scripts), env=environment, text=True
    )

    for (_, same, _), (*tokens, other) in zip(WORDS, json.loads(output), strict=True):
        assert tokens == [tokens[0]] * len(same.split()), same
        assert other != tokens[0], same


@pytest.fixture(scope="module", params=["en", *sorted(macros.language_folders())])
def tokenizer(request):
    with Engine() as engine:
        engine.run(stored_macros(request.param))
        yield engine


@settings(max_examples=10)
@given(st.lists(st.text("aiIzZ09", min_size=1) | st.text(LETTERS), min_size=20))
def test_the_shortcut_and_the_shown_spelling_agree_with_the_tokeniser(tokenizer, texts):
    rows = tokenizer.rows(
        "select tokenize(text), _osql.are_plain_words([text]), lower(text), "
        "[_osql.fold(_osql.lower_case(t)) for t in _osql.split_words(text)] "
        "from unnest($1::varchar[]) as given (text)",
        [[*texts, *LETTERS, "plain"]],
    ).values

    for tokens, is_plain, lowered, folded_spellings in rows:
        assert all(tokens)
        assert folded_spellings == tokens
        assert not is_plain or tokens == [lowered]
    assert rows[-1][1]


def terms(corpus):
    return dict(corpus.sql("select term, count from terms").fetchall())


def test_refreshing_to_turkish_folds_the_stored_text_and_the_queries(corpus_of, tmp_path):
    english = corpus_of("ILIK IŞIK", "ılık ışık", "İlik", min_term_count=1)
    db = shutil.copy(english.path, tmp_path / "c.duckdb")
    counts = "select df(['ILIK']), df(['ışık']), df(['ilik']), df(['ILIK IŞIK'])"
    assert english.sql(counts).fetchall() == [(2, 1, 2, 1)]

    ordersql.refresh(db, language="tr").close()

    with duckdb.connect(db) as plain_client:
        assert plain_client.sql(counts).fetchall() == [(2, 2, 1, 2)]
        plain_client.execute("update _osql.meta set macros_digest = 'of another release'")
    with ordersql.connect(db) as corpus:
        assert corpus.sql(counts).fetchall() == [(2, 2, 1, 2)]


def test_greek_terms_have_their_lemmas_and_their_accents(corpus_of, tmp_path):
    options = {"language": "el", "min_term_count": 1, "min_feature_count": 1}
    first, more = ["ΧΩΡΑ ΧΩΡΕΣ δρόμος ΠΑΙΔΙΑ"], ["χώρα δρόμοι", "χώρα χώρες παιδιά παιδί"]
    with ordersql.load(texts=first, db=tmp_path / "c.duckdb", **options) as corpus:
        assert terms(corpus)["χωρα"] == 2

    with ordersql.load(texts=more, db=tmp_path / "c.duckdb", append=True) as corpus:
        assert terms(corpus) == {"χώρα": 5, "δρόμος": 2, "παιδί": 3}
        assert ("-1:χώρα",) in corpus.sql("select feature from features('ΔΡΟΜΟΙ')").fetchall()
        assert corpus.order(["ΔΡΟΜΟΥ", "χώρα"]).order == ["χώρα", "ΔΡΟΜΟΥ"]


def test_hindi_inflections_are_one_term(corpus_of):
    assert terms(corpus_of("किताब किताबें", language="hi", min_term_count=1)) == {"किताब": 2}


@pytest.mark.parametrize(
    ("language", "folded", "spelling", "lemma"),
    [
        ("ro", "țări", "ţări", "țară"),
        ("he", "ספרים", "סְפָרִים", "ספר"),
        ("el", "νομοι", "νόμοι", "νόμος"),
        ("el", "νομοι", "νομοί", "νομός"),
        ("fa", "کتابها", "کتابها", "کتاب"),
    ],
)
def test_a_folded_word_finds_its_lemma(language, folded, spelling, lemma):
    words = pa.table({"word_id": [7], "word": [folded], "spelling": [spelling], "count": [1]})

    found = find_lemmas(words, language)

    assert found.to_pylist() == [{"word_id": 7, "lemma": lemma}]


def test_a_language_without_a_dictionary_still_has_its_case_rules(corpus_of):
    assert terms(corpus_of("QIZ qız", language="az", min_term_count=1)) == {"qız": 2}


def test_an_older_files_terms_are_folded_anew(tmp_path):
    db = tmp_path / "c.duckdb"
    ordersql.load(texts=["ILIK su"], db=db, language="none", min_term_count=1).close()
    with duckdb.connect(db) as connection:
        connection.execute(
            "update _osql.meta set format_version = 1, "
            """settings = json_merge_patch(settings, '{"language": "az"}')"""
        )
        connection.execute("alter table _osql.sources drop route_digest")
        connection.execute("alter table _osql.documents drop metadata")

    with ordersql.connect(db) as corpus:
        assert terms(corpus) == {"ılık": 1, "su": 1}
