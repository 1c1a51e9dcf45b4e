"""`Corpus.sql`, and a corpus that threads share or a load replaces."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import ordersql


def frame(*values):
    return pd.DataFrame({"term": values})


def test_each_query_keeps_the_frame_that_it_was_lent(demo):
    first = demo.sql("from mine", mine=frame("x"))
    second = demo.sql("from mine where term <> ?;  -- mine", [";"], mine=frame("y"))

    assert first.fetchall() == first.fetchall() == [("x",)]
    assert second.fetchall() == [("y",)]
    assert first.union(second).order("term").fetchall() == [("x",), ("y",)]


@pytest.mark.parametrize("query", ["from terms", "create or replace temp table t as from terms"])
def test_a_frame_hides_a_view_in_its_own_query_only(demo, query):
    found = demo.sql(query, terms=frame("x"))

    assert (demo.sql("from t") if "create" in query else found).fetchall() == [("x",)]
    assert len(demo.sql("from terms").fetchall()) > 10


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("with t as (from mine) select 'é;' || term from t;", [("é;food",)]),
        ("create or replace table kept as from mine; from kept, mine", [("food", "food")]),
        ("pivot mine on term", [(1,)]),
        (
            "with p as (select term as narrow, term as broad from mine) "
            "select round(lin, 6) from score_pairs('p')",
            [(1,)],
        ),
    ],
)
def test_any_statement_can_use_a_frame(demo, query, rows):
    assert demo.sql(query, mine=frame("food")).fetchall() == rows


def test_a_lent_frame_is_let_go(demo):
    lent = frame("x")
    reference = weakref.ref(lent)
    demo.sql("from mine", mine=lent).fetchall()

    del lent
    gc.collect()

    assert reference() is None


@pytest.mark.parametrize("name", ["frames", "query", "connection"])
def test_our_variables_are_no_tables(demo, name):
    with pytest.raises(ordersql.DatabaseError, match="does not exist"):
        demo.sql(f"from {name}")


def test_threads_query_side_by_side(demo):
    together = threading.Barrier(4, timeout=60)

    def work(number):
        # Each holds a result open until all have one.
        rows = demo.sql(f"select range + {number} from range(1000000)").to_arrow_reader(1)
        assert rows.read_next_batch()[0].to_pylist() == [number]
        together.wait()
        del rows
        found = [demo.sql("from mine", mine=frame(str(number))).fetchall() for _ in range(25)]
        stages = demo.order(["pupa", "egg", "larva"], where=f"id!={number}").order
        return found == [[(str(number),)]] * 25 and stages == ["egg", "larva", "pupa"]

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(4)))


def test_a_relation_outlives_its_thread(demo):
    with ThreadPoolExecutor(1) as pool:
        relation = pool.submit(demo.sql, "select df(['egg', 'larva'])").result()
    gc.collect()

    assert relation.fetchall() == [(7,)]


def test_one_corpus_answers_after_a_reload(corpus_of):
    db = corpus_of("low high", features="none").path

    with ordersql.connect(db) as corpus:
        ordersql.load(texts=["high low"], db=db, replace=True, features="none").close()

        assert corpus.order(["low", "high"], "partial").order == ["low", "high"]
        assert corpus.sql("select text from documents").fetchall() == [("low high",)]
