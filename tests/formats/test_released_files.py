"""Files that each release wrote must keep opening, whole. Never remake these files.

Each has a stored thesaurus, and a table `notes` and a cue word of the user's.
"""

import gzip
from pathlib import Path

import duckdb
import pandas as pd
import pytest

import ordersql
from ordersql.version import FORMAT_VERSION

STAGES = ["egg", "larva", "pupa", "adult"]
# The file's own macros and views answer these in a plain client, as its release did.
QUESTIONS = [
    "select id, source, text, n_tokens, document from documents",
    *(f"from {view}" for view in ("positions", "terms", "forms", "vectors", "thesaurus", "notes")),
    "from order_cues where not built_in",
    "from precedence(['egg', 'larva', 'pupa', 'the village'])",
    "from runs(['wash', 'cut', 'bake'])",
    "from expand('food', 'balapinc')",
    "select narrow, broad, balapinc from similarity('juice', 'food')",
    "from pattern_matches('juice', 'food')",
]


def unpacked(name, folder):
    packed = Path(__file__).with_name(f"{name}.duckdb.gz")
    (path := folder / "old.duckdb").write_bytes(gzip.decompress(packed.read_bytes()))
    return path


@pytest.fixture(params=["version-1", "version-1-dependency", "version-1-counts"])
def released(request, tmp_path):
    return unpacked(request.param, tmp_path)


def answers(source):
    return {query: sorted(source.sql(query).fetchall(), key=str) for query in QUESTIONS}


def in_plain_client(path):
    with duckdb.connect(path, read_only=True) as connection:
        ((version,),) = connection.sql("select format_version from corpus_info").fetchall()
        return version, answers(connection)


def test_reading_changes_nothing_and_gives_the_old_answers(released, caplog):
    before, (_, expected) = released.read_bytes(), in_plain_client(released)

    with ordersql.connect(released) as corpus:
        assert answers(corpus) == expected
        assert corpus.path == released
        copy = corpus._database.path

    assert "ordersql refresh" in caplog.text
    assert released.read_bytes() == before
    assert list(released.parent.iterdir()) == [released]
    assert not copy.parent.exists()


def test_the_methods_and_commands_answer(tmp_path, cli):
    released = unpacked("version-1", tmp_path)

    with ordersql.connect(released) as corpus:
        assert corpus.order(sorted(STAGES)).order == STAGES
        assert set(corpus.expand("fruit", "hybrid", 3)["term"]) == {"apple", "pear", "plum"}
        assert corpus.thesaurus(["food"], top=3, output=tmp_path / "food.csv") == 3
    assert "rice" in cli("expand", "food", "--measure", "balapinc", "--db", released).stdout


def test_writing_a_table_migrates_it_whole(released, cli):
    _, expected = in_plain_client(released)

    assert cli("sql", "--write", "create table more (x int)", "--db", released).returncode == 0

    assert in_plain_client(released) == (FORMAT_VERSION, expected)


def test_storing_a_thesaurus_migrates_it(released):
    with ordersql.connect(released) as corpus:
        assert corpus.thesaurus(["food"], "lin", top=1) == 1
        measures = corpus.sql("select distinct measure from thesaurus order by 1").fetchall()

    assert measures == [("balapinc",), ("lin",)]
    assert in_plain_client(released)[0] == FORMAT_VERSION


def test_refreshing_gives_what_the_release_had(released):
    _, expected = in_plain_client(released)

    ordersql.refresh(released).close()

    assert in_plain_client(released) == (FORMAT_VERSION, expected | {"from thesaurus": []})


@pytest.mark.parametrize("name", ["version-1", "version-1-dependency"])
def test_it_grows_and_keeps_its_keys(name, tmp_path, request):
    if name.endswith("dependency"):
        request.getfixturevalue("spacy_model")
    released = unpacked(name, tmp_path)
    _, before = in_plain_client(released)

    for text in ("One more document.", "And another."):
        ordersql.load(texts=[text], db=released, append=True, workers=1).close()

    _, after = in_plain_client(released)
    added = set(after[QUESTIONS[0]]) - set(before[QUESTIONS[0]])
    assert sorted(key for *_, key in added) == [len(before[QUESTIONS[0]]) + n for n in (0, 1)]
    assert len(after[QUESTIONS[0]]) == len(before[QUESTIONS[0]]) + 2
    assert after["from notes"] == [("mine",)]


def test_its_counts_grow(tmp_path):
    released = unpacked("version-1-counts", tmp_path)
    more = pd.DataFrame({"term": ["spade"], "feature": ["dig"], "count": [1]})

    with ordersql.load(more, released, append=True) as corpus:
        assert corpus.sql("select count from features('spade')").fetchall() == [(15,)]
        assert corpus.sql("from counted").fetchall() == [(3,)]


def test_it_still_knows_the_files_that_it_has_read(tmp_path, caplog):
    released = unpacked("version-1-dependency", tmp_path)
    (tmp_path / "a.txt").write_text("Wash it, cut it, then bake it.")

    with ordersql.load(tmp_path / "a.txt", released, append=True) as corpus:
        assert corpus.sql("select id from documents where id < 'b'").fetchall() == [("a.txt#1",)]

    assert "counted once" in caplog.text


def test_a_users_macro_keeps_a_name_that_we_have_since_taken(tmp_path, caplog):
    released = unpacked("version-1", tmp_path)
    with duckdb.connect(released) as connection:
        connection.execute("create macro Matching(x) as 'mine'")

    for opened in (ordersql.connect, ordersql.refresh, ordersql.refresh):
        with opened(released) as corpus:
            assert corpus.sql("select matching(1)").fetchall() == [("mine",)]
            assert corpus.order(sorted(STAGES), where="id!=1").order == STAGES
    assert "Your own `matching` stays" in caplog.text


def test_a_view_that_the_new_column_breaks_is_named(tmp_path, caplog):
    released = unpacked("version-1", tmp_path)
    with duckdb.connect(released) as connection:
        connection.execute("create table t as from documents")
        connection.execute("create view doubled as from documents union all from t")
        connection.execute("create view sound as select id from documents")

    ordersql.refresh(released).close()

    assert "view doubled is kept, but needs mending" in caplog.text
    assert "view sound" not in caplog.text


def test_a_mistyped_write_converts_nothing(tmp_path, cli):
    released = unpacked("version-1", tmp_path)

    assert cli("sql", "--write", "selec 1", "--db", released).returncode == 1
    assert in_plain_client(released)[0] == 1
