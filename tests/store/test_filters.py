"""--keep and --where."""

import pandas as pd
import pytest

import ordersql
from ordersql import InputError, NoEvidenceError
from ordersql.api.order import METHODS

ROWS = pd.DataFrame(
    {
        "id": ["a", "b", "c", "d", "e"],
        "text": ["ash, elm, oak", *["oak, elm, ash"] * 3, "elm range"],
        "lang": ["en", "de", "de", "x' or '1'='1", None],
        "year": [2019, 2020, 2021, 900, None],
        "zip": ["007", "7", "7.0", "n/a", None],
        "day": ["2020-12-31 10:00", "2021-01-01", "2019-06-01", None, "soon"],
        "tags": [["x", "y"], ["y"], [], None, ["z"]],
        "done": [True, False, True, False, False],
        "sent": ["2020-01-01T23:00:00-05:00", "2020-01-02T03:00:00Z", None, None, None],
        "at": ["09:30:00", "10:00", "9:05", None, None],
        "price": ["10,5", "9.5", "1,234", None, None],
        "a/b c": ["p", "q", "q", "q", "q"],
        "private": ["hush"] * 5,
    }
)
KEPT = ["lang", "year", "zip", "day", "tags", "done", "sent", "at", "price", "a/b c"]


@pytest.fixture(scope="module")
def corpus(loaded):
    return loaded(ROWS, keep=KEPT, features="none")


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        (["lang=de"], "bc"),
        ([" Lang == 'de' "], "bc"),
        (["lang!=de"], "ade"),
        (["lang="], "e"),
        (["lang=x' or '1'='1"], "d"),
        (["lang<en"], "bc"),
        (["year>=2020"], "bc"),
        (["year<1000"], "d"),
        (["year>2019", "year<=2020"], "b"),
        (["year=2020.0"], "b"),
        (["zip=007"], "a"),
        (["zip=7"], "bc"),
        (["zip>0"], "abc"),
        (["day<=2020-12-31"], "ac"),
        (["day=2020"], "a"),
        (["day>2020-12-31 09:00"], "ab"),
        (["day<2020-06"], "c"),
        (["sent>2020-01-02T03:30:00Z"], "a"),
        (["at<=09:30"], "ac"),
        (["price>10"], "a"),
        (["tags=y"], "ab"),
        (["tags!=y"], "cde"),
        (["done=True"], "ac"),
        (["a/b c=p"], "a"),
        (["id>c"], "de"),
        (["source=<memory>"], "abcde"),
        ([], "abcde"),
    ],
)
def test_a_filter_picks_its_documents(corpus, filters, ids):
    query = "select id from documents semi join matching(?::varchar[]) using (document) order by id"

    assert "".join(row[0] for row in corpus.sql(query, [filters]).fetchall()) == ids


@pytest.mark.parametrize(
    ("where", "error", "message"),
    [
        ("year", InputError, "'year' is not a filter"),
        ("year=>2020", InputError, "is not a filter"),
        ("private=hush", InputError, "no field 'private'.*lang.*--keep"),
        ("day>01/02/2020", InputError, "like 2020-12-31"),
        ("day>2020-13-01", InputError, "like 2020-12-31"),
        ("year>2,000", InputError, "like 1234.5"),
        ("year>2019 and lang=de", InputError, "is several filters"),
        ("lang=fr", NoEvidenceError, "No document matches 'lang=fr'"),
        ("id=e", NoEvidenceError, "matching documents have no evidence"),
    ],
)
def test_a_filter_that_cannot_serve_says_why(corpus, where, error, message):
    with pytest.raises(error, match=message):
        corpus.order(["ash", "elm", "oak"], where=where)


@pytest.mark.parametrize("method", METHODS)
def test_a_restricted_order_is_that_of_those_documents_alone(corpus, loaded, method):
    alone = loaded(ROWS.iloc[[0, 4]], features="none")
    terms = ["oak", "ash", "elm"]

    restricted = corpus.order(terms, method, where=["lang!=de", "id!=d"], explain=True)

    assert restricted.to_dict() == alone.order(terms, method, explain=True).to_dict()
    assert restricted.to_dict() != corpus.order(terms, method, explain=True).to_dict()


def test_the_macros_take_any_table_of_documents(corpus):
    def within(query):
        chosen = "with chosen as (from documents where metadata ->> 'done' = 'true')"
        return corpus.sql(f"{chosen} {query}").fetchall()

    assert within("select df(['oak', 'elm'], within := 'chosen')") == [(1,)]
    assert within("select df(['elm range'], within := 'chosen')") == [(0,)]
    assert within("select sequence_probability(['ash', 'oak'], within := 'chosen')") == [(0.5,)]
    for gap in ("null", 5):
        rows = within(f"from precedence(['ash', 'oak'], {gap}, within := 'chosen')")
        assert rows == [("ash", "oak", 1, 0.5), ("oak", "ash", 1, 0.5)]


def test_only_kept_columns_are_stored_and_they_survive_a_refresh(tmp_path, cli):
    ROWS.to_csv(source := tmp_path / "rows.csv", index=False)
    db = tmp_path / "c.duckdb"

    load = cli("load", source, "--keep", "lang", "--features", "none", "--db", db)
    ordersql.refresh(db).close()

    assert "'private'" in load.stderr and "'lang'" not in load.stderr
    assert b"hush" not in db.read_bytes()
    ordered = cli("order", "elm", "oak", "ash", "--where", "lang=en", "--db", db)
    assert ordered.stdout.startswith("ash <")


def test_a_field_keeps_its_first_spelling(loaded):
    db = loaded(pd.DataFrame({"text": ["a"], "Year": [2019]}), keep="Year", features="none").path

    more = pd.DataFrame({"text": ["b"], "year": [2020]})
    with ordersql.load(more, db, append=True, keep="year") as corpus:
        assert corpus.sql("select count(*) from matching('YEAR>2000')").fetchall() == [(2,)]
